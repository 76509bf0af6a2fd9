layers:
  - {shape: circle, fill: "{{ letter.shade }}", shadow: "#20264c60", shadow_offset: [0, 0.5], shadow_blur: 0.8}
  - {arc: [-75, -20], pad: 1.2, stroke: "#ffffffa0", stroke_width: 0.6}
  - {shape: circle, width: 10.5, height: 10.5, fill: white}
  - {text: "{{ letter.name }}", style: number, font_size: 21, color: "{{ letter.shade }}"}

with: {look: "{{ game.tables.kinds[kind] }}"}
background: "{{ look.shade }}"
layers:
  - radius: 2.5
    clip: true
    fill: [cream 50%, "{{ look.paper }}"]
    column:
      - {text: "{{ name }}", style: display, height: 10, pad: [0, 2], font_size: 16..11, size_scope: deck,
         caps: small, color: "{{ look.shade }}"}
      - {image: art/harbor.svg, height: 39, fit: cover, focus: "{{ focus }}", zoom: "{{ zoom }}"}
      - {height: 0.8, fill: brass}
      - pad: [1.5, 3]
        gap: 1
        valign: middle
        column:
          - {text: "{{ gain }}", bold: true, align: center, height: auto,
             font_size: "{{ 12 if kind == 'Action' else 36 }}"}
          - {text: "{{ text }}", height: auto, font_size: 8, align: center, reminders: true}
      - {text: "{{ kind }}", style: display, height: 7, font_size: 9, caps: all, letter_spacing: 0.2,
         fill: navy, color: cream}
  - {stroke: brass, stroke_width: 0.6, radius: 2.5}
  - {image: ":coin({{ cost }}):", at: [1.5, 75], width: 9.5, height: 9.5, shadow: "#00000090", shadow_blur: 0.8}

background: "{{ shade }}"
pad: 2
column:
  - {height: 14, text: "{{ name }}", style: display, font_size: 24}
  - {image: "art/{{ art }}.svg", pad: 4}
  - {height: 11, text: "{{ worth }}", style: display, font_size: 13..10, fill: white, radius: 3}

style: "{{ 'marked' if sign else 'blank' }}"
stroke_width: 0.6
layers: [{if: sign, image: "art/{{ sign }}.svg", opacity: "{{ 1 if sign == 'bee' else 0.55 }}"}]

style: "{{ 'marked' if sign else 'blank' }}"
layers:
  - {text: "{{ cell.number }}", font_size: 7, color: ink, pad: 0.7}
  - {if: sign, image: "art/{{ sign }}.svg", width: 5.5, height: 5.5, offset: [1.2, 1.4]}

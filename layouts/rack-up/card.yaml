# The ribbon lies within the 12 mm of the left edge that show in a fan.
with:
  art: "art/{{ name | lower | replace(' ', '-') }}.svg"
  letters: "{{ 'soot' if kind == 'wild' else 'white' }}"
layers:
  - at: top-right
    width: 47.5
    column:
      - {height: 61, use: scene}
      - {height: 10, text: "{{ name }}", style: title, font_size: 19..12}
      - {}
  - {at: top-left, width: 8.5, height: 56, use: ribbon}
  - at: bottom
    height: 12
    gap: 1.5
    row:
      - column:
          - {height: 0.3, fill: ochre}
          - {if: kind == "deer", text: ":deer: Matches any deer", font_size: 8, bold: true, color: rust, valign: bottom}
          - {if: kind == "wild", text: ":wild: Wild in your sets", font_size: 8, bold: true, color: rust, valign: bottom}
          - {text: "{{ count }} {{ 'copy' if count == 1 else 'copies' }} of this card", font_size: 8, color: bark, valign: "{{ 'middle' if kind == 'animal' else 'top' }}"}
      - {width: 15, fill: "{{ ink }}", radius: 2, text: "{{ points }}", style: figure, font_size: 22..12, color: "{{ letters }}"}

with:
  shade: "{{ game.tables.realms[realm] }}"
  metal: "{{ 'gold' if rarity == 'rare' else 'silver' if rarity == 'uncommon' else 'peru' }}"
background: ["{{ shade.light }} 45%", "{{ shade.dark }}"]
layers:
  # The picture runs off three edges, and fades out at its foot.
  - at: top
    height: 52
    bleed: true
    image: "{{ art }}"
    fit: cover
    focus: "{{ focus }}"
    zoom: "{{ zoom }}"
    flip: "{{ flip }}"
    mask: [black 82%, transparent]
  - {at: top, height: 12, bleed: true, fill: ["{{ shade.dark }} 30%", transparent]}
  - column:
      - height: 7
        pad: [0, 1]
        row:
          - {text: "{{ name }}", style: display, font_size: 14..10, shadow: black, shadow_blur: 0.8}
          - {text: "{{ cost }}", width: auto, font_size: 12, valign: middle, shadow: black}
      - height: 37
      - height: 5.5
        pad: [0, 2.5]
        fill: ["{{ shade.light }}", "{{ shade.dark }}"]
        stroke: brass
        radius: [2.7, 2.7, 0, 0]
        shadow: "#00000090"
        shadow_blur: 1.2
        valign: middle
        row:
          - {text: "{{ kind }}", style: display, font_size: 8.5..7}
          - {star: 4, inner: 45%, width: 3.6, fill: "{{ metal }}"}
      - layers:
          - background: art/frame.svg
            fit: frame
            slice: 20%
            slice_width: 3
            pad: [1.8, 2.6]
            gap: 0.8
            column:
              - {text: "{{ rules }}", style: body, height: auto, reminders: true, paragraph_gap: 0.6}
              - {height: 0.2, fill: [transparent, "#8a6420", transparent], gradient: right}
              - {text: "{{ flavor }}", style: body, italic: true}
          - {if: power, text: "{{ power }}", style: display, font: Fira Sans, font_size: 12, align: center,
             at: bottom-right, offset: [0, 1.5], width: 12, height: 7.5, keep_clear: 1,
             fill: ["{{ shade.light }}", "{{ shade.dark }}"], stroke: brass, stroke_width: 0.4,
             radius: [3.5, 0, 3.5, 0], shadow: "#00000080", shadow_blur: 0.8}
      - {text: "{{ piece.row | pad(3) }}/{{ piece.rows | pad(3) }} · {{ rarity | upper }} · {{ game.title }} {{ game.version }}",
         height: 3.5, pad: [0, 1], font_size: 6, color: parchment, valign: bottom}

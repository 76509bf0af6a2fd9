column:
  - {text: "Plain, **bold** and *italic* :leaf: :dot:\nofficial → next"}
  - {text: SPACED, letter_spacing: 0.1, color: mist}
  - {text: Outlined, font_size: 20, color: white, outline: moss}
  - {text: "*Slanted*", font: Kalam, rotate: 180}
  - {text: "שלום (עולם) مرحبا"}
  - {height: 5, font_size: 14..6, text: This line has to shrink to fit in its box}

lines: rule
line_width: 0.3
column:
  - {text: When you guess, style: marker, font_size: 12, height: 7, valign: bottom, pad: [0, 0, 0.9, 0]}
  - {use: score-line, with: {worth: "{{ points.right }}", words: if you are **right**, mark: tick}}
  - {use: score-line, with: {worth: "{{ points.wrong }}", words: if you are **wrong**, mark: cross}}
  - {text: When it’s your doodle, style: marker, font_size: 12, height: 8.5, valign: bottom, pad: [0, 0, 0.9, 0]}
  - {use: score-line, with: {worth: "{{ points.guessed }}", words: for **each** right guess, mark: tick}}
  - {use: score-line, with: {worth: "{{ points.unguessed }}", words: if **nobody** is right, mark: cross}}

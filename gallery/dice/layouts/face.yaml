# A line under the 6 and the 9 tells them apart.
background: ["{{ light }}", "{{ dark }}"]
gradient: radial
style: number
text: "{{ panel.number }}"
font_size: "{{ points }}"
underline: "{{ panel.number in [6, 9] }}"

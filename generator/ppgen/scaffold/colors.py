"""The colors of a deck, and the words by which its data may name them."""

import re

# Each is dark enough for white lettering. The first is for a card of no kind.
COLORS = (
    "#1f4e6b", "#9c2f3f", "#2f6b3c", "#5b3a8c", "#a4520f", "#14655f", "#8c2f6f", "#2a55a8",
    "#6b4a2f", "#5a6419", "#b0381c", "#22263f",
)  # fmt: skip
# The plain colors of a screen are garish on paper.
_INKS = {
    "#c0272d": "red rot rouge rojo rosso vermelho rood röd czerwony красный",
    "#1f5fb0": "blue blau bleu azul blu blauw blå niebieski синий",
    "#24793a": "green grün vert verde groen grön zielony зелёный зеленый",
    "#f2c230": "yellow gelb jaune amarillo giallo amarelo geel gul żółty жёлтый желтый",
    "#ee8a22": "orange naranja arancione laranja oranje",
    "#6a3d9a": "purple lila violett violet morado viola roxo paars",
    "#ee8fb5": "pink rosa rose roze",
    "#d9d4c5": "white weiß blanc blanco bianco branco wit vit biały белый",
    "#20242b": "black schwarz noir negro nero preto zwart svart czarny чёрный черный",
    "#6b4a2f": "brown braun marron marrón marrone bruin",
}
_ENDINGS = ("", "o", "y", "ый", "ий")
NEW_KIND = "#6b6f76"  # a gray that no kind is given


def ink_of(word: str) -> str:
    """The shade of the color that the word names, or else nothing."""
    names = {name: ink for ink, words in _INKS.items() for name in words.split()}
    word = word.lower()
    stem = re.sub(r"(e[rs]?|a|ая|ое)$", "", word)  # rote, roja, czarna
    return next((names[n] for n in (word, *(stem + end for end in _ENDINGS)) if n in names), "")

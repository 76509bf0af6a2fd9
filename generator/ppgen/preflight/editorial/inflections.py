"""The forms of a word that its language's dictionary leaves out.

The Spanish one has little but singular nouns and infinitives, and the others have many gaps.
"""

import re
from collections.abc import Iterator

# Endings, and those that the dictionary may have in their place.
_ENDINGS = {
    "es": (
        ("os a as amente", "o"),
        ("as", "a"),
        ("es emente", "e"),
        *((f"{last}es {last}mente", last) for last in "lrndsyj"),
        ("ces zmente", "z"),
        ("ones", "ón"), ("anes", "án"), ("enes", "én"), ("ines", "ín"),
        ("eses esa esas", "és"), ("uses", "ús"),
        ("ora oras", "or"),
        ("ísimo ísima ísimos ísimas", "o e"),
        ("o a as an amos áis ad e es en emos éis é aste ó aron aba abas aban ando", "ar"),
        ("ado ada ados adas ar ara aras aran are ase ases asen", "ar"),
        ("o e es en emos imos éis ís ed id a as an amos áis í iste ió ieron ía ías ían", "er ir"),
        ("iendo ido ida idos idas iera ieras ieran iese ieses iesen", "er ir"),
        ("yo ye yes yen ya yas yan yendo yó yeron ído ída ídos ídas", "er ir"),
        ("dré drás drá drán dría drías drían", "er ir"),
        ("ré rás rá rán ría rías rían", "er"),
        *(
            (" ".join(verb + end for end in ("é", "ás", "á", "emos", "éis", "án")), verb)
            for verb in ("ar", "er", "ir")
        ),
        *((f"{verb} {verb}ía {verb}ías {verb}ían", verb) for verb in ("ar", "er", "ir")),
    ),
    "fr": (("e es ent ons ez ant ait aient é ée és ées era eras erez eront erait", "er"),),
    "it": (
        ("o a i e", "o a i e"),
        ("io", "i"),
        ("ato ata ati ate ando ante anti ano ino iamo ar ava avano erà erai eranno erete", "are"),
        ("uto uta uti ute endo ente enti ono ete er eva evano erà erai eranno erete", "ere"),
        ("ito ita iti ite endo ente enti ono isce isci iscono ir irà irai iranno irete", "ire"),
    ),
    "pt": (
        ("os a as", "o"),
        ("as", "a"),
        ("es", "e"),
        ("o a as am amos e es em ou aram ava avam ando ado ada ados adas ará arão aria arem", "ar"),
        ("e es em emos a as am eu eram endo ido ida idos idas erá erão eria erem", "er"),
        ("e es em imos a as am iu iram indo ido ida idos idas irá irão iria irem", "ir"),
    ),
}  # fmt: skip
# Pronouns that are joined to a verb, which may then take an accent: colócala.
_JOINED = {
    "es": r"(?<=[aeor])(?:(?:se|te|me)?l[oae]s?|se|te|me|nos)$",
    "it": r"(?<=[aeior])(?:(?:glie|se|te)?(?:l[oaie]|ne)|si|ti|ci|vi|gli)$",
}
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
# How a Spanish stem changes: pierda, vuelva, juega, elija, ataque, pague, conozca, avance, ponga.
_STEMS = (
    (r"ie(?=[^aeiou]+$)", "e"), (r"ue(?=[^aeiou]+$)", "o"), (r"ue(?=gu?$)", "u"),
    (r"i(?=[^aeiou]+u?$)", "e"), ("j$", "g"), ("qu$", "c"), ("gu$", "g"), ("zc$", "c"), ("c$", "z"),
    ("(?<=[ln])g$", ""), ("í$", "i"), ("ú$", "u"),
)  # fmt: skip


def base_forms(word: str, language: str) -> Iterator[str]:
    """What `word` may be a form of. Most are no words."""
    forms = [word]
    if language in _JOINED and (pronoun := re.search(_JOINED[language], word)):
        forms.append(word[: pronoun.start()].translate(_UNSTRESSED))
    if language == "pt":  # as it was spelled before the agreement of 1990: acção, projecto
        forms.append(re.sub("[cp](?=[tçc])", "", word))
        yield forms[-1]
    for form in forms:
        for endings, bases in _ENDINGS.get(language, ()):
            for ending in filter(form.endswith, endings.split()):
                stems = {form.removesuffix(ending)}
                if language == "es" and bases.endswith(("ar", "er", "ir")):
                    for changed, plain in _STEMS:
                        stems |= {re.sub(changed, plain, stem) for stem in stems}
                yield from (s + base for s in stems if len(s) > 1 for base in bases.split())

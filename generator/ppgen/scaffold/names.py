"""What designers call their columns, for the doubts that the cells cannot settle."""

import re
import unicodedata

from ppgen.game.rows import COUNT_COLUMNS

# Patterns for a column's key with its accents removed, the likeliest first.
_NAMES = {
    "count": (
        "|".join(COUNT_COLUMNS),
        r"duplicat(ion|es?)|dupes|frequency|haufigkeit|anzahl|quantite|exemplaires|cantidad|copias|aantal"
        r"|quantidade|quantita|how_many|(\w+_)?(copies|qty)(_\w+)?|((card|print|deck)_?(count|qty|quantity))"
        r"|((number|num|no)_?(of_)?|of_)(cards|copies)|((number|num|no|qty|copies)_)?in_deck"
        r"|qte|cant|anz|nb|(nb|nombre)_(de_|d_)?(cartes|exemplaires)|menge|stuck(zahl)?|kopien|exemplare"
        r"|ejemplares|qtde?|copie|ilosc|liczba_(kart|kopii|sztuk)|pocet|antall?|maara|kpl|darab|adet"
        r"|количество|кол_во|копии|кількість|ποσοτητα|الكمية|العدد|כמות|枚数|数量|張數|张数|數量|수량|매수",
        r"nombre|liczba",  # the first is a name in Spanish, but then it holds no numbers
    ),
    "title": (
        r"(card_?)?(name|title)|nom|titre|nombre|titulo|nome|titel|naam|nazwa|название|имя|名前|名称"
        r"|nazev|nimi|namn|navn|名稱|カード名|이름",
        r"card|word|term|label|heading|target|guess_word|\w+_(name|title)",
    ),
    "subtitle": (r"sub_?(title|heading|name)|tagline|sous_titre|untertitel|version",),
    "number": (
        r"(\w+_)?(cost|price)|buy|energy|mana|cout|kosten|costo|coste|custo|цена|стоимость|コスト"
        r"|cena|koszt|kostnad|hinta|prix|preis|precio|费用|費用|비용",
        r"value|score|points?|vp|victory_points|year|rank|level|number|valeur|wert|valor",
    ),
    "image": (r"(\w+_)?(image|img|art|artwork|picture|pic|photo|illustration|bild|imagen|imagem)"
              r"(_?(file|path|name|url))?",),
    "emblem": (r"(\w+_)?(icon|symbol|emblem|logo)",),
    "text": (
        r"(?!type_)(\w+_)?(text|rules?|description|desc|effect|ability|question|prompt|body|definition)"
        r"(_?\d)?|front|q|statement|frage|pregunta|pergunta|domanda|вопрос|riddle|texte|effet|texto|testo|beschreibung|descripcion|descricao|описание"
        r"|текст|効果|テキスト|效果|描述|효과|effekt|efecto|efekt|effetto|efeito|эффект",
    ),
    "flavor": (r"flavou?r(_?text)?|lore|quote|bio|ambiance|ambientacion|フレーバー(テキスト)?",),
    "tag": (
        r"(card_|sub_?)?(types?|category|kind|class|faction|suit|group|deck|team|topic|theme)"
        r"(_(code|name|line|text))?|typ|tipo|categorie|categoria|kategorie",
        r"(rarity|tags?|(card_)?keywords?|school|element|tribe|race|alignment|difficulty)(_(code|name))?"
        r"|part_of_speech",
    ),
    "id": (r"(card_?)?(id|code)|no|nr|index|ref|(card|collector|set)_?(number|no)",),
    "back": (
        r"(card_?)?back(_(text|image|art))?|correct|(correct|right)_(answer|option|choice)|answer|verso"
        r"|true_(or_)?false|solution|reponse|antwort|losung|respuesta|resposta|risposta|ответ|translation"
        r"|leads_to",
    ),
    "question": (r"q|question(_text)?|frage|pregunta|pergunta|domanda|вопрос|riddle",),
    "hint": (r"(hint|clue|tip|tipp|hinweis|indice|pista|dica)s?(_?\d)?",),
    "surname": (r"(last|family)_?name|surname",),
    "reference": (r"unit|lesson|chapter|week|page|grade|module|source_page",),
    "peer": (r"(truth|dare|from|to|easy|medium|hard|left|right|i|who|you|if|would|then|or|but)"
             r"(_\w+)?",),
    "wrong": (r"(incorrect|wrong|false|distractor|decoy)\w*",),
    "list": (
        r"(taboo|forbidden|banned|incorrect|wrong)(_?(words|answers))?|words|clues|hints|options"
        r"|choices|answers|ingredients|roles",
    ),
    "language": (
        r"(engli|engels|angl[aei]|ingle|angiel|fran[cz][aeou]\w\w|frans|ransk|german|aleman|allem"
        r"|deutsch|tedesc|duits|tysk|niemie|nemc|spani|spa[an]ns|spansk|espa[gn]|hiszpa|italia|italie"
        r"|portug[iu]|nederlands|pols[kh]|poln|russi[as]|japan[ei]|japon[ae]|svensk|swedi|schwed"
        r"|англии|русск|немецк|французск|испанск)\w*|french|dutch|polish|chinese|korean|latin|latein"
        r"|greek|arabic|finnish|suomi|ruotsi|saksa|dansk|norsk|magyar|turkce|cestina|cesky|日本語|英語"
        r"|中文|英文|한국어|영어|en|de|fr|es|meaning|capital",
    ),
    "credit": (r"artist(_?name)?|illustrator|(art_)?credits?|\w+_by|copyright|your_name"
               r"|(set|expansion|pack)(_name)?",),
    "nested": (r"(special_)?abilities|stats|actions|attacks|traits|effects|moves|skills|powers",),
    "ability": (r"str(ength)?|dex(terity)?|con(stitution)?|int(elligence)?|wis(dom)?|cha(risma)?",),
    "trait": (r"(is_)?(unique(ness)?|legendary|ritual|concentration|permanent|speed|senses)",),
    "bookkeeping": (
        r"(\w+_)?(version|revision|uuid|guid|slug|url|uri|link|timestamp)|ver|rev|notetype"
        r"|(date_|last_)?(released?|created|updated|modified|edited|changed)(_(at|on|by|date))?|date_added"
        r"|(pack|set|cycle)_(code|id)|deck_limit|(?!card_id)\w+_id|legal\w*|sort_(key|order)"
        r"|owned|in_stock|air_date|converted\w+|\w*hex\w*colou?r|(font|text)_?size|font|(offset|pos)_?[xy]",
    ),
    "order": (r"position|order|sort|row|draft|times_(missed|seen|used|played|asked)|seq(uence)?",),
    "progress": (
        r"(\w+_)?(status|done|ready|approved|tested|playtested|reviewed|printed|checked|proofread)"
        r"|learn(ed|t)|known|mastered|used"
        r"|state|statut|estado|stato|stav|fertig|erledigt|ge(pruf|teste|tes|druck)t|fait|valide|relu|hecho"
        r"|revisad[oa]|feito|fatto|klaa?r|hotovo|gotowe|valmis|готово|статус|проверено|完成|状态|済",
    ),
    "staff": (
        r"owner|assign(ee|ed_to)|(review|test|design)er|editor|writer|responsa[bv]\w+|zustandig|bearbeiter"
        r"|(checked|reviewed|added|approved|tested|submitted|entered)_by|ответственныи|担当者?|负责人|出题人",
    ),
    "people": (r"(student|pupil|player|tester|alumn[oa]|eleve|schuler|spieler|jugador|joueur)s?",),
    "color": (r"((card|frame|border|background|bg|band|suit|team)_)?colou?r|couleur|farbe",),
    "remark": (
        r"(\w+_)?(not(e|a|iz|itie|at[a-z]*)(s|n|en)?|[ck]omm?ent\w*|remar[kq]\w*|(an|be|op)merk\w*)"
        r"|to_?do|observac\w+|uwagi|poznamk\w|примечани\w|комментари\w|備考|备注|メモ"
        r"|메모|비고|(art|image|illustration)_(brief|idea|prompt|direction|description)",
    ),
    "helper": (r"\w+_(length|len|chars|characters)|(word|char|character)_count",),
}  # fmt: skip
# Names of these kinds turn up in lists of plain words too, so they prove no header.
_ALSO_WORDS = {
    "hint", "language", "wrong", "order", "progress", "bookkeeping", "reference", "peer", "staff",
    "people", "trait", "ability",
}  # fmt: skip


def likelihood(column: str, kind: str) -> int:
    """0 if the column's name is not of that kind; else higher for a likelier name."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", column))
    bare, patterns = unicodedata.normalize("NFC", bare), _NAMES[kind]
    return next((len(patterns) - n for n, p in enumerate(patterns) if re.fullmatch(p, bare)), 0)


def is_usual(column: str) -> bool:
    return any(likelihood(column, kind) for kind in _NAMES.keys() - _ALSO_WORDS)

import codecs
import random
import unicodedata

import pytest

from ppgen.model.problems import InputError, Place, Problems
from ppgen.read.decoding import decode


def decoded(data, file="cards.csv", **stated):
    problems = Problems()
    return decode(data, file, problems, **stated), list(problems)


def refusal(data, **stated):
    with pytest.raises(InputError) as caught:
        decoded(data, **stated)
    [problem] = caught.value.problems
    return problem


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("text", ["name\nPoção\n", "名前\n一匹の狼 🐺\n", "a"])
def test_unicode_needs_no_guess(codec, text):
    assert decoded(text.encode(codec)) == (text, [])


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        ("cp1252", "Poção"),
        ("cp1252", "Élan"),
        ("cp1252", "“Don’t go” – pay £5…"),
        ("cp1252", "Æble på øen"),
        ("cp850", "Poção"),
        ("cp850", "Château français à vendre"),
        ("mac-roman", "Poção"),
        ("mac-roman", "Dragón"),
        ("mac-roman", "Größe"),
        ("cp1250", "Zażółć gęślą jaźń"),
        ("cp1250", "Příliš žluťoučký kůň"),
        ("cp1251", "Волк"),
        ("koi8-r", "Возьмите две карты"),
        ("cp1253", "Τράβηξε δύο κάρτες"),
        ("cp1254", "Kılıç ve ateş"),
        ("cp1255", "שלום עולם"),
        ("cp932", "カードを二枚引く"),
        ("cp932", "火の玉"),
        ("gbk", "抽两张牌"),
        ("cp949", "카드를 두 장 뽑는다"),
    ],
)
def test_a_few_words_reveal_the_code_page(codec, text):
    whole = f"name,cost\n{text},3\n"
    found, [warning] = decoded(whole.encode(codec))
    assert found == whole
    assert (warning.code, warning.place) == ("guessed-encoding", Place("cards.csv", 2))
    assert f"`encoding: {codec}`" in warning.hint
    assert decoded(whole.encode(codec), encoding=codec) == (whole, [])


@pytest.mark.parametrize("file", ["game.yaml", "rules.md"])
def test_files_without_the_key_are_told_to_use_utf8(file):
    _, [warning] = decoded("Poção".encode("latin-1"), file)
    assert warning.hint == "save the file as UTF-8"


def test_line_ends_and_accents_are_normalized():
    text = unicodedata.normalize("NFD", "é\r\nb\rc\r\r\nd\x1a")
    assert decoded(text.encode()) == ("é\nb\nc\nd", [])


@pytest.mark.parametrize("name", ["Latin-1", "ANSI", "windows-1252"])
def test_latin_1_means_what_windows_saves(name):
    assert decoded(b"\x93go\x94", encoding=name) == ("“go”", [])


@pytest.mark.parametrize("name", ["klingon", "base64", "idna", "unicode_escape", "a\0b"])
def test_an_unknown_encoding_is_reported_where_it_is_stated(name):
    place = Place("game.yaml", 9)
    assert refusal(b"a", encoding=name, place=place).place == place


def test_a_stated_encoding_that_has_gone_stale_is_refused():
    assert "saved as Unicode" in refusal(codecs.BOM_UTF8 + b"a", encoding="cp850").message
    assert "saved as Unicode" in refusal("Poção".encode(), encoding="cp850").message
    assert refusal(b"a\nPo\xe7\xe3o", encoding="utf-8").place.line == 2


def test_one_stray_byte_does_not_garble_a_utf8_file():
    assert refusal("Poção\nÉpée\n".encode() + b"caf\xe9\n").place.line == 3


def test_text_garbled_by_an_earlier_program_is_pointed_out():
    _, [warning] = decoded(("a\n" + "Poção".encode().decode("cp1252")).encode())
    assert (warning.code, warning.place.line) == ("garbled-text", 2)
    assert decoded("NÃO, IRMÃ".encode())[1] == []


def test_a_null_character_is_refused_with_its_line():
    assert refusal(b"name,cost\na\0b\n").place.line == 2


def test_a_pile_of_accents_is_refused():
    assert refusal(("a" + "\u0301\u0316" * 100_000).encode()).code == "limit-exceeded"


def test_garbage_gives_text_or_an_input_error():
    chance = random.Random(1)
    outcomes = set()
    for _ in range(400):
        mark = chance.choice([b"", b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE])
        try:
            text, _ = decoded(mark + chance.randbytes(chance.randrange(30)))
        except InputError:
            outcomes.add("refused")
        else:
            assert not {"\r", "\0"} & set(text.encode().decode())
            outcomes.add("read")
    assert outcomes == {"read", "refused"}

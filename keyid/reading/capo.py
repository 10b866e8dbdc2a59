"""The fret of a capo, when a text gives one."""

import re

from keyid.reading.signs import unaccented

CAPO_WORDS = frozenset(
    [
        "capo",
        "capoed",
        "capotraste",
        "capodastre",
        "capodastro",
        "capotasto",
        "cejilla",
        "cejillo",
        "kapo",
        "kapodaster",
    ]
)
_NUMBERS = (
    "i one first uno primer primero primera premier premiere primeira primeiro primo ersten erster",
    "ii two second dos segundo segunda deux deuxieme seconde dois due secondo zwei zweiten",
    "iii three third tres tercer tercero tercera trois troisieme terceira terceiro tre terzo drei"
    " dritten",
    "iv four fourth cuatro cuarto quatre quatrieme quatro quarta quarto quattro vier vierten",
    "v five fifth cinco quinto quinta cinq cinquieme cinque funf funften",
    "vi six sixth seis sexto sexta sixieme sei sesto sechs sechsten",
    "vii seven seventh siete septimo sept septieme sete setima sette settimo sieben siebten",
    "viii eight eighth ocho octavo huit huitieme oito oitava otto ottavo acht achten",
    "ix nine ninth nueve noveno neuf neuvieme nove nona nono neun neunten",
    "x ten tenth diez decimo dix dixieme dez decima dieci zehn zehnten",
    "xi eleven eleventh",
    "xii twelve twelfth",
)
_FRETS = {word: fret for fret, words in enumerate(_NUMBERS, 1) for word in words.split()}
_HIGHEST_FRET = 19
_FRET_WORDS = {"fret", "fr", "traste", "case", "frette", "casa", "tasto", "bund", "position"}
_FILLERS = _FRET_WORDS | set(
    [
        "on",
        "at",
        "in",
        "is",
        "the",
        "a",
        "my",
        "to",
        "up",
        "it",
        "en",
        "el",
        "al",
        "la",
        "sur",
        "au",
        "est",
        "na",
        "no",
        "em",
        "o",
        "sul",
        "il",
        "im",
        "am",
        "auf",
        "dem",
        "den",
    ]
)
_NEGATIONS = {"no", "without", "sin", "sans", "sem", "senza", "ohne", "kein", "da"}
_REACH = 60


def find_capo(text: str) -> int | None:
    """`capo 2`, `Capo: III`, `cejilla en el cuarto traste`, `3rd fret capo`."""
    lowered = text.lower()
    if "apo" not in lowered and "cejill" not in lowered:
        return None
    words = re.findall(r"\d+[^\W\d]*|[^\W\d_]+|[,?!;\n]|(?<!\d)\.", lowered)
    words = [unaccented(word[:20]) for word in words]
    for at, word in enumerate(words):
        before, after = words[max(at - 4, 0) : at], words[at + 1 : at + 8]
        if word in CAPO_WORDS and not _NEGATIONS.intersection(before[-1:]):
            if fret := _fret_after(after) or _fret_before(before):
                return fret
    return None


def _fret_after(words: list[str]) -> int | None:
    for at, word in enumerate(words):
        if word not in _FILLERS:
            following = words[at + 1] if at + 1 < len(words) else ""
            is_pronoun = word == "i" and len(following) > 2 and following not in _FRET_WORDS
            return None if is_pronoun or following == "years" else _number(word)
    return None


def _fret_before(words: list[str]) -> int | None:
    for at, word in enumerate(words):
        if word in _FRET_WORDS:
            return next(filter(None, map(_number, words[max(at - 1, 0) : at + 2])), None)
    return None


def _number(word: str) -> int | None:
    if digits := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th|[ºªoae]|e?me|e?re?|[rdt]o|fr)?", word):
        return int(digits[1]) if 0 < int(digits[1]) <= _HIGHEST_FRET else None
    return _FRETS.get(word)

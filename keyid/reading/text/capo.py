"""The fret of a capo, when a text gives one."""

import re

from keyid.reading.notes import meanings, words
from keyid.reading.signs import unaccented
from keyid.reading.text import lexicon

_NUMBERS = """
    i one first uno primer primero primera premier premiere primeira primeiro primo ersten
    ii two second dos segundo segunda deux deuxieme seconde dois due secondo zwei zweiten
    iii three third tres tercer tercero tercera trois troisieme terceira tre terzo drei dritten
    iv four fourth cuatro cuarto cuarta quatre quatrieme quatro quarta quarto quattro vier vierten
    v five fifth cinco quinto quinta cinq cinquieme cinque funf funften
    vi six sixth seis sexto sexta sixieme sei sesto sechs sechsten
    vii seven seventh siete septimo sept septieme sete setima sette settimo sieben siebten
    viii eight eighth ocho octavo huit huitieme oito oitava otto ottavo acht achten
    ix nine ninth nueve noveno neuf neuvieme nove nona nono neun neunten
    x ten tenth diez decimo dix dixieme dez decima dieci zehn zehnten
    xi eleven eleventh
    xii twelve twelfth
"""
_FRETS = {word: str(at) for at, line in enumerate(_NUMBERS.split("\n")) for word in line.split()}
_FRET = "fret fr traste casilla espacio case frette casa tasto bund position pos"
_MEANINGS = _FRETS | meanings({"fret": _FRET, "capo": " ".join(lexicon.CAPO)})
_FILLER = (lexicon.FILLER | lexicon.IN) | words("on at it sur na no sul im am auf")
_ORDINAL_ENDING = r"(?<=\d)(?:(?:st|nd|rd|th|[ºªoae]|i?e?me|e?re?|[rdtmvn][oa]|fr)\b|\.)"
# Someone else's capo, one that is only advised or is absent, and numbers that count no frets.
_NOT_STATED = (
    r"\borigina\w+[^\n.,;|()]{0,60}(?:\([^\n()]{0,60})?\bcapo"
    r"|\b(?:you (?:can|could|may|might)|optional\w*|alternatively|suggested|recommended)\b"
    r"[^\n.;?]{0,30}?\bcapo|\b(?:or|try|try using) (?:a )?capo|\bcapo[^\n.;]{0,20}optional"
    r"|\b(?:no|without|sin|sans|sem|senza|ohne|kein|da)[ -]+(?:[ck]apo|cejill)"
    r"|\bi(?:'| +(?!fr|pos)[a-z]{2})|\w(?= (?:years|days|weeks|months|dollars|euros|times)\b)"
)
_AFTER = r"\bcapo (?:fret )*0?(1\d|[1-9])\b"
_BEFORE = r"\b(?=\d+ fret|fret \d)(?:fret )?(1\d|[1-9])(?: \S+){0,4} capo\b"


def find_capo(text: str) -> int | None:
    """`capo 2`, `Capo: III`, `cejilla en el cuarto traste`, `3rd fret capo`."""
    if "apo" not in (text := text.lower()) and "cejill" not in text:
        return None
    text = re.sub(_ORDINAL_ENDING, " ", re.sub(_NOT_STATED, "; ", unaccented(text)))
    pieces = re.findall(r"\d+[^\W\d]*|[^\W\d_]+|[,?!;\n.]", text)
    # Any language now reads as `capo fret 4` or `3 fret capo`.
    said = " ".join(_MEANINGS.get(piece, piece) for piece in pieces if piece not in _FILLER)
    found = re.search(_AFTER, said) or re.search(_BEFORE, said)
    return int(found[1]) if found else None

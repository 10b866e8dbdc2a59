"""What moves the key that sounds: a capo, or an instrument that is tuned down."""

import re

from keyid.reading.notes import NOTE_NAMES, meanings, words
from keyid.reading.signs import plain_signs, unaccented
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
_NO_CAPO = (
    r"\borigina\w+[^\n.,;|()]{0,60}(?:\([^\n()]{0,60})?\bcapo"
    r"|\b(?:you (?:can|could|may|might)|optional\w*|alternatively|suggested|recommended)\b"
    r"[^\n.;?]{0,30}?\bcapo|\b(?:or|try|try using) (?:a )?capo|\bcapo[^\n.;]{0,20}optional"
    r"|\b(?:no|without|sin|sans|sem|senza|ohne|kein|da)[ -]+(?:[ck]apo|cejill)"
    r"|\bi(?:'| +(?!fr|pos)[a-z]{2})|\b\w+(?= (?:years|days|weeks|months|dollars|euros|times)\b)"
)
_FRET_AFTER = r"\bcapo (?:fret )*0?(1\d|[1-9])\b"
_FRET_BEFORE = r"\b(?=\d+ fret|fret \d)(?:fret )?(1\d|[1-9])(?: \S+){0,4} capo\b"

_CLUE = re.compile("tun|step|standard|std|afin|accord|stimm|to[nm]")
_TUNED = r"tun(?:ed|ing)\b|\btune (?:it |\w+ guitar )?down|\bafina|\baccord(?:ag|at|ee)|stimm[tu]"
_DOWN = r"\b(?:(?:de|down)tuned|down|lower|flat|abajo|abaixo|bas|dessous|sotto|tiefer|runter)\b"
_HALF = r"(?:(?:half|1/2|medio|meio|mezzo|demi|halben)[ -]?(?:a )?(?:step|to[nm])|semi-?to|halbto)"
# Semitones, by the words for them. The first that fits wins.
_INTERVALS = (
    (3, r"(?:step|tone) and a half|(?:1 1/2|1\.5|one and a half) (?:step|tone)"),
    (3, rf"(?:3|three) {_HALF}"),
    (4, r"(?:2|two)(?<!/2) (?:whole |full )?(?:step|tone)s"),
    (2, rf"(?:2|two)(?<!/2) {_HALF}"),
    (1, _HALF),
    (2, r"(?:whole|full|one|a|1|un|um|einen)[ -](?:step|tone|tono|tom|ton)\b|ganzton"),
)
_NOTE = r"([a-g][b#]?)"
# Every string by its name, or the lowest alone: `Eb standard`, `Tuning: Eb`, `tuned down to D`.
_STRINGS = r"\b" + r"[ ,-]*".join([_NOTE] * 6) + r"(?![\w#])"
_LOWEST = (
    rf"(?<!drop )(?<!open )\b{_NOTE}(?: flat)? (?:standard|std)\b"
    rf"|(?:tuning ?:|tuned (?:down )?(?:to|in)|standard) {_NOTE}(?: flat)?(?= ?(?:$|[,(]| and ))"
    r"|\b(eb|d#|e flat) tuning"
)
# On a sheet, `Half step down` needs no word about tuning.
_HEADING = rf"\W*(?:down )?(?:an? )?(?:whole step|{_HALF}\w*)( \w+)?(?:\W*$|[:,]| \()"
_STANDARD = (4, 9, 2, 7, 11, 4)
_FURTHEST = 5
_NO_TUNING = r"\b(?:not|never|should|could|can|original\w*|drop|string|cuerda|cord[ae]|saite)\b"


def find_capo(text: str) -> int | None:
    """`capo 2`, `Capo: III`, `cejilla en el cuarto traste`, `3rd fret capo`."""
    if "apo" not in (text := text.lower()) and "cejill" not in text:
        return None
    text = re.sub(_ORDINAL_ENDING, " ", re.sub(_NO_CAPO, "; ", unaccented(text)))
    pieces = re.findall(r"\d+[^\W\d]*|[^\W\d_]+|[,?!;\n.]", text)
    # Any language now reads as `capo fret 4` or `3 fret capo`.
    said = " ".join(_MEANINGS.get(piece, piece) for piece in pieces if piece not in _FILLER)
    found = re.search(_FRET_AFTER, said) or re.search(_FRET_BEFORE, said)
    return int(found[1]) if found else None


def find_shift(text: str) -> int:
    """In semitones: -1 for `Eb standard` or `tuned half a step down`, and 0 for `drop D`."""
    sentences = re.split(r"[\n?!;]|\.(?!\d)", text.lower())
    plain = (unaccented(plain_signs(each)).strip() for each in filter(_CLUE.search, sentences))
    drops = (_drop(each) for each in plain if not re.search(_NO_TUNING, each))
    return -next(filter(None, drops), 0)


def _drop(sentence: str) -> int:
    is_tuned = re.search(_TUNED, sentence)
    if is_tuned and (strings := re.search(_STRINGS, sentence)):
        drops = set(map(_below, strings.groups(), _STANDARD))
        return drops.pop() if len(drops) == 1 else 0
    if lowest := re.search(_LOWEST, sentence):
        name = lowest[lowest.lastindex or 0][:2].strip() + "b" * (" flat" in lowest[0])
        return _below(name, _STANDARD[0])
    if not ((is_tuned or re.match(_HEADING, sentence)) and re.search(_DOWN, sentence)):
        return 0
    return next((size for size, name in _INTERVALS if re.search(rf"\b(?:{name})", sentence)), 0)


def _below(name: str, standard: int) -> int:
    drop = (standard - NOTE_NAMES[name][0].pitch) % 12 if name in NOTE_NAMES else 0
    return drop if drop <= _FURTHEST else 0

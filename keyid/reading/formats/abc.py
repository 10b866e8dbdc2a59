"""ABC: the chord symbols in a tune's music. https://abcnotation.com/wiki/abc:standard:v2.1"""

import html
import re
import unicodedata
from collections.abc import Iterator

from keyid.reading.formats.draft import ALTERNATIVE, NOT_A_KEY, Draft, cut, span_of, stripped_lines
from keyid.reading.found import Chart, Span
from keyid.reading.keys import KeyName
from keyid.reading.layout import Written
from keyid.reading.text.reasons import NOTE
from keyid.theory import Mode, Note

_REFERENCE = r"X: *+\d*\s*(?:%.*)?"
_FIELD = r"([A-Za-z+]):(?![|:])(.*)"
_COMMENT = r"(?<!\\)%.*"
_MUSIC = r'\[(?P<field>[A-Za-z]):(?![|:])(?P<value>[^\[\]]*)\]|"(?P<quoted>(?:\\.|[^"\\])*+)"?|%.*'
_KEY = r"([A-Ga-g][b#]?) *(?i:(maj|ion|min|aeo|mix|dor|phr|lyd|loc|exp)[a-z]*|(m))?(?![^\s^_=])"
_NO_KEY = r"(?i)none|hp"
_ONLY_A_CLEF = r"(?i)$|\w+=|treble|bass|alto|tenor|perc"
_ACCIDENTAL = r"(?<![a-z]{2})[\^_=][A-Ga-g](?![a-z])"
_MODES: dict[str, Mode] = {
    **dict.fromkeys(("", "maj", "ion"), "major"),
    **dict.fromkeys(("m", "min", "aeo"), "minor"),
}
_ANNOTATION_MARKS = ("^", "_", "<", ">", "@")
# A word processor curls the quotes around chords.
_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')
# In text, `\'e` is é and `\ss` is ß.
_ACCENTS = {
    "`": "GRAVE", "'": "ACUTE", "^": "CIRCUMFLEX", "~": "TILDE", '"': "DIAERESIS",
    "c": "CEDILLA", "u": "BREVE", "v": "CARON", "H": "DOUBLE ACUTE", "/": "STROKE",
}  # fmt: skip
_LIGATURES = {"ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å"}
_ESCAPE = r"\\(?:u(?P<code>[0-9a-fA-F]{4})|(?P<sign>[%&\\])|(?P<pair>.[A-Za-z]))"
# The Nottingham Music Database, which much folk ABC comes from, has spellings of its own.
_SPELLINGS = {
    r"(?<=/[a-g])\+$": "#",
    r"(?<=/[a-g])-$": "b",
    r"^([A-G][b#]?)(?:d|/dim)(7?)$": r"\1dim\2",
    r"^([A-EG][b#]?|F#)a(7?)$": r"\1aug\2",
    r"/(?=[b#]\d)": "",
}


def recognises(text: str) -> bool:
    """A `K:` field closes a header. A snippet may lack its `X:`, but then has another field."""
    has_header = False
    for _, line in stripped_lines(text):
        if has_header and line.startswith("K:"):
            return True
        has_header |= bool(re.fullmatch(rf"{_REFERENCE}|[ML]: *(?:\d+/\d+|C\|?)|T:.+", line))
        has_header |= line.startswith("%abc")
    return False


def split(text: str) -> list[str]:
    """`X:` starts a tune. Where it was left out, so does a title after music and a blank line."""
    starts: list[int] = []
    has_body, above = False, ""
    for at, line in stripped_lines(text):
        is_title = line.startswith("T:") and has_body and not above
        if is_title or re.fullmatch(_REFERENCE, line):
            starts.append(at)
            has_body = False
        elif line.startswith("K:"):
            starts, has_body = starts or [0], True
        above = line
    return cut(text, starts)


def read(song: str) -> Chart:
    draft = Draft()
    has_begun = has_ended = False
    for at, line in _without_typeset_text(song):
        if field := re.fullmatch(_FIELD, line):
            _read_field(draft, field[1], field[2], span_of(field, at, 2))
            has_begun |= field[1] == "K"
            if field[1] == "s":
                _read_music(draft, line, at)
        elif has_begun and not line:
            has_ended = True
        # A blank line ends a tune, but pasting can put one after every line of music.
        elif has_begun and (not has_ended or "|" in line):
            _read_music(draft, line, at)
    return draft.chart()


def _without_typeset_text(song: str) -> Iterator[tuple[int, str]]:
    is_text = False
    for at, line in stripped_lines(song):
        if line.startswith(("%%begin", "%%end")):
            is_text = line.startswith("%%begin")
        elif not is_text:
            yield at, line


def _read_field(draft: Draft, name: str, value: str, span: Span) -> None:
    value = re.sub(_COMMENT, "", value).strip()
    if name == "T":
        draft.title = draft.title or _unescaped(value)
    elif name == "C":
        draft.artist = draft.artist or _unescaped(value)
    elif name == "K" and not re.match(_ONLY_A_CLEF, value):
        draft.state_key(span[0], key := _key(value))
        if not key and not re.match(_NO_KEY, value):
            draft.ignore(span, value, NOT_A_KEY)


def _key(value: str) -> KeyName | None:
    """A church mode, or a signature with accidentals added, gives only the tonic."""
    if not (key := re.match(_KEY, value.replace("♭", "b").replace("♯", "#"))):
        return None
    mode = _MODES.get((key[2] or key[3] or "").lower())
    is_altered = re.search(_ACCIDENTAL, key.string[key.end() :])
    return KeyName(Note.named(key[1].capitalize()), None if is_altered else mode)


def _unescaped(text: str) -> str:
    return re.sub(_ESCAPE, _character, html.unescape(text))


def _character(escape: re.Match[str]) -> str:
    if escape["code"]:
        return chr(int(escape["code"], 16)).encode(errors="replace").decode()
    if escape["sign"]:
        return escape["sign"]
    accent, letter = escape["pair"][0], escape["pair"][1]
    case = "CAPITAL" if letter.isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"LATIN {case} LETTER {letter} WITH {_ACCENTS[accent]}")
    except KeyError:
        return _LIGATURES.get(escape["pair"], escape[0])


def _read_music(draft: Draft, line: str, at: int) -> None:
    # Where a line has straight quotes, curly ones are text inside them.
    for token in re.finditer(_MUSIC, line if '"' in line else line.translate(_STRAIGHT_QUOTES)):
        if token["field"]:
            _read_field(draft, token["field"], token["value"], span_of(token, at, "value"))
        elif token["quoted"] and not token["quoted"].startswith(_ANNOTATION_MARKS):
            _read_quoted(draft, token["quoted"], at + token.start("quoted"))


def _read_quoted(draft: Draft, quoted: str, at: int) -> None:
    """Quotes may hold several chords. In `G(Em)` and `G;Em`, the second is only printed."""
    played = re.split(r"\((?= *[A-G])|;|\\n", quoted, maxsplit=1)[0]
    if alternative := quoted[len(played) :].strip():
        draft.ignore((at + len(played), at + len(quoted)), alternative, ALTERNATIVE)
    is_list = re.fullmatch(r"\s*[A-G]\S*(?:\s+[A-G]\S*)+\s*", played)
    for symbol in re.finditer(r"\S+" if is_list else r"\S(?:.*\S)?", played):
        if re.fullmatch(r"\(?[a-g]/?[b#+=-]?\)?", symbol[0]):
            draft.ignore(span_of(symbol, at), symbol[0], NOTE)
        else:
            draft.symbols.append(Written(span_of(symbol, at), _standard(symbol[0])))


def _standard(symbol: str) -> str:
    symbol = _unescaped(symbol)
    for pattern, replacement in _SPELLINGS.items():
        symbol = re.sub(pattern, replacement, symbol)
    return symbol

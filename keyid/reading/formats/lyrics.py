"""One line of a song sheet: lyrics with chords in brackets, or a line of bare chords."""

import re
from typing import NamedTuple

from keyid.reading.formats.draft import means_no_chord, span_of
from keyid.reading.found import Span
from keyid.reading.symbols import MINOR_BY_LETTER, parse_bracketed

BRACKETS = re.compile(r"\[([^\[\]]*)\]")
RECALL = "^"  # ChordPro's sign for a chord of an earlier section.
_UNPAIRED = re.compile(r"\[[A-H][^\s\[\]]{0,12}|(?<!\S)[A-H][^\s\[\]]{0,12}\]")
_MARKUP = re.compile(r"</?[a-z][^<>]*>")
_HEADING = re.compile(
    r"(?i)\W*+(?:intro|verse|(?:pre|post)?-? ?chorus|bridge|outro|solo|inter|instr|refrain|coda"
    r"|ending|riff|break|rit|(?:/?(?:ch|tab)|x ?\d+|\d+ ?x)\W*$|$)"
)
_LABEL = re.compile(r"[^\W\d][\w -]{1,24}:(?!\|)|\[[^\[\]]*\]")
_REMARK = re.compile(r"(?<!\S)\((?=[^()]*[A-Za-z]{4})[^()]*\)|\([a-z]{4,} [^()]*\)")
# OnSong takes such a line for chords, whatever else it holds.
_FORCED = re.compile(r"\.\w|`[^`]*$")
# Bar lines, beats and dashes part chords, but not the slash of `G/B` or the dash of `A-7`.
_WORD = re.compile(r"(?:[^\s|/\\,.`~:%-]|(?<=[^\s|/.-])(?:-?/(?=[\w#])|-(?=[\db#^])|,(?=[b#\d])))+")
_MINUS = re.compile(r"-(?![^\s,.|])")
_REPEAT = re.compile(r"(?i)\(?(?:x ?\d\d?|\d\d? ?x|\d)\)?")  # Not the fingering `x32010`.
_QUOTED = re.compile(r"(?<!\w)['‘]([^\s'’]{1,20})['’](?!\w)")
_CAPITALISED = re.compile(r"(?<![\w\]'’\[])[A-H][\w#]*+(?:/[A-H][b#]?(?![\w/]))?+(?![\['’\]])")
_ALSO_SUNG = frozenset(["Ah", "As", "Des", "Do", "Eh", "Es", "Fa", "Go", "Ha", "His", "Ho"])
_STRINGS = ["E", "A", "D", "G", "B", "E"]


class Written(NamedTuple):
    span: Span
    symbol: str


def bracketed(line: str, at: int) -> list[Written]:
    """What stands between brackets, other than headings and annotations. It may be no chord."""
    written = []
    for pair in BRACKETS.finditer(line):
        typed = pair[1].strip()
        start = at + pair.start(1) + pair[1].find(typed)
        symbol = _MARKUP.sub("", typed) if "<" in typed else typed
        if symbol.startswith("*") or (symbol == "b" and "[/b]" in line):
            continue
        whole = Written((start, start + len(typed)), symbol)
        if symbol == RECALL or parse_bracketed(symbol):
            written.append(whole)
        elif not _HEADING.match(symbol):
            written += chord_line(typed, start) or [whole]
    return written


def half_bracketed(line: str, at: int) -> list[Written]:
    """`[G` and `G]`, whose other bracket was forgotten."""
    if line.count("[") == line.count("]"):
        return []
    rest = BRACKETS.sub(lambda pair: " " * len(pair[0]), line)
    return [Written(span_of(half, at), half[0]) for half in _UNPAIRED.finditer(rest)]


def chord_line(line: str, at: int) -> list[Written]:
    """The chords of a line that holds nothing else but a label, bar lines, repeats and remarks."""
    if "[" in line[1:] or "---" in line or line.split() == _STRINGS:
        return []
    label, is_forced = _LABEL.match(line), _FORCED.match(line)
    line = _REMARK.sub(_unless_chords, line).replace("N.C", "NC ")
    chords = []
    for word in _WORD.finditer(line, label.end() if label else 0):
        if _is_chord(symbol := _paired(word[0])):
            start = at + word.start() + word[0].find(symbol)
            if _MINUS.match(line, word.end()) and not re.search(MINOR_BY_LETTER, line):
                symbol += "-" * (len(symbol.rstrip("b#♭♯")) == 1)
            chords.append(Written((start, start + len(symbol)), symbol))
        elif symbol and not (is_forced or _REPEAT.fullmatch(word[0]) or means_no_chord(word[0])):
            return []
    # `Original: F#m` gives a key, whatever its label's language.
    is_tag = label and len(chords) == 1 and not _HEADING.match(label[0]) and label[0][-1] == ":"
    return [] if is_tag else chords


def is_chord_line(line: str) -> bool:
    """In any notation, solfège included, and with or without `[ch]` tags."""
    words = re.sub(r"\[/?(?:ch|tab)\]", " ", line).split()
    is_all_symbols = bool(words) and all(it[0].isupper() and parse_bracketed(it) for it in words)
    return is_all_symbols or bool(chord_line(line, 0))


def count_chords_among_words(line: str) -> int:
    """Lyrics hold hardly any, and talk about a song holds many."""
    words = _CAPITALISED.findall(_QUOTED.sub(r" \1 ", BRACKETS.sub("[]", line)))
    return sum(_is_chord(word) for word in words if word not in ("A", "Am"))


def _unless_chords(remark: re.Match[str]) -> str:
    are_chords = all(map(_is_chord, _WORD.findall(remark[0][1:-1])))
    return remark[0] if are_chords else " " * len(remark[0])


def _paired(word: str) -> str:
    """Without a parenthesis that opens or closes a run of chords."""
    return word if word.count("(") == word.count(")") else word.removeprefix("(").removesuffix(")")


def _is_chord(word: str) -> bool:
    is_capitalised = "A" <= word.lstrip("(")[:1] <= "H"
    return is_capitalised and word not in _ALSO_SUNG and bool(parse_bracketed(word))

"""The `Draft` in which a format collects a song, and small tools for walking its text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter, itemgetter

from keyid.reading.dialect import standardise
from keyid.reading.found import Chart, Ignored, Span
from keyid.reading.keys import KeyName, parse_key
from keyid.reading.layout import Line, Written, lay_out, lines_of
from keyid.reading.signs import plain_signs
from keyid.reading.suffixes import parse_suffix
from keyid.reading.symbols import LONGEST_SYMBOL, parse_bracketed
from keyid.reading.text.reasons import NO_CHORD, UNREADABLE
from keyid.theory import Chord, Note

UNPAIRED = "lacks a bracket"
ALTERNATIVE = "an alternative to the chord that is played"
NOT_A_KEY = "a key tag that names no key"

_NO_CHORD = r"(?i)\(?(?:n[./]? ?c\.?|no chord|tacet)\)?"
_SMALL_LETTER = re.compile(r"[a-h](?:[b#]|[ei]?s)?7?")


class Draft:
    """A chart in the making. A format fills it in, in any order, and then calls `chart` once.

    `symbols` are chords as typed, which are read together, since `B` is B flat beside an `H`.
    `lines` are what a player sees. Each chord is laid out on the one that its span falls in.
    """

    def __init__(self) -> None:
        self.symbols: list[Written] = []
        self.lines: list[Line] = []
        self.unplayed: list[Written] = []  # Chords that are only shown, and move with the others.
        self.ignored: list[Ignored] = []
        self.title = self.artist = ""
        self.is_signature = False
        self.capo: int | None = None
        self.shift = 0
        self._chords: list[tuple[Written, Chord]] = []
        self._keys: list[tuple[int, KeyName | None]] = []
        self._key_tags: list[Written] = []

    def add(self, span: Span, symbol: str, chord: Chord | None) -> None:
        """Adds a chord that the format has parsed itself. With None, the symbol is listed."""
        if chord:
            self._chords.append((Written(span, symbol), chord))
        else:
            self.ignore(span, symbol, NO_CHORD if re.fullmatch(_NO_CHORD, symbol) else UNREADABLE)

    def ignore(self, span: Span, text: str, why: str) -> None:
        """Lists something that looks like a chord as left out."""
        self.ignored.append(Ignored(span, text, why))

    def tag_key(self, span: Span, tag: str) -> None:
        """States a key as a person typed it, such as `Em`. It applies from where it stands."""
        if tag:
            self._key_tags.append(Written(span, tag))

    def state_key(self, at: int, key: KeyName | None) -> None:
        """States a key that the format has parsed itself. None cancels the one before."""
        self._keys.append((at, key))

    def chart(self) -> Chart:
        self._read_symbols()
        self._chords.sort(key=itemgetter(0))
        written = [written for written, _ in self._chords]
        self._read_key_tags([it.symbol for it in written])
        return Chart(
            tuple([chord for _, chord in self._chords]),
            tuple([it.span for it in written]),
            tuple(sorted(dict.fromkeys(self.ignored), key=attrgetter("span"))),
            capo=self.capo,
            shift=self.shift,
            title=" ".join(self.title.split()) or None,
            artist=" ".join(self.artist.split()) or None,
            key=self._opening_key([it.span[0] for it in written]),
            is_signature=self.is_signature,
            sheet=lay_out(self.lines, written, sorted(self.unplayed)),
        )

    def _read_symbols(self) -> None:
        meant = standardise([it.symbol for it in self.symbols])
        has_capitals = any(symbol[:1].isupper() for symbol in meant)
        for (span, typed), symbol in zip(self.symbols, meant, strict=True):
            # Among capitals, a small letter that is no minor chord is a note or a slip.
            is_note = has_capitals and _SMALL_LETTER.fullmatch(symbol)
            self.add(span, typed, None if is_note else parse_bracketed(symbol))

    def _read_key_tags(self, symbols: list[str]) -> None:
        distinct = list(dict.fromkeys(symbols))
        for span, tag in self._key_tags:
            if key := tagged_key(tag, distinct):
                self.state_key(span[0], key)
            else:
                self.ignore(span, tag, NOT_A_KEY)

    def _opening_key(self, starts: list[int]) -> KeyName | None:
        """The key in force at the first chord, or a song's only key if it follows the last one."""
        stated = sorted(self._keys, key=itemgetter(0))
        if not starts or (len(stated) == 1 and stated[0][0] > starts[-1]):
            return stated[0][1] if stated else None
        return next((key for at, key in reversed(stated) if at <= starts[0]), None)


def tagged_key(tag: str, symbols: list[str] | None = None) -> KeyName | None:
    """The key of a tag such as `G`, `[E-]` or `B (G shapes)`, read as the song's symbols are."""
    symbols = symbols or []
    name = re.split(r"[(,;/]", re.sub(r"[\[\]]", " ", tag), maxsplit=1)[0].strip()
    if _SMALL_LETTER.fullmatch(name) and not any(map(_SMALL_LETTER.fullmatch, symbols)):
        # The song does not write its minors so, and a small letter then gives only the tonic.
        return parse_key(name)
    name = standardise([*symbols, name])[-1]
    key = parse_key(re.sub(r"-$", "m", plain_signs(name)))
    return KeyName(key.tonic, key.mode or "major") if key else None


def chord_on(root: str, suffix: str, bass: str | None = None) -> Chord | None:
    """A chord from its parts, so that `D` with `o7` is never the solfège `Do7`."""
    chord = parse_suffix(plain_signs(suffix)) if len(suffix) <= 2 * LONGEST_SYMBOL else None
    return chord.on(Note.named(root), Note.named(bass) if bass else None) if chord else None


def stripped_lines(text: str) -> Iterator[tuple[int, str]]:
    """Where each line's content starts, and that content without the space around it."""
    for at, line, _ in lines_of(text):
        content = line.lstrip()
        yield at + len(line) - len(content), content


def span_of(match: re.Match[str], offset: int, group: int | str = 0) -> Span:
    """Where a group stands in the song, given where the string that was searched starts."""
    return offset + match.start(group), offset + match.end(group)


def cut(text: str, starts: list[int]) -> list[str]:
    """The songs that start at these places. What precedes the first belongs to it."""
    return [text[start:end] for start, end in pairwise([0, *starts[1:], len(text)])]

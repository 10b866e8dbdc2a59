"""What ChordPro and OnSong share, since OnSong's files may use either syntax."""

import re

from msgspec.structs import replace

from keyid.reading.formats.company import read_together
from keyid.reading.formats.draft import NOTE, UNPAIRED, Draft, span_of, tagged_key
from keyid.reading.formats.lyrics import (
    BRACKETS,
    Written,
    bracketed,
    chord_line,
    count_chords_among_words,
    half_bracketed,
    is_chord_line,
)
from keyid.reading.found import Chart, Span
from keyid.reading.keys import KeyName
from keyid.reading.symbols import parse_bracketed
from keyid.reading.text.rules import read_by_rules
from keyid.reading.text.sounding import find_capo, find_shift

_TAG = re.compile(
    r"(?i)(title|artist|author|album|(?:original |transposed ?)?key|in|capo|tuning|tempo|time"
    r"|duration|book|number|flow|midi|keywords|topic|copyright|ccli|notes|chords used)"
    r"[ \t]*:\s*(.*)"
)
_FOREIGN_KEY_TAG = re.compile(r"(?i)(?:tom|tono|tonart|tonalit[éà]|tonalidad) ?: *(.*)")
_TAGS_OF_LETTERS = ("flow", "tuning", "chords used")
_LINE_OF_NOTES = re.compile(r"(?i)(?:lick|melod\w+|bass ?line)[ \d]*:[^\[]*")
_REHEARSAL_MARK = re.compile(r"\[[A-H]\d?\]")
_FEWEST_IN_A_LIST = 3


class Sheet(Draft):
    """Takes a song line by line.

    `marked` are the symbols that the format marks as chords, and `bare` those on lines of chords.
    `words` are what the player reads besides, and `hidden` is all that is not the song's body.
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.marked: list[Written] = []
        self.bare: list[Written] = []
        self.words: list[str] = []
        self.hidden: list[Span] = []
        self.tags: set[str] = set()
        self.has_chord_in_place = False  # Not a mere `[A]`, which may head a section.
        self._transposed_key: KeyName | None = None

    def read_line(self, line: str, at: int) -> None:
        if line.startswith("#"):
            self.pass_over(line, at, "in a remark")
        elif (tag := _TAG.fullmatch(line)) and self._is_tag(tag[1].lower(), tag[2]):
            self.read_tag(tag[1].lower(), tag[2], span_of(tag, at, 2))
            self.hidden.append((at, at + len(line)))
        elif (tag := _FOREIGN_KEY_TAG.fullmatch(line)) and tagged_key(tag[1]):
            self.read_tag("key", tag[1], span_of(tag, at, 1))
            self.hidden.append((at, at + len(line)))
        elif _LINE_OF_NOTES.fullmatch(line):
            self.hidden.append((at, at + len(line)))
            for span, note in chord_line(line, at):
                self.ignore(span, note, NOTE)
        elif line:
            self._read_body(line, at)

    def _is_tag(self, name: str, value: str) -> bool:
        if name in _TAGS_OF_LETTERS:
            return True
        if count_chords_among_words(value) >= _FEWEST_IN_A_LIST:
            return False
        is_in_header = not (self.marked or self.bare or "[" in value)
        return is_in_header or name == "capo" or ("key" in name and bool(tagged_key(value)))

    def read_tag(self, name: str, value: str, span: Span) -> None:
        self.tags.add(name)
        if name == "title":
            self.name(value)
        elif name == "key":
            self.tag_key(span, value)
        elif name in ("transposedkey", "transposed key", "in"):
            self._transposed_key = tagged_key(value)
        elif name == "capo" and re.fullmatch(r"-[0-9]{1,2}", value):
            self.shift += int(value)
        elif name in ("capo", "tuning"):
            self.words.insert(0, f"{name}: {value}")

    def _read_body(self, line: str, at: int) -> None:
        marked, bare = bracketed(line, at) if "[" in line else [], chord_line(line, at)
        has_chord = any(parse_bracketed(each.symbol) for each in marked)
        is_mark = _REHEARSAL_MARK.match(line) and (bare or _REHEARSAL_MARK.fullmatch(line))
        self.has_chord_in_place |= has_chord and not is_mark
        self.marked += marked
        for span, half in half_bracketed(line, at):
            self.ignore(span, half, UNPAIRED)
        if bare and (is_mark or not has_chord):
            self.bare += bare
        else:
            self.words.append(line)

    def pass_over(self, line: str, at: int, why: str) -> None:
        """The line holds no chords of the song, whatever it has in brackets."""
        self.hidden.append((at, at + len(line)))
        for span, symbol in bracketed(line, at) if "[" in line else ():
            if parse_bracketed(symbol):
                self.ignore(span, symbol, why)

    @property
    def is_plain(self) -> bool:
        """Whether there are chords, but not in brackets, though something else may be."""
        if "[/ch]" in self.text:
            return True
        if self.has_chord_in_place or len(self.marked) > max(len(self.bare), 2):
            return False
        return bool(self.bare or self.count_talk() or any(map(is_chord_line, self.words)))

    def count_talk(self) -> int:
        """The chords that are named among its words."""
        return sum(map(count_chords_among_words, self.words))

    def chart_of(self, written: list[Written]) -> Chart:
        chords = read_together([each.symbol for each in written])
        for (span, symbol), chord in zip(written, chords, strict=True):
            self.add(span, symbol, chord)
        words = BRACKETS.sub(self._unless_chord, "\n".join(self.words))
        self.capo = find_capo(words)
        self.shift += find_shift(words)
        if self.key and self._transposed_key:
            self.shift += (self._transposed_key.tonic.pitch - self.key.tonic.pitch) % 12
        return self.chart()

    @staticmethod
    def _unless_chord(pair: re.Match[str]) -> str:
        return "" if parse_bracketed(pair[1]) else pair[0]

    def plain_chart(self) -> Chart:
        """For chords over lyrics: the body is read as any plain sheet is."""
        body = list(self.text)
        for start, end in self.hidden:
            body[start:end] = " " * (end - start)
        plain, header = read_by_rules("".join(body)), self.chart_of([])
        # Brackets mark nothing in such a body, so its chords lack none.
        hidden = [each for each in header.ignored if each.why != UNPAIRED]
        return replace(
            plain,
            ignored=tuple(sorted({*hidden, *plain.ignored}, key=lambda it: it.span)),
            capo=header.capo or plain.capo,
            shift=header.shift or plain.shift,
            title=header.title or plain.title,
            key=header.key or plain.key,
        )

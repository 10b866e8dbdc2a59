"""The body of a ChordPro or OnSong file, either of which may use the other's syntax."""

import re

from msgspec.structs import replace

from keyid.reading.formats.draft import UNPAIRED, Draft, span_of, tagged_key
from keyid.reading.found import Chart, Span
from keyid.reading.keys import KeyName
from keyid.reading.layout import Line, Written
from keyid.reading.signs import REPEAT_MARK
from keyid.reading.symbols import parse_bracketed
from keyid.reading.text.reasons import NOTE
from keyid.reading.text.rules import read_by_rules
from keyid.reading.text.sheets import count_chords_among_words, is_chord_line, symbols_on
from keyid.reading.text.sounding import find_capo, find_shift

RECALL = "^"  # ChordPro's sign for a chord of an earlier section.

_TAG = re.compile(
    r"(?i)\s*(title|artist|author|album|(?:original |transposed ?)?key|in|capo|tuning|tempo|time"
    r"|duration|book|number|flow|midi|keywords|topic|copyright|ccli|notes|chords used)"
    r"[ \t]*:\s*(.*)"
)
_FOREIGN_KEY_TAG = re.compile(r"(?i)\s*(?:tom|tono|tonart|tonalit[éà]|tonalidad) ?: *(.*)")
_TAGS_OF_LETTERS = ("flow", "tuning", "chords used")
_FEWEST_IN_A_LIST = 3
_LINE_OF_NOTES = re.compile(r"(?i)[^\[:]{0,30}\b(?:lick|melod\w+|bass ?line)[ \d]*:[^\[]*")
_REHEARSAL_MARK = re.compile(r"\s*\[[A-H]\d?\]")
_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_HALF_BRACKETED = re.compile(r"\[[A-H][^\s\[\]]{0,12}|(?<!\S)[A-H][^\s\[\]]{0,12}\]")
# `[_C]`, `[E/C#m]` and `[B -13]` are each one symbol, though an unknown one.
_ONE_SYMBOL = re.compile(r"[^\s/|\\,.~%-]+|[^\s/]+/[^\s/]+|\S+ +[-+#b]?\d+")
_STYLE = re.compile(r"</?[a-z][^<>]*>")
_HEADING = re.compile(
    r"(?i)\W*+(?:intro|verse|(?:pre|post)?-? ?chorus|bridge|outro|solo|inter|instr|refrain|coda"
    rf"|ending|riff|break|rit|(?:/?(?:ch|tab)|{REPEAT_MARK})\W*$|$)"
)
_LABEL = re.compile(r"\s*(?:[^\W\d][\w -]{1,24}:(?!\|)|\[[^\[\]]*\])")
# OnSong takes a line that opens with a dot or a backtick for chords, whatever else it holds.
_FORCED = re.compile(r"\s*(?:\.(?=\w)|`(?=[^`]*$))")
_STRINGS = ["E", "A", "D", "G", "B", "E"]


class Sheet(Draft):
    """A draft that takes a song line by line.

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
        self.tags: dict[str, str] = {}  # The first value of each.
        self.has_chord_in_place = False  # Not a mere `[A]`, which may head a section.

    def read_line(self, line: str, at: int) -> None:
        if line.lstrip().startswith("#"):
            self.pass_over(line, at, "in a remark")
        elif (tag := _TAG.fullmatch(line)) and self._is_tag(tag[1].lower(), tag[2]):
            self.read_tag(tag[1].lower(), tag[2], span_of(tag, at, 2))
            self.hidden.append((at, at + len(line)))
        elif (tag := _FOREIGN_KEY_TAG.fullmatch(line)) and tagged_key(tag[1]):
            self.read_tag("key", tag[1], span_of(tag, at, 1))
            self.hidden.append((at, at + len(line)))
        elif _LINE_OF_NOTES.fullmatch(line):
            self.hidden.append((at, at + len(line)))
            self.lines.append(Line(at, line))
            for span, note in bare_chords(line, at):
                self.ignore(span, note, NOTE)
        else:
            self._read_body(line, at)

    def _is_tag(self, name: str, value: str) -> bool:
        if name in _TAGS_OF_LETTERS:
            return True
        if count_chords_among_words(value) >= _FEWEST_IN_A_LIST:
            return False
        is_in_header = not (self.marked or self.bare or "[" in value)
        is_key = "key" in name and bool(tagged_key(value))
        return is_in_header or is_key or name == "capo"

    def read_tag(self, name: str, value: str, span: Span) -> None:
        if value:
            self.tags.setdefault(name, value)
        if name == "key":
            self.tag_key(span, value)
        elif name == "capo" and re.fullmatch(r"-[0-9]{1,2}", value):
            self.shift += int(value)
        elif name in ("capo", "tuning"):
            self.words.insert(0, f"{name}: {value}")

    def _read_body(self, line: str, at: int) -> None:
        marked, bare = self.bracketed(line, at), bare_chords(line, at)
        has_chord = any(parse_bracketed(each.symbol) for each in marked)
        is_mark = _REHEARSAL_MARK.match(line) and (bare or _REHEARSAL_MARK.fullmatch(line))
        self.has_chord_in_place |= has_chord and not is_mark
        self.marked += marked
        if line.count("[") != line.count("]"):
            for half in _HALF_BRACKETED.finditer(_BRACKETS.sub(blanked, line)):
                self.ignore(span_of(half, at), half[0], UNPAIRED)
        if bare and (is_mark or not has_chord):
            self.bare += bare
            self.lines.append(Line(at, line, "chords"))
        else:
            self.words += [line.strip()] if line else []
            self.lines.append(Line(at, line))

    def bracketed(self, line: str, at: int) -> list[Written]:
        """What stands between brackets, other than headings and annotations. It may be no chord."""
        written = []
        for pair in _BRACKETS.finditer(line):
            typed = pair[1].strip()
            start = at + pair.start(1) + pair[1].find(typed)
            symbol = self.unescaped(_STYLE.sub("", typed))
            if symbol.startswith("*") or (symbol == "b" and "[/b]" in line):
                continue
            whole = Written((start, start + len(typed)), symbol)
            if symbol == RECALL or parse_bracketed(symbol):
                written.append(whole)
            elif not _HEADING.match(symbol):
                several = [] if _ONE_SYMBOL.fullmatch(typed) else bare_chords(typed, start)
                written += several or [whole]
        return written

    def unescaped(self, text: str) -> str:
        """The text with the format's escapes resolved."""
        return text

    def pass_over(self, line: str, at: int, why: str) -> None:
        """Hides a line that holds no chords of the song, and lists any that it has in brackets."""
        self.hidden.append((at, at + len(line)))
        for span, symbol in self.bracketed(line, at):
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
        """The number of chords that are named among its words."""
        return sum(map(count_chords_among_words, self.words))

    def chart_of(self, played: list[Written]) -> Chart:
        self.symbols = played
        self.title = self.tags.get("title") or self.title
        self.artist = self.tags.get("artist") or self.artist or self.tags.get("subtitle", "")
        words = _BRACKETS.sub(_unless_chord, "\n".join(self.words))
        self.capo = find_capo(words)
        self.shift += find_shift(words)
        transposed = self._key_under("transposedkey", "transposed key", "in")
        if transposed and (key := self._key_under("key")):
            self.shift += (transposed.tonic.pitch - key.tonic.pitch) % 12
        return self.chart()

    def _key_under(self, *names: str) -> KeyName | None:
        return next((tagged_key(self.tags[name]) for name in names if name in self.tags), None)

    def plain_chart(self) -> Chart:
        """The chart of chords over lyrics, whose body is read as any plain sheet is."""
        body = list(self.text)
        for start, end in self.hidden:
            body[start:end] = " " * (end - start)
        plain = read_by_rules("".join(body))
        # Brackets mark nothing in such a body, so its chords lack none.
        self.ignored = [*(it for it in self.ignored if it.why != UNPAIRED), *plain.ignored]
        for (start, end), chord in plain.found:
            self.add((start, end), self.text[start:end], chord)
        chart = self.chart_of([])
        return replace(
            chart,
            key=chart.key if "key" in self.tags else plain.key,
            stated_mode=None if "key" in self.tags else plain.stated_mode,
            is_gathered=plain.is_gathered,
            sheet=chart.sheet if self.bare else plain.sheet,
        )


def bare_chords(line: str, at: int) -> list[Written]:
    """The symbols of a line of chords, which may have a label. Any other line has none."""
    if forced := _FORCED.match(line):
        return symbols_on(line[forced.end() :], at + forced.end())
    label = _LABEL.match(line)
    start = label.end() if label else 0
    rest = line[start:]
    if "[" in rest or "---" in rest or rest.split() == _STRINGS:
        return []
    chords = symbols_on(rest, at + start) if is_chord_line(rest, "letters") else []
    # `Original: F#m` gives a key, whatever its label's language.
    is_tag = label and len(chords) == 1 and label[0][-1] == ":" and not _HEADING.match(label[0])
    return [] if is_tag else chords


def blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _unless_chord(pair: re.Match[str]) -> str:
    return "" if parse_bracketed(pair[1]) else pair[0]

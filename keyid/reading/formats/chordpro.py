"""ChordPro: chords in brackets and grids, among directives. https://www.chordpro.org/chordpro/"""

import re
from collections.abc import Iterator

from keyid.reading.formats import onsong
from keyid.reading.formats.draft import cut, lines, span_of
from keyid.reading.formats.lyrics import RECALL, Written, chord_line
from keyid.reading.formats.sheet import Sheet
from keyid.reading.found import Chart, Span

_KNOWN_DIRECTIVE = re.compile(
    r"""(?ix) \{\ *(?:
        (?:title|subtitle|artist|composer|album|year|key|capo|tempo|time|meta|transpose|comment\w*
          |highlight|define|chord|columns|x_\w+) (?:-\w+!?)? [:\ ]
      | (?:t|st|c|ci|cb)\ *:
      | (?:(?:start|end)_of_\w+|[se]o[cvbtg]|new_song|ns|chorus) (?:-\w+!?)? [:\ }]
    )"""
)
# An argument may hold a `%{substitution}`. A forgotten closing brace is forgiven.
_DIRECTIVE = re.compile(
    r"\{+ *(?P<name>\w*)(?P<selector>-\w+!?)?[:\s]*+(?P<value>(?:[^{}]|\{[^{}]*\})*+)(?:\}+|$)"
)
_NEW_SONG = re.compile(r"(?i)\{ *(?:new_song|ns)\b[^{}]*\}")
_LONG_NAMES = {
    "t": "title",
    **dict.fromkeys(("c", "ci", "cb", "comment_italic", "comment_box", "highlight"), "comment"),
    **{
        f"{edge[0]}o{section[0]}": f"{edge}_of_{section}"
        for edge in ("start", "end")
        for section in ("chorus", "verse", "bridge", "tab", "grid")
    },
}
_WITHOUT_CHORDS = {
    "tab": "in tablature",
    "abc": "in embedded ABC",
    "ly": "in embedded LilyPond",
    "svg": "in an embedded picture",
    "textblock": "in a block of text",
}
_GRID_CELL = re.compile(r"(?:<[^<>]*>|[^\s|~\[\]])+")
_GRID_SIGN = re.compile(r"[.:/%>\d-]+")


def recognises(text: str) -> bool:
    """A directive opens its line, or follows a question that leads up to it."""
    return any(
        text[max(directive.start() - 1, 0) : directive.start()].strip("\ufeff").strip() == ""
        for directive in _KNOWN_DIRECTIVE.finditer(text)
    )


def split(text: str) -> list[str]:
    starts, has_content = [0], False
    for at, line in lines(text):
        if _NEW_SONG.match(line):
            starts += [at] if has_content else []
            has_content = False
            line = _NEW_SONG.sub("", line)
        is_setting = line.startswith("{") and not re.match(r"(?i)\{ *(?:t|title)\b", line)
        has_content |= bool(line) and not line.startswith("#") and not is_setting
    return cut(text, starts if has_content else starts[:-1])


def read(song: str) -> Chart:
    sheet = _ChordProSheet(song)
    for at, line in lines(song):
        sheet.read_line(line, at)
    if onsong.has_own_syntax(song):
        return onsong.chart_of(sheet)
    if sheet.is_plain:
        return sheet.plain_chart()
    for each in sheet.bare:
        sheet.ignore(*each, "outside brackets and grids, where ChordPro has no chords")
    return sheet.chart_of(sheet.marked)


class _ChordProSheet(Sheet):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._section = ""
        self._transpositions: list[int] = []
        self._first_chords: dict[str, list[str]] = {}  # Of the first section of each kind.
        self._chords: list[str] = []  # Of this section.
        self._to_recall: Iterator[str] = iter(())

    def read_line(self, line: str, at: int) -> None:
        if "{" in line and not line.startswith("#"):
            rest = _DIRECTIVE.sub(lambda directive: self._take(directive, line, at), line)
            line, at = rest.strip(), at + len(rest) - len(rest.lstrip())
        if self._section in _WITHOUT_CHORDS:
            self.pass_over(line, at, _WITHOUT_CHORDS[self._section])
        elif self._section == "grid" and not line.startswith("#"):
            self._read_grid(line, at)
        else:
            known = len(self.marked)
            super().read_line(line, at)
            self.marked[known:] = map(self._recalled, self.marked[known:])

    def _recalled(self, written: Written) -> Written:
        """`[^]` is the chord at the same place in the first section of the same kind."""
        recalled = next(self._to_recall, RECALL)
        self._chords.append(written.symbol)
        return written._replace(symbol=recalled) if written.symbol == RECALL else written

    def _take(self, directive: re.Match[str], line: str, at: int) -> str:
        """Acts on a directive and blanks it out. Braces among the lyrics may be something else."""
        if directive[0] != line and not _KNOWN_DIRECTIVE.match(directive[0]):
            return directive[0]
        self.pass_over(directive[0], at + directive.start(), "in a directive")
        name, value = directive["name"].lower(), directive["value"].strip()
        name = _LONG_NAMES.get(name, name)
        if name == "meta" and value:
            name, value = [*re.split(r"[:\s]+", value, maxsplit=1), ""][:2]
        if name.startswith(("start_of_", "end_of_")):
            self._section = name.removeprefix("start_of_") if name[0] == "s" else ""
            self._chords = []
            self._to_recall = iter([*self._first_chords.setdefault(self._section, self._chords)])
        # A selector makes a directive hold for one instrument or singer only.
        elif not directive["selector"] and self._section not in ("abc", "ly", "svg"):
            self._obey(name.lower(), value, span_of(directive, at, "value"))
        return " " * len(directive[0])

    def _obey(self, name: str, value: str, span: Span) -> None:
        if name == "comment":
            self.words.append(value)
        elif name != "transpose":
            self.read_tag(name, value, span)
        elif self.marked or self.bare:
            if value:
                self.ignore(span, value, "transposes only a part of the song")
        elif semitones := re.fullmatch(r"([+-]?[0-9]{1,2})[sfk]?", value):
            self._transpositions.append(int(semitones[1]))
            self.shift += self._transpositions[-1]
        elif self._transpositions:
            self.shift -= self._transpositions.pop()

    def _read_grid(self, line: str, at: int) -> None:
        """Cells lie between the first bar line and the last. `|s` opens a row of strums."""
        first, last = line.find("|"), line.rfind("|")
        if re.match(r"[^|]*\|[|:]*[sS]\b", line):
            return
        for cell in _GRID_CELL.finditer(line, first, last) if first >= 0 else ():
            if not _GRID_SIGN.fullmatch(cell[0]):
                symbol = re.sub(r"<[^<>]*>", "", cell[0]).strip(":")
                self.marked.append(Written(span_of(cell, at), symbol))
                self.has_chord_in_place = True
        self.bare += chord_line(line[last + 1 :], at + last + 1)

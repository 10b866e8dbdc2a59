"""ChordPro: chords in brackets and grids, among directives. https://www.chordpro.org/chordpro/"""

import re
from collections.abc import Iterator

from keyid.reading.formats import onsong
from keyid.reading.formats.draft import cut, span_of, stripped_lines
from keyid.reading.formats.sheet import RECALL, Sheet, bare_chords, blanked
from keyid.reading.found import Chart, Span
from keyid.reading.layout import Line, Written, lines_of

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
_TITLE = re.compile(r"(?i)\{ *(?:t|title|meta[: ]+title)[: ]+([^{}]*)")
_SETTING = re.compile(r"(?i)#|\{(?! *(?:end_of|eo|c(?:omment\w*|[ib]|horus)?\b))[^\[]*$")
# A directive that a backslash may continue on the next line.
_OPEN_DIRECTIVE = re.compile(r"\{(?:[^{}\r\n\\]|\\\r?\n?)*+")
_LONG_NAMES = {
    "t": "title",
    "st": "subtitle",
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
    """`{new_song}` starts a song, and so does another title after chords."""
    starts, title, has_body = [0], "", False
    header = None  # Where the paragraph starts, if it has held only settings so far.
    for at, line in stripped_lines(text):
        if _NEW_SONG.match(line):
            starts += [at] if has_body or title else []
            title, has_body, header = "", False, None
            line = _NEW_SONG.sub("", line).strip()
        if named := _TITLE.match(line):
            if has_body and title not in ("", named[1].strip()):
                starts.append(header or at)
                title, has_body = "", False
            title = title or named[1].strip()
        if not line:
            header = at
        elif not _SETTING.match(line):
            has_body, header = True, None
    return cut(text, starts if has_body or title else starts[:-1])


def read(song: str) -> Chart:
    song = _OPEN_DIRECTIVE.sub(lambda it: re.sub(r"\\[\r\n]+", blanked, it[0]), song)
    sheet = _ChordProSheet(song)
    for at, line, _ in lines_of(song):
        sheet.read_line(line, at)
    if onsong.has_own_syntax(song):
        return onsong.chart_of(sheet)
    if sheet.is_plain:
        return sheet.plain_chart()
    for each in sheet.bare:
        sheet.ignore(*each, "outside brackets and grids, where ChordPro has no chords")
    sheet.unplayed += sheet.bare
    return sheet.chart_of(sheet.marked)


class _ChordProSheet(Sheet):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._section = ""
        self._transpositions: list[int] = []
        self._memory: dict[str, list[str]] = {}  # The first chords under each section's name.
        self._played: list[str] = []  # Of this section.
        self._to_recall: Iterator[str] = iter(())

    def read_line(self, line: str, at: int) -> None:
        is_remark = line.lstrip().startswith("#")
        if "{" in line and not is_remark:
            rest = _DIRECTIVE.sub(lambda directive: self._take(directive, line, at), line)
            if not rest.strip():
                return
            line, at = rest.strip(), at + len(rest) - len(rest.lstrip())
        if self._section in _WITHOUT_CHORDS:
            self.pass_over(line, at, _WITHOUT_CHORDS[self._section])
            self.lines += [Line(at, line)] if self._section in ("tab", "textblock") else []
        elif self._section == "grid" and not is_remark:
            self._read_grid(line, at)
        else:
            known = len(self.marked)
            super().read_line(line, at)
            self.marked[known:] = map(self._recalled, self.marked[known:])

    def unescaped(self, text: str) -> str:
        plain = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
        return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _recalled(self, written: Written) -> Written:
        """`[^]` is the chord at the same place in the first section of the same name."""
        recalled = next(self._to_recall, RECALL)
        self._played.append(written.symbol)
        return written._replace(symbol=recalled) if written.symbol == RECALL else written

    def _take(self, directive: re.Match[str], line: str, at: int) -> str:
        """Acts on a directive and blanks it out. Braces among the lyrics may be something else."""
        if directive[0] != line.strip() and not _KNOWN_DIRECTIVE.match(directive[0]):
            return directive[0]
        self.pass_over(directive[0], at + directive.start(), "in a directive")
        name, value = directive["name"].lower(), self.unescaped(directive["value"].strip())
        name = _LONG_NAMES.get(name, name)
        if name == "meta" and value:
            name, value = [*re.split(r"[:\s]+", value, maxsplit=1), ""][:2]
        if name.startswith("start_of_"):
            self._start_section(name.removeprefix("start_of_"), value, at)
        elif name.startswith("end_of_"):
            self._start_section("", "", at)
        # A selector makes a directive hold for one instrument or singer only.
        elif not directive["selector"] and self._section not in ("abc", "ly", "svg"):
            self._obey(name.lower(), value, span_of(directive, at, "value"))
        return blanked(directive)

    def _start_section(self, kind: str, value: str, at: int) -> None:
        """`cc="name"` or `cc="name:D G D"` says which chords `[^]` recalls in the section."""
        options = dict(re.findall(r"""\b(\w+)=["']([^"']*)""", value))
        name, colon, given = options.get("cc", "").partition(":")
        if not colon and " " in name:
            name, given = "", name
        name = name or kind
        if given:
            self._memory[name] = given.split()
        self._section, self._played = kind, []
        self._to_recall = iter([*self._memory.setdefault(name, self._played)])
        label = options.get("label", "" if options or kind == "grid" else value)
        if label or kind in ("verse", "chorus", "bridge"):
            self.lines.append(Line(at, label or kind.capitalize(), "heading"))

    def _obey(self, name: str, value: str, span: Span) -> None:
        if name == "comment":
            self.words.append(value)
            self.unplayed += bare_chords(value, span[0])
            self.lines.append(Line(span[0], value, "heading"))
        elif name == "chorus":
            self.lines.append(Line(span[0], value or "Chorus", "heading"))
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
        self.lines.append(Line(at, line, "chords"))
        first, last = line.find("|"), line.rfind("|")
        if re.match(r"[^|]*\|[|:]*[sS]\b", line):
            return
        for cell in _GRID_CELL.finditer(line, first, last) if first >= 0 else ():
            if not _GRID_SIGN.fullmatch(cell[0]):
                symbol = re.sub(r"<[^<>]*>", "", cell[0]).strip(":")
                self.marked.append(Written(span_of(cell, at), symbol))
                self.has_chord_in_place = True
        self.bare += bare_chords(line[last + 1 :], at + last + 1)

"""OpenSong: XML around a sheet, whose lines are marked by their first character.

The XML is searched and not parsed, since collections hold bare `&` and `<` and unclosed elements.
http://opensong.org/d/manual/song_file_format_specification
"""

import html
import re

from msgspec.structs import replace

from keyid.limits import LONGEST_QUESTION
from keyid.reading.formats import Malformed
from keyid.reading.formats.draft import Draft, cut
from keyid.reading.formats.sheet import bare_chords, blanked
from keyid.reading.found import Chart, LineKind, Span
from keyid.reading.layout import Line, lines_of
from keyid.reading.text.sheets import symbols_on

_ATTRIBUTES = r"(?:\s[^<>]*+)?"
_PROLOGUE = r"(?:[^<]++|<[?!][^<>]*+>)*+"
_COMMENT = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_SONG = re.compile(rf"<song{_ATTRIBUTES}>")
_LYRICS = re.compile(rf"<lyrics{_ATTRIBUTES}/?>")
_PICTURE = re.compile(rf"<(image|background){_ATTRIBUTES}>[^<]*+</\1>")
_ESCAPE = re.compile(r"&#?\w{1,30};|<!\[CDATA\[|\]\]>")
_CHORDS = re.compile(r"\.|\s+\.(?!\.)")
_HEADING = re.compile(r"\s*[;\[]")  # A comment, or a section's label.
_VERSE_NUMBER = re.compile(r"[1-9](?![\d.,)])")
_PAGE_BREAKS = ("---", "-!!")


def recognises(text: str) -> bool:
    """The root is `<song>`. Other formats have that too, but `<verse>` elements in their lyrics."""
    text = _COMMENT.sub(blanked, text)
    lyrics = _LYRICS.search(text) if re.match(_PROLOGUE + _SONG.pattern, text) else None
    return lyrics is not None and not re.match(r"\s*<\w", text[lyrics.end() :])


def split(text: str) -> list[str]:
    # Only a file is so long, and its background pictures are no part of the song.
    if len(text) > LONGEST_QUESTION:
        text = _PICTURE.sub("", text)
    return cut(text, [song.start() for song in _SONG.finditer(_COMMENT.sub(blanked, text))])


def read(song: str) -> Chart:
    """Chords are written at pitch, so `<capo>`, which only adds shapes in print, is not read."""
    song = _COMMENT.sub(blanked, song)
    draft = Draft()
    draft.title, draft.artist = _field(song, "title")[1], _field(song, "author")[1]
    start, end = _lyrics_in(song)
    lyrics, places = _unescaped(song[start:end])
    _read_lyrics(draft, lyrics, start)
    draft.tag_key(*_field(song, "key"))

    def as_typed(span: Span) -> Span:
        """Where a span stands once the entities of the lyrics take up their room again."""
        if not start <= span[0] <= start + len(lyrics):
            return span
        return start + places[span[0] - start], start + places[span[1] - start]

    chart = draft.chart()
    ignored = [replace(each, span=as_typed(each.span)) for each in chart.ignored]
    return replace(chart, spans=tuple(map(as_typed, chart.spans)), ignored=tuple(ignored))


def _field(song: str, name: str) -> tuple[Span, str]:
    """Where the text of a header element stands, and what it says. It ends at the next tag."""
    field = re.search(rf"<{name}{_ATTRIBUTES}>((?:[^<]++|<(?![/\w]))*+)", song)
    return (field.span(1), _unescaped(field[1])[0].strip()) if field else ((0, 0), "")


def _lyrics_in(song: str) -> Span:
    opening = _LYRICS.search(song)
    if not opening or opening[0].endswith("/>"):
        return len(song), len(song)
    closing = re.compile("</(?:lyrics|song)").search(song, opening.end())
    if not closing:
        line = song.count("\n", 0, opening.start()) + 1
        raise Malformed(line, "the lyrics never end, so the file may be cut short")
    return opening.end(), closing.start()


def _unescaped(typed: str) -> tuple[str, list[int]]:
    """The text without entities, and where each of its characters, and then its end, was typed."""
    text, places, at = "", [], 0
    for escape in _ESCAPE.finditer(typed):
        meant = html.unescape(escape[0]) if escape[0].startswith("&") else ""
        text += typed[at : escape.start()] + meant
        places += [*range(at, escape.start()), *[escape.start()] * len(meant)]
        at = escape.end()
    return text + typed[at:], [*places, *range(at, len(typed) + 1)]


def _read_lyrics(draft: Draft, lyrics: str, start: int) -> None:
    lines = [line for line in lines_of(lyrics) if line.text not in _PAGE_BREAKS]
    has_numbers = any(_VERSE_NUMBER.match(line.text) for line in lines)
    for at, text, _ in lines:
        shown, kind = _without_mark(text, has_numbers)
        # Only the start of the line has changed, so its chords keep their distance from the end.
        at += start + len(text) - len(shown)
        if kind == "chords":
            draft.symbols += symbols_on(shown, at)
        elif unplayed := bare_chords(shown, at):
            draft.unplayed += unplayed
            for chord in unplayed:
                draft.ignore(*chord, "on a line that does not start with a dot")
        else:
            shown = shown.replace("|", " ").rstrip()  # A bar only breaks a line on a slide.
        draft.lines.append(Line(at, shown, kind))


def _without_mark(line: str, has_numbers: bool) -> tuple[str, LineKind]:
    """A line as a player sees it. Verses that share their chords keep their numbers in a margin."""
    if _HEADING.match(line):
        return line.lstrip("; \t"), "heading"
    if _VERSE_NUMBER.match(line):
        return f"{line[0]} {line[1:]}", "words"
    kind: LineKind = "chords" if _CHORDS.match(line) else "words"
    if kind == "chords":
        line = line.replace(".", " ", 1)
    return f" {line}".rstrip() if has_numbers else line.removeprefix(" "), kind

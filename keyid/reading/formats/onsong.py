"""OnSong, and any sheet with its chords in brackets. https://onsongapp.com/docs/features/formats/

The header is a title, an artist and `Name: value` tags. Chords are in brackets or over the lyrics.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice, takewhile

from keyid.limits import LONGEST_QUESTION
from keyid.reading.formats.draft import cut, stripped_lines, tagged_key
from keyid.reading.formats.sheet import Sheet, bare_chords
from keyid.reading.found import Chart
from keyid.reading.layout import Written, lines_of
from keyid.reading.symbols import parse_bracketed
from keyid.reading.text.sheets import count_chords_among_words

_HEADER_TAGS = {"title", "artist", "key", "flow", "tempo", "book"}
_TAG_AT_START = r"(?im)^\W?(?:title|artist|key|flow|tempo|book) *:"
_LABEL = r"(?im)^(?:intro|verse|chorus|bridge|outro)[ \d]*: *$"
_CHORDPRO_SECTION = r"(?i)\{ *(?:start_of|so[cvbg]\b|c(?:omment\w*|[ib])? *:)"
_TITLE = re.compile(r"(?i)title *: *(\S.*)")
_NO_TITLE = re.compile(r"[\[#|]|^\w[\w ]*:|[?:]$")


def recognises(text: str) -> bool:
    text = text[:LONGEST_QUESTION]
    if "[" not in text and not re.search(_TAG_AT_START, text.replace("\r", "\n")):
        return False
    sheet = _sheet(text)
    if sheet.tags.keys() & _HEADER_TAGS:
        # Lyrics alone need a fuller header, or a post with a `Title:` would lose its chords.
        is_lyrics = len(sheet.hidden) > 1 and len(sheet.words) > 2 and not sheet.count_talk()
        return bool(sheet.bare) or _is_bracketed(sheet) or is_lyrics
    return _is_bracketed(sheet) and _count_marked(sheet) > max(len(sheet.bare), 1)


def split(text: str) -> list[str]:
    """A `Title:` that opens a paragraph starts a song, unless it repeats the title before."""
    starts: list[int] = []
    title = above = ""
    for at, line in stripped_lines(text):
        if (tag := _TITLE.match(line)) and not (starts and (above or tag[1] == title)):
            starts.append(at)
            title = tag[1]
        above = line
    return cut(text, starts)


def read(song: str) -> Chart:
    return chart_of(_sheet(song))


def has_own_syntax(song: str) -> bool:
    """Whether a song with ChordPro's directives, which OnSong also allows, is OnSong's.

    It is if OnSong's tags come first, or if its sections have only OnSong's labels.
    """
    song = song.replace("\r", "\n")
    is_labelled = len(re.findall(_LABEL, song)) > 1 and not re.search(_CHORDPRO_SECTION, song)
    return is_labelled or bool(re.search(_TAG_AT_START, song.partition("{")[0]))


def chart_of(sheet: Sheet) -> Chart:
    """The chart as OnSong reads it, where lines of chords count beside chords in brackets."""
    labels = {*_labels(sheet)}
    played = [each for each in sheet.bare if each not in labels]
    for span, letter in labels:
        sheet.hidden.append(span)
        sheet.ignore(span, letter, "labels a section")
    is_talk = sheet.has_chord_in_place and not _is_bracketed(sheet)
    if is_talk or (sheet.is_plain and (played or not sheet.bare)):
        return sheet.plain_chart()
    return sheet.chart_of(sheet.marked + played)


def _sheet(text: str) -> Sheet:
    sheet = Sheet(text)
    byline = _byline(text)
    sheet.title, sheet.artist, *_ = *byline, "", ""
    for number, (at, line, _) in enumerate(lines_of(text)):
        if number < len(byline):
            sheet.hidden.append((at, at + len(line)))
        else:
            sheet.read_line(line, at)
    return sheet


def _byline(text: str) -> list[str]:
    """The title and the artist, if they open the song and a tag or a blank line follows."""
    first = [line for _, line in islice(stripped_lines(text), 3)]
    names = list(takewhile(_may_be_name, first[:2]))
    following = first[len(names)] if len(names) < len(first) else "?"
    return names if not following or re.match(r"\w[\w ]*: *\S", following) else []


def _may_be_name(line: str) -> bool:
    is_music = bare_chords(line, 0) or count_chords_among_words(line) > 1
    is_setting = re.search(r"(?i)capo|cejilla|\btun(?:ed|ing)|step", line)
    return bool(line) and not (_NO_TITLE.search(line) or is_music or is_setting)


def _count_marked(sheet: Sheet) -> int:
    return sum(bool(parse_bracketed(each.symbol)) for each in sheet.marked)


def _is_bracketed(sheet: Sheet) -> bool:
    """A post may put a chord or two in brackets, but it names others among its words."""
    return sheet.has_chord_in_place and _count_marked(sheet) > 2 * sheet.count_talk()


def _labels(sheet: Sheet) -> Iterator[Written]:
    """A letter that is a paragraph by itself names a section, such as the `E` of an empty ending.

    It is a chord under a label. Unless the flow names it, it is also one if it is the song's
    tonic, or if the song's other chords have no brackets either.
    """
    flow = re.search(r"(?im)^\W?flow *:(.*)", sheet.text)
    sections = re.findall(r"\w+", flow[1]) if flow else []
    key = tagged_key(sheet.tags.get("key", ""))
    tonic = str(key.tonic) if key and key.mode == "major" else ""
    bare, is_labelled = set(sheet.bare), False
    is_plain = len(bare) > 1 and sheet.is_plain
    for has_text, group in groupby(stripped_lines(sheet.text), lambda it: bool(it[1])):
        *others, (at, line) = group
        letter = Written((at, at + 1), line.rstrip("'’′"))
        is_chord = others or is_labelled or (line not in sections and (line == tonic or is_plain))
        if letter in bare and not is_chord:
            yield letter
        is_labelled = line.endswith(":") if has_text else is_labelled

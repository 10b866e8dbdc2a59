"""iReal Pro's links, alone or in a page. https://www.irealpro.com/ireal-pro-file-format/

irealbook:// song := title=composer=style=key=n=chart
irealb://    song := title=composer==style=key=transposition=scrambled chart=groove=tempo=repeats
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from keyid.limits import LONGEST_QUESTION
from keyid.reading.formats import Malformed
from keyid.reading.formats.draft import ALTERNATIVE, Draft, chord_on
from keyid.reading.found import Chart
from keyid.theory import Chord, Note

# An encoded link ends at a space. One that was typed out holds spaces, and ends with its line.
_LINK = r"""(?x) (irealb(?:ook)?://)
    ( (?=[^\s"]{0,200}%20) (?:(?!'>|</a>)[^\s"])*+ | (?:(?!'>|</a>)[^\r\n"])*+ )
"""
# A chart without its link opens with a bar line, perhaps a section, and a metre.
_BARE_CHART = r"[\[{|](?:\*\w)?T[1-79][248].*"
_EQUALS = r"(=|%3[Dd])"
_ONE_CHARACTER = r"(?i)%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}|%[0-9a-f]{2}|&(?:[lg]t|amp);|."
_SCRAMBLED = "1r34LbKcu7"
_BLOCK = 50
_MIRRORED = frozenset([*range(5), *range(10, 24), *range(26, 40), *range(45, 50)])
_ABBREVIATIONS = {"XyQ": "   ", "Kcl": "| x", "LZ": " |"}
_TOKEN = r"""(?x)
    <[^<>]*> | \*\w | T\d\d | N\d                    # Text, a section, a metre or an ending.
  | \( (?P<alternative>[^()]+) \)
  | (?P<root>[A-G][b\#]?|W)                          # W stands for the chord before.
    (?P<quality>(?:sus|alt|\(add\d+\)|[-+^\d\#øΔ°a-eg-kmoqt-wyz]|(?<=mi)n)*+)
    (?:\*(?P<custom>[^*|\[\]{}]{1,20})\*)?
    (?:/(?P<bass>[A-G][b\#]?))?
  | n                                                # No chord.
"""
# What follows the last bar line, if it holds a letter that no chart does.
_PROSE = r"(?<=[Z\]}|>])(?=[^Z\]}|<>]*[cekwy?])[^Z\]}|<>]*$"


class _Song(NamedTuple):
    """The fields are still encoded. `end` is where the chart ends in the text."""

    title: str
    composer: str
    key: str
    chart: str
    end: int

    @property
    def link(self) -> str:
        if _is_scrambled(self.chart):
            return f"irealb://{self.title}={self.composer}==={self.key}=={self.chart}"
        return f"irealbook://{self.title}={self.composer}=={self.key}=n={self.chart}"


def recognises(text: str) -> bool:
    if "irealb" not in text:
        return "\n" not in text.strip() and bool(re.search(_BARE_CHART, text))
    return any(len(re.findall(_EQUALS, link[2])) > 2 for link in re.finditer(_LINK, text))


def split(text: str) -> list[str]:
    songs = list(_songs(text))
    links = [song.link for song in songs]
    if links and len(text) > LONGEST_QUESTION:  # Only a file is so long, and its page is no song.
        return links
    return [text[: songs[0].end], *links[1:]] if len(songs) > 1 else [text]


def read(song: str) -> Chart:
    fields = next(_songs(song), None)
    if not fields:
        line = song.count("\n", 0, song.find("irealb")) + 1
        raise Malformed(line, "the iReal Pro link holds no chart; it may have been cut short")
    start = fields.end - len(fields.chart)
    draft = Draft()
    draft.title = re.sub(r"^(.*), (The|An?)$", r"\2 \1", unescape(unquote(fields.title)).strip())
    draft.artist = unescape(unquote(fields.composer))
    draft.tag_key((start, start), unquote(fields.key).strip())
    _read_chart(draft, *_decoded(fields.chart, start))
    return draft.chart()


def _songs(text: str) -> Iterator[_Song]:
    if "irealb" not in text and (chart := re.search(_BARE_CHART, text)):
        yield _Song("", "", "", chart[0], chart.end())
    for link in re.finditer(_LINK, text):
        pieces = re.split(_EQUALS, link[2])
        fields = pieces[::2]
        ends = list(accumulate(map(len, pieces), initial=link.start(2)))[1::2]
        if link[1] == "irealb://":
            for at in range(6, len(fields)):
                if _is_scrambled(fields[at]) or _is_blank_song(fields[at - 6 : at + 1]):
                    yield _Song(
                        fields[at - 6], fields[at - 5], fields[at - 2], fields[at], ends[at]
                    )
        else:
            for at in range(5, len(fields), 6):
                # Some programs put the `n` before the key.
                key = fields[at - 1] if fields[at - 2] == "n" else fields[at - 2]
                yield _Song(fields[at - 5], fields[at - 4], key, fields[at], ends[at])


def _is_scrambled(field: str) -> bool:
    return unquote(field[: 3 * len(_SCRAMBLED)]).startswith(_SCRAMBLED)


def _is_blank_song(fields: list[str]) -> bool:
    title, _, unused, _, key, _, chart = (unquote(field).strip() for field in fields)
    return bool(title and re.fullmatch(r"[A-G][b#]?-?", key)) and not (unused or chart)


def _decoded(chart: str, start: int) -> tuple[str, list[int]]:
    """The plain chart, and where each character would stand in the text if it were unscrambled."""
    units = re.findall(_ONE_CHARACTER, chart)
    places = list(accumulate(map(len, units), initial=start))
    plain = "".join([unescape(unquote(unit))[0] for unit in units])
    if not plain.startswith(_SCRAMBLED):
        return re.sub(_PROSE, "", plain), places
    return _unscrambled(plain.removeprefix(_SCRAMBLED)), places[len(_SCRAMBLED) :]


def _unscrambled(chart: str) -> str:
    """Parts of each block are mirrored, unless at most one character follows it."""
    blocks = []
    for start in range(0, len(chart), _BLOCK):
        block = chart[start : start + _BLOCK]
        if len(chart) - start > _BLOCK + 1:
            block = "".join([block[-1 - at if at in _MIRRORED else at] for at in range(_BLOCK)])
        blocks.append(block)
    plain = "".join(blocks)
    for short, long in _ABBREVIATIONS.items():
        plain = plain.replace(short, long)
    return plain


def _read_chart(draft: Draft, chart: str, places: list[int]) -> None:
    previous = None
    for token in re.finditer(_TOKEN, chart):
        span = places[token.start()], places[token.end()]
        if token["alternative"]:
            draft.ignore(span, token["alternative"], ALTERNATIVE)
        elif token[0] == "n":
            draft.add(span, "N.C.", None)
        elif token["root"] and token[0] != "W":
            chord = _chord(token, previous)
            draft.add(span, token[0], chord)
            previous = chord or previous


def _chord(token: re.Match[str], previous: Chord | None) -> Chord | None:
    if token["root"] != "W":
        suffix = token["quality"] + (token["custom"] or "").replace(" ", "")
        return chord_on(token["root"], suffix, token["bass"])
    if previous and token["bass"]:
        return previous.on(previous.root, Note.named(token["bass"]))
    return None

"""A song as the front ends show it: the verdict on its tag, and its sheet in any key."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from keyid.bench.question import Question, chart_of
from keyid.bench.tags import Standing, verdict
from keyid.display.analysis import Analysis, analysis
from keyid.display.card import analysis_rows, card, labelled
from keyid.display.explained import percent
from keyid.display.sheet import sheet_rows
from keyid.display.styled import Line, Style, one_line
from keyid.engines.answer import Answer, key_named
from keyid.engines.own import OwnEngine
from keyid.reading import KeyName
from keyid.reading.formats.draft import UNPAIRED
from keyid.reading.found import SheetLine, Song
from keyid.reading.symbols import parse_bracketed
from keyid.reading.text.reasons import UNREADABLE
from keyid.theory import Chord, Key
from keyid.theory.key import sounding, usual
from keyid.theory.transposing import moved_key, nashville, transposed
from keyid.wording import some_of

STYLES: dict[Standing, Style] = {
    "agrees": "=",
    "near tie": "~",
    "doubted": "x",
    "untagged": "faint",
}
_MOST_LISTED = 12


def _song(question: Question) -> Song:
    """A saved run keeps only a song's chords."""
    return question.song or Song(question.title, question.text, chart_of(question.text))


# A report needs each answer for the verdict, and later for a sheet if the page has room for it.
@lru_cache(maxsize=1024)
def answer_song(question: Question) -> Answer:
    """Our engine's answer to a song's chords and capo. Its tag is left to the verdict."""
    _, text, chart = _song(question)
    return OwnEngine().answer_chart(text, replace(chart, key=None, stated_mode=None))


def tag_rows(question: Question, width: int) -> list[Line]:
    """Our verdict on a song's tag, with its reasons."""
    it = verdict(question, answer_song(question))
    if it.standing == "untagged":
        return []
    odds = f"{percent(it.tag_chance or 0)} against {percent(it.chance or 0)} for {it.key}"
    said = {"near tie": f"a near tie, at {odds}", "doubted": f"doubted, at {odds}"}
    heading = f"{' or '.join(map(str, question.keys))}: {said.get(it.standing, 'the chords agree')}"
    return labelled("Tag", [heading], width, STYLES[it.standing]) + labelled("", [it.why], width)


def song_card(question: Question, width: int) -> list[Line]:
    """What `keyid --file` prints for a song."""
    return tag_rows(question, width) + card(OwnEngine.traits, answer_song(question), width)


def written_key(question: Question) -> Key:
    """The key of a song's chords as they are written. In a near tie, the tag decides."""
    it = verdict(question, answer_song(question))
    key = key_named((it.tag if it.standing == "near tie" else it.key) or "")
    assert key, "a song with chords has a key"
    return key


def sheet_lines(
    question: Question,
    width: int,
    move: tuple[Key, Key] | None = None,
    *,
    numbers: bool = False,
    numerals: bool = True,
) -> list[Line]:
    """A song's chords over its words, or only the chords if it has no sheet.

    `move` transposes from one key to another, and `numbers` puts Nashville numbers in place of the
    chords. `numerals` stand between the chords and the words.
    """
    answer, chart = answer_song(question), _song(question).chart
    [columns] = analysis(replace(answer, question="")).rows
    if not numerals:
        columns = [column._replace(labels=()) for column in columns]
    gaps = ("",) * (len(columns) + 1)
    sheet = list(chart.sheet) or [SheetLine("chords", gaps, answer.chords)]
    if move or numbers:
        source, target = move or (written_key(question), written_key(question))
        writer = _Writer(source, target.tonic.fifths - source.tonic.fifths, numbers)
        starts = {section.start: key_named(section.key) for section in answer.sections}
        sheet = list(_rewritten(sheet, chart.chords, starts, writer))
        for place, key in starts.items():
            new_key = writer._replace(key=key or source).target
            columns[place] = columns[place]._replace(new_key=str(new_key))
    return analysis_rows(Analysis([answer.key or ""], sheet_rows(sheet, columns), True), width)


class _Writer(NamedTuple):
    """Writes the chords of a `key` as Nashville numbers, or moved by some `fifths`."""

    key: Key
    fifths: int
    numbers: bool

    @property
    def target(self) -> Key:
        return usual(Key(self.key.tonic.shifted(self.fifths), self.key.mode))

    def write(self, chord: Chord) -> str:
        if self.numbers:
            return nashville(chord, self.key)
        return str(transposed(chord, self.key, self.target))


def _rewritten(
    sheet: list[SheetLine], chords: Sequence[Chord], starts: dict[int, Key | None], writer: _Writer
) -> Iterator[SheetLine]:
    """The lines with new symbols. `starts` has the key of each section under its first chord."""
    played = enumerate(chords)
    for line in sheet:
        symbols = []
        for typed in line.symbols:
            place, chord = (-1, parse_bracketed(typed)) if line.kind == "unplayed" else next(played)
            writer = writer._replace(key=starts.get(place) or writer.key)
            symbols.append(writer.write(chord) if chord else typed)
        texts = line.texts[1:]
        if line.kind != "inline":
            texts = tuple(map(_gap_after, texts, line.symbols, symbols))
        yield SheetLine(line.kind, (line.texts[0], *texts), tuple(symbols))


def _gap_after(gap: str, old: str, new: str) -> str:
    """The gap that keeps the next chord in its place when a symbol is replaced."""
    return " " * max(1, len(old + gap) - len(new)) if set(gap) == {" "} else gap


def playing_card(
    question: Question, width: int, source: Key, to: KeyName | None, numbers: bool
) -> list[Line]:
    """What `keyid --to` and `--nashville` print: the key, and the sheet to play from."""
    song = _song(question)
    target = moved_key(source, *to) if to else source
    said = str(target) if target == source else f"{target}, moved from {source}"
    lines = labelled("Key", [said], width, "key")
    if verdict(question, answer_song(question)).standing == "doubted":
        note = f"The file's tag is {question.expected_keys}, which its chords do not bear out."
        lines += labelled("Tag", [note], width, "x")
    if to and to.mode not in (None, source.mode):
        reason = f"The song is in a {source.mode} key, so it goes to the relative of {to}."
        lines += labelled("", [reason], width)
    if question.capo:
        cause = "its tuning or transposition" if song.chart.shift else f"capo {question.capo}"
        lines += labelled("Sounds", [f"{sounding(target, question.capo)}, with {cause}"], width)
    lines += [[], *sheet_lines(question, width, (source, target), numbers=numbers, numerals=False)]
    if unread := _unread(song):
        note = f"{some_of(unread, _MOST_LISTED)}: not read as chords, and so not rewritten"
        lines += [[], *labelled("Reading", [note], width)]
    return lines


def _unread(song: Song) -> list[str]:
    """The mistyped symbols, which stay as they are."""
    texts = dict.fromkeys(it.text for it in song.chart.ignored if it.why in (UNREADABLE, UNPAIRED))
    return [one_line(text, 20) for text in texts]

"""The verdict on a song's key tag, which every front end shows."""

from collections import Counter
from typing import Literal, NamedTuple

from keyid.bench.marks import accepts
from keyid.bench.question import Question, chart_of
from keyid.bench.run import Run
from keyid.bench.runner import Runner
from keyid.engines.answer import Answer, key_named
from keyid.theory import Chord, Key
from keyid.theory.key import sounding
from keyid.theory.scales import scale_pitches
from keyid.wording import in_a_sentence

Standing = Literal["agrees", "near tie", "doubted", "untagged"]
# How many times as often one tonic must be played as another, to be worth a sentence.
_FAR_MORE = 1.5


class Verdict(NamedTuple):
    """How a song's tag stands against an engine's answer.

    It `agrees` if it names the first key, or any that the song passes through. It is a `near tie`
    if it names another of the top keys, and `doubted` if it names none. Keys compare by pitch.
    """

    standing: Standing
    key: str | None  # The engine's first key, for the chords as they are written.
    sounds_in: str | None = None  # That key with the song's capo, if it has one.
    chance: float | None = None  # Of that key, if the engine says.
    tag: str | None = None  # The likeliest of the engine's keys that the tag names.
    tag_chance: float | None = None
    why: str = ""  # Sentences on why the tag is not the first key.


class Doubt(NamedTuple):
    """A song of a run whose tag does not agree, with the fields of its `Verdict`."""

    place: int
    key: str
    sounds_in: str | None
    chance: float | None
    why: str


def verdict(song: Question, answer: Answer) -> Verdict:
    key = key_named(answer.key or "")
    heard = str(sounding(key, song.capo)) if key and song.capo else None
    chances = {it.key: it.probability for it in answer.ranking}
    tag = next((name for name in [*answer.top, *chances] if _is_tagged(song, name)), None)
    chance, tag_chance = chances.get(answer.key or ""), chances.get(tag or "")
    found = Verdict("agrees", answer.key, heard, chance, tag, tag_chance)
    if not (song.keys and answer.key):
        return found._replace(standing="untagged")
    if tag == answer.key:
        return found
    if any(_is_tagged(song, section.key) for section in answer.sections):
        return found._replace(why=f"A part of the song is in it, though most is in {answer.key}.")
    tagged = key_named(tag or str(song.keys[0]))
    chords = (song.song.chart if song.song else chart_of(song.text)).chords
    why = _explain(chords, tagged, key) if tagged and key and chords else ""
    return found._replace(standing="near tie" if tag in answer.top else "doubted", why=why)


def doubts(run: Run, runner: Runner, standing: Standing = "doubted") -> list[Doubt]:
    """The songs whose tags are `doubted`, or those that are a `near tie`, surest first."""
    found = []
    for place, result in enumerate(run.results[runner.name]):
        song = run.questions[place]
        if song.title and song.keys and result.top and not _is_tagged(song, result.top[0]):
            it = verdict(song, runner.answer_to(song))
            if it.standing == standing:
                found.append(Doubt(place, result.top[0], it.sounds_in, it.chance, it.why))
    return sorted(found, key=lambda it: -(it.chance or 0))


def _is_tagged(song: Question, key: str) -> bool:
    """Whether the tag names a key as it is written, as it sounds, or with the capo alone."""
    fret = song.song.chart.capo if song.song else None
    moves = {song.capo, fret or song.capo}
    return any(accepts(song._replace(by_pitch=True, capo=move), key) for move in moves)


def _explain(chords: tuple[Chord, ...], tag: Key, key: Key) -> str:
    """What speaks against the tag: its foreign chords, and then its weaker tonic."""
    sentences = []
    foreign = [it for it in chords if _fits(it, key) and not _fits(it, tag)]
    if len(foreign) > sum(_fits(it, tag) and not _fits(it, key) for it in chords):
        names = [name for name, _ in Counter(map(str, foreign)).most_common()]
        verb = "are" if len(names) > 1 else "is"
        share = f"{len(foreign)} of {len(chords)} chords"
        sentences.append(f"{in_a_sentence(names, 3)} {verb} in {key} but not in {tag} ({share}).")
    ours, theirs = [_is_tonic(it, key) for it in chords], [_is_tonic(it, tag) for it in chords]
    if not any(theirs):
        sentences.append(f"The tonic chord of {tag}, {tag.tonic_triad}, is never played.")
    elif sum(ours) >= _FAR_MORE * sum(theirs):
        counts = f"{sum(ours)} times to {sum(theirs)}"
        sentences.append(f"{key.tonic_triad} is played more than {tag.tonic_triad}, {counts}.")
    if not sentences:
        sentences.append(f"The chord changes are more usual in {key} than in {tag}.")
    if edges := [verb for verb, place in (("opens", 0), ("ends", -1)) if ours[place]]:
        sentences.append(f"The song {' and '.join(edges)} on {key.tonic_triad}.")
    return " ".join(sentences)


def _fits(chord: Chord, key: Key) -> bool:
    """Whether a chord's notes are in the key's scale. A dominant may add the leading tone."""
    scale = scale_pitches(key.tonic.pitch, key.mode)
    leading_tone = (key.tonic.pitch - 1) % 12
    if chord.root.pitch in (key.scale[4].pitch, leading_tone):
        scale |= {leading_tone}
    return chord.pitches <= scale


def _is_tonic(chord: Chord, key: Key) -> bool:
    """Whether a chord is on the tonic, with the key's third or with none."""
    is_open = chord.quality in ("suspended", "power")
    return chord.root.pitch == key.tonic.pitch and (is_open or chord.quality == key.mode)

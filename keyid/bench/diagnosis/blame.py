"""The causes of one wrong answer: for GA by trying patches, for others by its mistakes."""

from functools import lru_cache

from keyid.bench.diagnosis.mistakes import Mistake, mistakes
from keyid.bench.marks import accepts, key_mark, same_chords
from keyid.bench.patches import deciding_patches, smallest_sets
from keyid.bench.question import LONG_QUESTION, Question
from keyid.bench.run import Result
from keyid.bench.runner import Runner, patched
from keyid.engines import OWN, Traits, load_engine
from keyid.engines.answer import key_named
from keyid.engines.engine import GaVersion
from keyid.engines.ga import PATCHES
from keyid.reading import KeyName
from keyid.reading.symbols import parse_symbols
from keyid.theory import Chord, Key
from keyid.theory.scales import scale_pitches

# Causes by name, each with the mistake that shows it.
Blame = dict[str, Mistake]

_WRONG_KEYS = {"relative", "parallel", "other"}
_EXCUSES = {"ambiguous", "tag"}


@lru_cache(maxsize=4096)
def plausible_keys(chords: tuple[str, ...]) -> tuple[KeyName, ...]:
    """The keys that our own engine would offer for these chords."""
    top = Runner(load_engine(OWN)).answer(" ".join(chords)).top
    return tuple(KeyName.of(key) for key in map(key_named, top) if key)


def _is_tonic(chord: Chord, key: Key) -> bool:
    return chord.root.pitch == key.tonic.pitch and key.tonic_triad.tones <= chord.tones


def _holds(key: Key, chords: list[Chord]) -> bool:
    scale = scale_pitches(key.tonic.pitch, key.mode)
    return all(chord.pitches <= scale for chord in chords)


def ends_with_cadence(question: Question) -> bool:
    """Whether the chords end with V and the tonic of an expected key."""
    ending = parse_symbols((question.chords or ())[-2:])
    return len(ending) == 2 and any(
        _is_tonic(ending[0], Key(it.tonic.shifted(1), "major")) and _is_tonic(ending[1], it.key)
        for it in question.accepted
    )


def _is_arguable(question: Question, name: str) -> bool:
    """Whether a musician could hear the chords in this key too."""
    key, chords = key_named(name), parse_symbols(question.chords or ())
    if not key or not chords:
        return False
    if accepts(Question("", plausible_keys(question.chords or ()), by_pitch=True), name):
        return True
    if _holds(key, chords) and not any(_holds(it.key, chords) for it in question.accepted):
        return True
    is_at_an_end = _is_tonic(chords[0], key) or _is_tonic(chords[-1], key)
    return is_at_an_end and not ends_with_cadence(question)


def _cause_of(question: Question, mistake: Mistake) -> str:
    """The name of its cause. A wrong key is excused where the expected one is in dispute."""
    if mistake.stage not in _WRONG_KEYS or len(question.text) > LONG_QUESTION:
        return mistake.stage
    if question.title:
        ours = tuple(map(str, plausible_keys(question.chords or ())))
        if key_mark(question._replace(by_pitch=True), ours) == "x":
            return "tag"
    return "ambiguous" if _is_arguable(question, mistake.actual) else mistake.stage


def _by_mistakes(question: Question, result: Result) -> Blame:
    found: Blame = {}
    for mistake in mistakes(question, result):
        found.setdefault(_cause_of(question, mistake), mistake)
    return found


def _in_reading(version: GaVersion, question: Question) -> tuple[tuple[str, ...], Blame]:
    """The patches that bring the reading as near as it can get, and each one's mistake."""
    readers = [name for name, patch in PATCHES.items() if patch.stage == "extract"]
    reading = question._replace(keys=())
    best = patched(version, *readers).result(reading)

    def reads_as_well(runner: Runner) -> bool:
        return same_chords(runner.answer(question.text).chords, best.chords)

    needed = (
        () if reads_as_well(patched(version)) else smallest_sets(version, reads_as_well, readers)[0]
    )
    left = mistakes(reading, best)
    found: Blame = {}
    for patch in needed:
        without = patched(version, *(it for it in needed if it != patch)).result(reading)
        if new := [it for it in mistakes(reading, without) if it not in left]:
            found[patch] = new[0]
    return needed, found | _by_mistakes(reading, best)


def _in_ranking(version: GaVersion, question: Question) -> Blame:
    """The causes of a wrong key. A tie-break is blamed only where an enharmonic twin wins."""
    result = patched(version).result(question)
    if result.mark == "=":
        return {}
    own = _by_mistakes(question, result)
    # However arguable the key, it is a fault if it comes of losing the repeated chords.
    with_repeats = patched(version, "repeats").answer(question.text).top
    if own.keys() & _EXCUSES and key_mark(question._replace(by_pitch=True), with_repeats) != "=":
        return own

    def is_right(runner: Runner) -> bool:
        return key_mark(question, runner.answer(question.text).top) == "="

    if is_right(patched(version, *PATCHES)):
        needed = smallest_sets(version, is_right, deciding_patches())[0]
    elif key_mark(question, with_repeats) == "=":
        needed = ("repeats",)
    else:
        return own  # Any other set that succeeds where all together fail does so by luck.
    others = [patch for patch in needed if PATCHES[patch].stage != "order"]
    found = dict.fromkeys(others, next(iter(own.values())))
    for name, mistake in _by_mistakes(question, patched(version, *others).result(question)).items():
        found[name if name in ("twin", *_EXCUSES) else "tie"] = mistake
    return found


def blame(question: Question, result: Result, traits: Traits) -> Blame:
    """The causes of a wrong answer, by name; none for any other answer."""
    if not (version := traits.ga) or result.mark not in ("~", "x", "r"):
        return _by_mistakes(question, result)
    needed, found = _in_reading(version, question) if result.mark == "r" else ((), {})
    if any(name not in PATCHES for name in found):
        return found
    return _in_ranking(GaVersion(version.commit, version.patches + needed), question) | found

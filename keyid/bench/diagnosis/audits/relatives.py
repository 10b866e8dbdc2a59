"""The relative key that each of the 30 keys carries, against the textbook's."""

from keyid.bench.diagnosis.audits.audit import Audit, Lapse, wrong_answer
from keyid.bench.diagnosis.example import Example, Gist
from keyid.bench.marks import accepts
from keyid.bench.question import Question, plain_question
from keyid.bench.run import result_of
from keyid.bench.runner import Runner
from keyid.engines.answer import key_named
from keyid.reading import KeyName
from keyid.theory import KEYS, Key

MOST_PROBES = len(KEYS)

_AUDIT = Audit("a relative key is not the textbook's", "keys", "a ranking with relative keys")


def _question(key: Key) -> Question:
    """The key's three minor triads, which every engine reads, put it in the ranking."""
    chords = tuple(str(chord) for chord in key.triads if chord.quality == "minor")
    return Question(plain_question(chords), (KeyName.of(key),), chords)


def _lapse(key: Key, given: str) -> Lapse:
    gist = Gist(str(key), "gets the relative key", given)
    why = "A key and its relative have the same key signature."
    expected, actual = (f"{key} → {it}" for it in (key.relative, given))
    question = _question(key)
    return Lapse(question, {"relatives": Example(question, gist, expected, actual, why)})


def audit_relatives(runner: Runner | None, by_pitch: bool = False) -> Audit:
    if not runner:
        return _AUDIT
    keys = sorted(KEYS, key=str)
    checked, lapses = 0, []
    for key, answer in zip(keys, runner.probe(list(map(_question, keys))), strict=True):
        given = next((it.relative for it in answer.ranking if key_named(it.key) == key), None)
        checked += bool(given or answer.failed)
        if answer.failed:
            result = result_of(_question(key), answer, runner.traits)
            lapses.append(wrong_answer(_question(key), result, runner.traits))
        elif given and not accepts(
            Question("", (KeyName.of(key.relative),), by_pitch=by_pitch), given
        ):
            lapses.append(_lapse(key, given))
    return _AUDIT._replace(checked=checked, failed=len(lapses), lapses=lapses)

"""How fast a hunt is, and how many faults it finds that were planted in our own engine.

Run by itself, this module prints the findings for each fault. Its argument is the seed.
"""

import re
import sys
from random import Random

from msgspec.structs import replace

from keyid.bench.diagnosis.findings import gather
from keyid.bench.hunt import hunt
from keyid.bench.marks import FAILING
from keyid.engines import ENGINES, Answer, load_engine
from keyid.engines.answer import key_named
from keyid.theory import Key
from report.document import words
from report.writeups import Subject, describe
from tests.benchmarks.material import process_seconds
from tests.support import Altered, command, runner

identify = load_engine("keyid").identify
coin = Random(0)


def retyping(pattern, replacement):
    return lambda answer: identify(re.sub(pattern, replacement, answer.question))


def rereading(pattern, replacement):
    """The pattern is looked for in the chords as they were read, with spaces between them."""

    def alter(answer):
        chords = " ".join(answer.chords)
        changed = re.sub(pattern, replacement, chords)
        return answer if changed == chords else identify(changed)

    return alter


def when(is_hit, alter):
    return lambda answer: alter(answer) if answer.key and is_hit(answer) else answer


def asked(pattern):
    return lambda answer: re.search(pattern, answer.question)


def played(pattern):
    return lambda answer: re.search(pattern, " ".join(answer.chords))


def analysed(pattern):
    return lambda answer: re.search(pattern, " ".join(answer.numerals))


def naming(other):
    def alter(answer):
        return replace(answer, top=(str(other(key_named(answer.key))),), partial=(), ranking=())

    return alter


relative = naming(lambda key: key.relative)
dominant = naming(lambda key: Key(key.tonic.shifted(-1 if key.signature > 0 else 1), key.mode))
major = naming(lambda key: Key(key.tonic, "major"))


def crash(answer):
    return Answer(answer.question, "mine", error="It crashed.", failed=True)


def refusal(answer):
    return Answer(answer.question, "mine", error="Too hard.", lists_chords=False)


FAULTS = {
    # In reading.
    "sus2 is read as sus4": retyping("sus2", "sus4"),
    "M9 and M13 are read as minor": retyping(r"(?<=[A-G#b♯♭])M(9|13)", r"m\1"),
    "a chord before a question mark is lost": retyping(r"\b[A-G][\w#/]*\?", "?"),
    "a chord before an ellipsis is lost": retyping(r"(?<![\w/])[A-G][\w#♯♭/]*(?=\.\.\.|…)", ""),
    "♭ is ignored": retyping("♭", ""),
    "a sharp bass loses its sharp": rereading(r"(/[A-G])#", r"\1"),
    "Sol is read as Si": retyping(r"\bSol", "Si"),
    "the word Am is a chord": when(asked(r"\bAm I\b"), rereading("^", "Am ")),
    "commas reverse the list": when(
        asked(r"[A-G]m?, [A-G]"), lambda it: identify(" ".join(reversed(it.chords)))
    ),
    # In naming the key.
    "a plagal ending gives the relative": when(analysed(r"\bIV I$"), relative),
    "a diminished chord gives another key": when(played("dim"), dominant),
    "a minor key with V7 is called major": when(analysed(r"\bV7 i$"), major),
    "a slash chord leaves no key": when(played("/[A-G]"), lambda it: replace(it, top=())),
    # Crashes and unsteadiness.
    "a tab crashes it": when(asked("\t"), crash),
    "an emoji crashes it": when(asked("🎸"), crash),
    "power chords alone crash it": when(played(r"^(\w[#b]?5 ?)+$"), crash),
    "an augmented chord is refused": when(played("aug"), refusal),
    "one answer in ten loses a chord": when(lambda _: coin.random() < 0.1, rereading(r"^\S+ ", "")),
    "one call in thirty crashes": when(lambda _: coin.random() < 1 / 30, crash),
    # Those that need two things at once.
    "add9 on a flat root loses the flat": retyping(r"([A-G])b(add9)", r"\1\2"),
    "a bass before a bracket is lost": retyping(r"/[A-G][#b♯♭]?(?=[])])", ""),
    "a seventh before a comma is lost": retyping(r"(?<=[A-G#bm])7,", ","),
    "m7 over a bass crashes it": when(played(r"m7/[A-G]"), crash),
    # In rare keys and long questions.
    "Eb minor is called Gb major": when(lambda it: it.key == "Eb minor", relative),
    "Cb and Fb crash it": when(played(r"\b[CF]b"), crash),
    "only 256 characters are read": lambda it: identify(it.question[:256]),
    "only 16 chords are read": rereading(r"^((?:\S+ ){16}).*", r"\1"),
}


def findings_for(fault, budget=2000, seed=0, **traits):
    """The findings of a hunt, without those that our engine has earned by itself."""
    coin.seed(0)
    own = runner("keyid")
    failures = hunt([runner(Altered(fault, **traits))], budget, seed).diagnoses["mine"].failures
    return gather(it for it in failures if own.result(it.question).mark not in FAILING)


def title_of(finding):
    return words(describe(finding, Subject("mine", Altered().traits, None)).title)


def measure(folder):
    for engine in ENGINES:
        hunting = command("keyid-report"), "--hunt", "2000", "-e", engine, "-o", "hunted"
        taken = process_seconds(*hunting, repeats=1, cwd=folder)
        yield f"A hunt of {engine}, 2,000 questions", f"{taken:.1f} s", "5 s", taken < 5
    once = sum(len(findings_for(fault)) == 1 for fault in FAULTS.values())
    measured = f"{once} of {len(FAULTS)}"
    yield "Planted faults that give one finding", measured, "5 in 6", once >= len(FAULTS) * 5 / 6


if __name__ == "__main__":
    for name, fault in FAULTS.items():
        found = findings_for(fault, seed=int(sys.argv[1]) if sys.argv[1:] else 0)
        print(name, *map(title_of, found), sep="\n  ", flush=True)

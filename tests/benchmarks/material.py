"""Distinct questions to time, and ways to time them."""

import subprocess
from random import Random
from time import perf_counter

from keyid.bench.files import load
from keyid.reading.templates import fill
from keyid.theory import KEYS

_NUMERALS = {
    "major": "I I IV V vi ii iii V7 Imaj7 ii7 bVII iv V7/V I/3 Vsus4",
    "minor": "i i iv V VI III VII v V7 iiø7 i7 iv7 bII IV",
}


def made_up(count, lengths, sentence):
    """Question to key, seeded."""
    random, questions = Random(0), {}
    while len(questions) < count:
        key = random.choice(KEYS)
        numerals = _NUMERALS[key.mode].split()
        chosen = [numerals[0], *random.choices(numerals, k=random.choice(lengths) - 1)]
        questions[fill(sentence.format("{" + " ".join(chosen) + "}"), key)[0]] = key
    return questions


def sections(corpora):
    files = sorted(corpora.glob("*-sections.tsv"))
    if not files:
        return list(made_up(5000, range(4, 20), "{}")), "made-up sections (no corpora found)"
    questions = list(dict.fromkeys(it.text for file in files for it in load(str(file)).questions))
    Random(0).shuffle(questions)
    return questions, "sections of the corpora"


def write_large_file(folder):
    questions = made_up(100_000, range(3, 9), "What key is {} in?")
    path = folder / "large.txt"
    path.write_text("".join(f"{text} :: {key}\n" for text, key in questions.items()))
    return path


def seconds(action):
    start = perf_counter()
    action()
    return perf_counter() - start


def process_seconds(*arguments, repeats=5, **options):
    """The best of several runs."""
    options |= {"check": True, "stdout": subprocess.DEVNULL}
    return min(seconds(lambda: subprocess.run(arguments, **options)) for _ in range(repeats))

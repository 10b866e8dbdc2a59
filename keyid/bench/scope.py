"""What an engine must be able to read in order to answer a question, by the names of `skip`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from keyid.bench.question import Question
from keyid.engines.engine import Skip, Traits
from keyid.reading import read

# Stands for a chord, so that the text around the chords can be looked at by itself.
_CHORD = "\0"
_PLAIN_QUESTION = re.compile(r"What key is (.+) in\?")
_WORD = re.compile(r"[^\W\d_]{2,}|\b[^\W\d_x]\b")
_LABEL = re.compile(r"^(?:\[[\w ]+\]|\w+(?: \d+)?:|\{.*\}$)")
_IN_LYRICS = re.compile(rf"\[{_CHORD}\][^\W\d]")
_PUNCTUATION = re.compile(
    rf"[^\s{_CHORD}]{_CHORD}|{_CHORD}\S"  # against a chord
    rf"|{_CHORD} +[^\w\s{_CHORD}]|[^\w\s{_CHORD}.,:?!] +{_CHORD}"  # beside one
    r"|\b[x×] ?\d|\d ?[x×]\b"  # a repeat mark
)

_SYLLABLE = r"(?i:d[oó]|r[eé]|mi|f[aá](?!dd|ug|lt)|sol|l[aá]|si)"
_GERMAN = r"[Hh]|[A-Ga-g]is|[CDGcdg]es|[AEae]s(?!us)"
_ROOT = re.compile(rf"(?:(?P<solfege>{_SYLLABLE})|(?P<german>{_GERMAN})|.)[b#]?")
_SIGN = r"[-−–+]"
_SHORT = r"(?:o|h|mi|ma|MI|MA)"
_NAME = r"(?i:flat|sharp|major|minor|dur|moll)"
# Each is looked for in what follows the root.
_NOTATIONS: dict[Skip, str] = {
    "slash": r"/ ?(?!b\d)[^\W\d]|on[A-G]",
    "brackets": r"[(\[]",
    "jazz": rf"(?<!\d){_SIGN}(?!{_NAME})|{_SIGN}\d|[Δ∆△^øØ°]|(?<![a-z]){_SHORT}(?![a-zJN])",
    "brazilian": r"\dM|\d[-+](?!\d)|º|(?<=[79M])/[b#]?\d",
    "words": r"(?i)\w \w|^ |flat|sharp|major|minor|diminished|augmented",
    "german": r"(?i)dur|moll|/(?:h|[a-g]is|[cdg]es|[ae]s)$",
    "harte": r":",
}


def is_in_scope(question: Question, traits: Traits) -> bool:
    """Whether an engine claims to read a question. A parser also takes any one word."""
    if question.symbol:
        return traits.parses_symbols and set(traits.skip).isdisjoint(question.symbol.notation)
    if traits.takes == "symbol":
        return len(question.text.split()) == 1
    return not traits.skip or needs(question.text).isdisjoint(traits.skip)


@lru_cache(maxsize=4096)
def needs(text: str) -> frozenset[Skip]:
    """The kinds of wording, layout and notation that a question uses."""
    used: set[Skip] = set() if text.isascii() else {"unicode"}
    around = text
    for start, stop in sorted(set(read(text).spans), reverse=True):
        used.update(notations(text[start:stop]))
        around = around[:start] + _CHORD + around[stop:]
    return frozenset(used.union(_layout(around.strip())))


def notations(symbol: str) -> Iterator[Skip]:
    """The notations that one chord symbol uses."""
    root = _ROOT.match(symbol)
    assert root
    if root["solfege"]:
        yield "solfege"
    if root["german"]:
        yield "german"
    if not symbol.isascii():
        yield "unicode"
    if symbol[0].islower():
        yield "lowercase"
    for name, pattern in _NOTATIONS.items():
        if re.search(pattern, symbol[root.end() :]):
            yield name


def _layout(around: str) -> Iterator[Skip]:
    """What the text around the chords is made of."""
    if plain := _PLAIN_QUESTION.fullmatch(around):
        around = plain[1]
    lines = [line.strip() for line in around.splitlines()]
    if len(lines) > 1:
        yield "sheets"
    for line in lines:
        body = _LABEL.sub("", line).strip()
        if body != line or _IN_LYRICS.search(line):
            yield "sheets"
        is_lyric = len(lines) > 1 and _CHORD not in line and "?" not in line
        if is_lyric or _IN_LYRICS.search(line):
            continue
        if _WORD.search(body):
            yield "prose"
        if _CHORD in body and _PUNCTUATION.search(line):
            yield "punctuation"

"""What can be said of a question or of one of its chords. A trigger is made of these."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from keyid.theory import Note

# Of one chord as it is typed or as a degree of the key, or of the whole in the same two ways.
Scope = Literal["chord", "degree", "question", "harmony"]
_FAR_FETCHED = (
    "whose symbol", "of more than", "past column", "that precedes", "that comes", "there is",
    "that follows", "every chord", "the wording", "more than", "the list has an",
    "the question has more",
)  # fmt: skip


@dataclass(frozen=True, eq=False, slots=True)
class Clue:
    """`topic` has a gap for `what`. Both are safe in Markdown.

    A clue to one chord follows the words "a chord", and any other follows "when".
    """

    topic: str
    what: str
    scope: Scope

    @property
    def is_far_fetched(self) -> bool:
        """Whether it more often fits by chance than names a cause."""
        return self.topic.startswith(_FAR_FETCHED)


# Equal clues are one object, since thousands of questions hold the same few.
clue = cache(Clue)

COUNTS = (*range(2, 17), 18, 20, 24, 25, 28, 30, 32, 36, 40, 48, 50, 60, 64, 80, 100, 128)
SIZES = (
    40, 50, 64, 72, 80, 100, 120, 128, 140, 150, 160, 180, 200, 240, 250, 256, 280, 300,
    350, 400, 500, 512, 600, 700, 800, 1000, 1200, 1500, 2000, 2500, 3000, 4000,
)  # fmt: skip
LINES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20)
_CHARACTERS = {
    " ": "a space", "\t": "a tab", "\n": "a line break", "\r": "a carriage return",
    "-": "a hyphen", "/": "a slash", "|": "a bar line", "`": "a backtick", "_": "an underscore",
    '"': "a double quote", "#": "a hash sign", "@": "an at sign", "^": "a caret",
    "(": "an opening round bracket", ")": "a closing round bracket", "\ufeff": "a byte-order mark",
    "[": "an opening square bracket", "]": "a closing square bracket",
    "«": "an opening guillemet", "»": "a closing guillemet",
}  # fmt: skip
_CLASSES = {
    "a Windows line break": r"\r\n",
    "a blank line": r"\n\r?\n",
    "an indented line": r"\n[ \t]",
    "a space at the end of a line": r" \r?\n",
    "two spaces in a row": "  ",
    "three spaces in a row": "   ",
    "a double bar line": r"\|\|",
    "a repeat sign": r"\|:|:\|",
    "a repeat count": r"\(?(?<!\w)(?:[x×]\d|\dx\b)",
    "double asterisks": r"\*\*",
    "a code fence": "```",
    "“N.C.”": r"N\.C\.",
    "an HTML tag": r"</?br?>",
    "an ellipsis": r"\.\.\.|…",
    "a typed arrow": "[-=]+>",
    "an arrow": "[-=]+>|[→⇒]",
    "an emoji": "[\U0001f300-\U0001faff]",
    "a dash outside ASCII": "[–—]",
    "a dash": "[-–—]",
    "a curly quote": "[“”„‘’]",
    "a quote": "[\"'“”„‘’«»]",
    "an opening bracket": r"[(\[]",
    "a closing bracket": r"[])]",
    "a bracket": r"[][(){}]",
    "a space outside ASCII": r"[^\S\x00-\x7f]",
    "white space other than a space": r"[^\S ]",
    "a mark that ends a sentence": "[.?!]",
    "a digit": r"\d",
    "a letter outside ASCII": r"[^\W\x00-\x7f]",
    "a character outside ASCII": r"[^\x00-\x7f]",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _CLASSES.items()}
_ENDINGS = {name: re.compile(rf"(?:{pattern})\Z") for name, pattern in _CLASSES.items()}
# Marks in a row, of those that Markdown shows as they are.
_RUN = r"[-.?!,;:=>/]{2,}"
_PAIR = r"([^\w\s])\s*(?=([^\w\s]))"
WORD = re.compile(r"[^\W_]+(?:['/][^\W_]+)*")


def quoted(text: str) -> str:
    """GitHub would take `(#9)` for a link to an issue."""
    return "“{}”".format(re.sub(r"(?<!\w)#", "♯", text))


def about(topic: str, whats: Iterable[str], scope: Scope) -> tuple[Clue, ...]:
    return tuple([clue(topic, what, scope) for what in whats if what])


@lru_cache(maxsize=8192)
def passed(topic: str, steps: Sequence[int], number: int, scope: Scope) -> tuple[Clue, ...]:
    return about(topic, (f"{step:,}" for step in reversed(steps) if number > step), scope)


def true_of(facts: Mapping[str, object]) -> Iterator[str]:
    return filter(facts.get, facts)


@cache
def _character(character: str) -> str:
    name = unicodedata.name(character, "").lower()
    return _CHARACTERS.get(character) or f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


@cache
def _word(word: str) -> str:
    """Its case counts only where it could be a chord."""
    if len(word) == 1 and word.isalpha():
        return f"the article {quoted(word)}" * (word in "Aa")
    if not word.isalpha():
        return quoted(word)
    return f"the word {quoted(word if re.fullmatch('[A-G][mb]', word) else word.lower())}"


@lru_cache(maxsize=4096)
def contents(text: str) -> list[str]:
    """Its marks, their classes and its words."""
    characters = dict.fromkeys(re.findall(r"[^\w ]|_", text))
    classes = (name for name, pattern in _PATTERNS.items() if pattern.search(text))
    runs = map(quoted, re.findall(_RUN, text))
    pairs = (" followed by ".join(map(_character, it)) for it in re.findall(_PAIR, text))
    return [*map(_character, characters), *classes, *runs, *pairs, *map(_word, WORD.findall(text))]


def start_of(text: str) -> list[str]:
    classes = (name for name, pattern in _PATTERNS.items() if pattern.match(text))
    runs = re.findall(f"^{_RUN}", text)
    return [*map(_character, re.findall(r"^[\W_]", text)), *classes, *map(quoted, runs)]


def end_of(text: str) -> list[str]:
    classes = (name for name, pattern in _ENDINGS.items() if pattern.search(text))
    runs = re.findall(rf"{_RUN}\Z", text)
    return [*map(_character, re.findall(r"[\W_]\Z", text)), *classes, *map(quoted, runs)]


def of_note(note: Note, role: str) -> Iterator[str]:
    yield f"the {role} {note}"
    if str(note) in ("Cb", "Fb", "E#", "B#"):
        yield f"the {role} Cb, Fb, E# or B#"
    if abs(note.sharps) > 1:
        yield f"a {role} with a double sharp or flat"
    if note.sharps:
        yield f"a {'sharp' if note.sharps > 0 else 'flat'} {role}"
        yield f"a {role} with a sharp or flat"
    else:
        yield f"a natural {role}"
    yield f"a {role} with the letter {note.letter}"

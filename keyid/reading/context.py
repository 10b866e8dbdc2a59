"""What the text as a whole, and the words just before a token, say about it."""

from typing import NamedTuple

from keyid.reading import lexicon
from keyid.reading.tokens import Line, Token

_FILLERS = lexicon.BE | lexicon.OF | lexicon.HEDGES | lexicon.DETERMINERS | {"to", "as", "like"}
_MOST_FILLERS = 4
_VERB_ENDINGS = ("ing", "ed", "ly", "ndo", "mente")


class Context(NamedTuple):
    words: frozenset[str]
    is_caseless: bool  # In capitals, or with a capital to every word.
    is_shouted: bool

    @classmethod
    def of(cls, lines: list[Line]) -> "Context":
        words = [t.word.text for line in lines for t in line if t.word.shape == "word"]
        long_words = [text for text in words if len(text) > 1 and text.isalpha()]
        capitals = sum(text[0].isupper() for text in long_words)
        return cls(
            frozenset(token.folded for line in lines for token in line if not token.chord),
            is_caseless=capitals > 2 and capitals >= 0.8 * len(long_words),
            is_shouted=capitals > 0 and all(map(str.isupper, long_words)),
        )

    def mentions(self, table: frozenset[str]) -> bool:
        return not self.words.isdisjoint(table)

    def speaks(self, language: frozenset[str]) -> bool:
        return len(self.words & language) > len(self.words & lexicon.ENGLISH)


def head(token: Token) -> Token:
    """The word that introduces a token: `key` in "the key is probably G"."""
    token = token.before
    for _ in range(_MOST_FILLERS):
        if token.folded not in _FILLERS or token.chord or token.gap == "pause":
            break
        token = token.before
    return token


def words_before(token: Token, count: int) -> set[str]:
    """The last few words of the sentence before a token."""
    words = set()
    for _ in range(count):
        token = token.before
        words.add(token.folded)
    return words


def is_noun(token: Token) -> bool:
    """Whether a word could be a noun, or an adjective before one."""
    folded = token.folded
    if token.chord or token.word.shape != "word" or not folded[:1].isalpha():
        return False
    return folded not in lexicon.GRAMMAR and not folded.endswith(_VERB_ENDINGS)

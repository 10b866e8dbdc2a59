"""What a text as a whole says about its words."""

from typing import NamedTuple

from keyid.reading.text import lexicon
from keyid.reading.text.tokens import Line

_FEWEST_TITLE_WORDS = 3


class Context(NamedTuple):
    words: frozenset[str]  # All but the candidates for chords, folded.
    language: str | None
    is_shouted: bool  # Typed in capitals.
    is_caseless: bool  # Shouted, or with a capital to nearly every word.

    @classmethod
    def of(cls, lines: list[Line]) -> "Context":
        plain = [token.word for line in lines for token in line if token.word.shape == "word"]
        words = frozenset([word.folded for word in plain])
        votes, language = max(
            (len(words & clues), name) for name, clues in lexicon.LANGUAGES.items()
        )
        typed = [word.text for word in plain if len(word.text) > 1 and word.text[0].isalpha()]
        capitals = len([text for text in typed if text[0].isupper()])
        is_shouted = capitals > 0 and "".join(typed).isupper()
        is_title = capitals >= max(_FEWEST_TITLE_WORDS, 0.8 * len(typed))
        return cls(words, language if votes else None, is_shouted, is_shouted or is_title)

    def mentions(self, table: frozenset[str]) -> bool:
        return not self.words.isdisjoint(table)

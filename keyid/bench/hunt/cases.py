"""A question whose answer is known by construction, and the clues that it holds."""

from functools import cached_property

from keyid.bench.hunt.certainty import certain_key
from keyid.bench.hunt.chord_clues import of_chords
from keyid.bench.hunt.clashes import clashes
from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.playing import Played, play
from keyid.bench.hunt.question_clues import of_question
from keyid.bench.hunt.recipes import Recipe
from keyid.bench.hunt.writing import write
from keyid.bench.question import Question
from keyid.reading import KeyName


class Case:
    def __init__(self, recipe: Recipe, chords: list[Played]) -> None:
        self.recipe, self._chords = recipe, chords
        text, self._spans = write(recipe, chords)
        key = certain_key(recipe, chords)
        symbols = tuple(str(it.chord) for it in chords)
        self.question = Question(text, (KeyName.of(key),) if key else (), symbols)

    @property
    def everywhere(self) -> int:
        return (1 << len(self._chords)) - 1

    @cached_property
    def clues(self) -> dict[Clue, int]:
        """Each with the chords that it holds for, as the bits of a number."""
        text, chords, spans = self.question.text, self._chords, self._spans
        whole = of_question(self.recipe, text, chords, spans)
        return of_chords(text, chords, spans) | dict.fromkeys(whole, self.everywhere)


def case_of(recipe: Recipe) -> Case | None:
    """None if its choices do not go together."""
    chords = play(recipe)
    return None if clashes(recipe, chords) else Case(recipe, chords)

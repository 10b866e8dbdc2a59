"""Recipes close to one that fails, which show what its failure depends on."""

import re
from collections.abc import Collection, Iterator, Sequence
from random import Random

from keyid.bench.hunt import prose
from keyid.bench.hunt.clues import WORD
from keyid.bench.hunt.music import DIATONIC, KINDS
from keyid.bench.hunt.playing import numerals_of
from keyid.bench.hunt.recipes import ADDITIONS, PLAIN, SENTENCES, SETTING, Choice, Recipe
from keyid.theory import MODES

# Without its other words, a sentence that has one of these might hold a chord.
_NOTE_LIKE = re.compile(r"\b(?:[A-G][#bm]?|am?|Do|major|minor)\b")
_BY_OTHER_MEANS = 0.2
_KINDRED = (
    {*KINDS},
    {"vamp", "rounds"},
    {*ADDITIONS},
    {"around_chords", "around_some", "around_list"},
    {"frame", "stop"},
    {"opening", "closing"},
    {"separator", "midway"},
)


def with_other_options(
    recipe: Recipe, choice: str, options: Sequence[object], random: Random
) -> Iterator[Recipe]:
    """The commonest few come first, and then the rest in any order."""
    common, rest = options[:4], options[4:]
    for option in (*common, *random.sample(rest, len(rest))):
        if option != getattr(recipe, choice):
            yield recipe.changed(choice, option)


def with_a_word_less(recipe: Recipe) -> Iterator[Recipe]:
    """From each sentence that the failure needs."""
    for choice in (it for it in SENTENCES if it in recipe.unusual):
        text = getattr(recipe, choice)
        if not _NOTE_LIKE.search(text) and not prose.FRAMES.get(text, "").endswith(" words"):
            for word in WORD.finditer(text):
                yield recipe.changed(
                    choice, text[: word.start()] + text[word.end() :].removeprefix(" ")
                )


def with_another_chord(recipe: Recipe, random: Random) -> Recipe:
    """With a chord of its progression left out, replaced or put in."""
    numerals = numerals_of(recipe)
    at = random.randrange(len(numerals) + 1)
    lost, gained = random.choice(((1, 0), (1, 1), (0, 1)) if len(numerals) > 3 else ((0, 1),))
    numerals[at : at + lost] = random.sample(DIATONIC[recipe.mode][:7], gained)
    halves = PLAIN.progression.split(" | ")
    halves[MODES.index(recipe.mode)] = " ".join(numerals)
    return recipe.without(*ADDITIONS).changed("progression", " | ".join(halves))


def mutant(
    recipe: Recipe, core: Collection[str], choices: dict[str, Choice], random: Random
) -> Recipe:
    """With a change or two, half of them in the choices that are known to matter."""
    akin = {it for kin in _KINDRED if not kin.isdisjoint(core) for it in kin}
    telling = [it for it in choices if it in core] * 2 + [
        it for it in choices if it in (*akin, *SETTING, *KINDS)
    ]
    changed = [random.choice(random.choice((telling, [*choices]))) for _ in range(2)]
    if akin and random.random() < _BY_OTHER_MEANS:
        # To part two clues that one option brings together, such as a pair of brackets.
        kin = random.choice([it for it in _KINDRED if it <= akin])
        recipe = recipe.without(*kin)
        changed = ["place", *(it for it in random.sample(sorted(kin), 1) if it in choices)]
    for choice in changed[-random.choice((1, 2, 2)) :]:
        options = choices[choice].options
        recipe = recipe.changed(
            choice, options[0] if random.random() < 0.15 else random.choice(options)
        )
    return recipe

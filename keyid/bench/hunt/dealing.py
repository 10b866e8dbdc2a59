"""Deals recipes so that every option soon meets every sort of chord."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, combinations, cycle, islice, product
from random import Random
from typing import Any

from keyid.bench.hunt import music
from keyid.bench.hunt.certainty import certain_key, is_firm
from keyid.bench.hunt.playing import play
from keyid.bench.hunt.recipes import ADDITIONS, PLAIN, SETTING, Choice, Recipe

_COLOURS = (*music.KINDS, "bass", "ornament")
_HARMONY = {*SETTING, *ADDITIONS}
# One oddity can mask another, so the questions take turns. Each turn scales the shares of the
# colours and of the typing, and says whether colours must give way until the key is certain.
_TURNS = (
    (1.9, 0.6, False), (0, 1.1, True), (1, 0.9, True), (1.5, 1, False), (0.2, 1.3, True),
    (0.8, 0.6, True),
)  # fmt: skip
_WITH_A_HABIT, _WITH_A_SEVENTH = 0.3, 0.3
# How much more often than a rare option the commonest comes up.
_COMMONEST = 7
_MIXED_FOR_EACH_ALONE = 9
# What each key should meet, in the turn that is bold in its chords and needs a key.
_USUAL = {
    "progression": (
        "I IV vii° iii vi ii V I | i iv VII III VI ii° V i", "I ii iii IV V I | i iv v i",
        "I iii biii° ii V I | i VI iv ii° V i", "I vi iii IV V I | i VI III VII i",
        "I IV #iv° V I | i iv #iv° V i", "I ii V I | i ii° V i", "I IV ii V I | i VII iv V i",
        "I IV V/V V I | i VI V/V V i",
    ),
    "major": ("", "", "maj7", "add9", "6", "maj9", "sus2"),
    "minor": ("m", "m", "m7", "m7", "m9", "m6", "m11"),
    "dominant": ("7", "9", "sus4", "7sus4", "13", "7b9", "aug"),
    "diminished": ("dim", "dim7", "m7b5"),
}  # fmt: skip
_USUAL_SUFFIXES = {it for kind in music.KINDS for it in _USUAL[kind]}
# A feature counts for so many pairs of them, and a common key for so many of the rarest.
_ALONE, _COMMON = 4, 3
_ON_AM = PLAIN._replace(mode="minor", progression="I IV V I | i iv V i")
_ON_A = _ON_AM._replace(mode="major", signature=3)


def _kinds(suffixes: str) -> dict[str, Any]:
    return dict(zip(music.KINDS, suffixes.split(" "), strict=True))


_TRIADS = _kinds(" m  dim") | {"bass": "", "ornament": PLAIN.ornament}
# Options that people use together, and that chance would seldom bring together.
_HABITS: list[dict[str, Any]] = [
    *[_kinds("maj7 m7 7 m7b5")] * 5,
    *[_kinds(" m 7 dim")] * 4,
    _kinds("5 5 5 5") | {"ornament": PLAIN.ornament},
    _kinds("maj9 m9 9 m7b5"),
    _kinds("Δ7 -7 7 ø7"),
    _kinds("sus2 sus2 sus4 dim"),
    _kinds("add9 madd9 add9 dim"),
    _kinds("6 m6 6 dim7"),
    _kinds("7 m7 7 dim7"),
    {"dominant": "sus4", "major": "", "minor": "m"},
    {"ornament": "sus4 * | sus4 *", "place": "last but one"},
    {"ornament": "6 | m6", "place": "last"},
    {"bass": "tonic", "place": "second and third"},
    {"bass": "seventh", "ornament": "* * | * *"},
    {"names": "small", "case": "lower"},
    {"names": "words", "separator": ", "} | _TRIADS,
    {"names": "hyphenated", "separator": ", "} | _TRIADS,
    {"names": "spelled", "separator": ", "} | _TRIADS,
    {"names": "spelled but for major", "separator": ", "} | _TRIADS,
    {"names": "spaced", "separator": ", "},
    {"names": "solfège", "frame": "¿En qué tonalidad está {}?"},
    {"separator": " | ", "around_list": "| {} |"},
    {"separator": " ", "midway": " | ", "place": "every other"},
    {"separator": " ", "midway": "\n", "place": "every fourth", "vamp": 8, "frame": PLAIN.frame},
    {"separator": " ", "midway": "\n", "place": "every other", "frame": PLAIN.frame},
    {"separator": " - ", "midway": ", ", "place": "middle"},
    {"frame": "What key is this? {}", "stop": "", "closing": "", "padding": "{}\n"},
    {"separator": ", ", "last_joint": " and ", "midway": ""},
    {"separator": ", ", "around_chords": '"{}"', "around_list": "[{}]"},
    {"separator": "/"} | _TRIADS,
    {"frame": "{}", "opening": "", "closing": "", "preamble": 0},
]


def _pack(choice: Choice) -> list[Any]:
    """The options but the plain one, the commoner more often."""
    others = choice.options[1:]
    most = min(_COMMONEST, len(others) / 8)
    return [it for at, it in enumerate(others, 1) for _ in range(max(1, round(most / at**0.55)))]


def _with_a_key(recipe: Recipe, habit: Collection[str], random: Random) -> Recipe:
    recipe = recipe if is_firm(recipe) else recipe.without(*ADDITIONS)
    colours = [it for it in (*_COLOURS, "is_respelled") if it in recipe.unusual and it not in habit]
    for colour in random.sample(colours, len(colours)):
        if certain_key(recipe, play(recipe)):
            break
        recipe = recipe.without(colour)
    return recipe


def _shuffled(pack: list[Any], random: Random) -> Iterator[Any]:
    while True:
        yield from random.sample(pack, len(pack))


def _features(recipe: Recipe) -> set[str]:
    """What a fault in naming the key might need, beside one particular key."""
    chords = play(recipe)
    kinds = {(it.numeral, it.chord.suffix) for it in chords if it.chord.suffix in _USUAL_SUFFIXES}
    ends = {f"{chords[0].numeral} first", f"{chords[-2].numeral} {chords[-1].numeral} last"}
    basses = {f"{it.numeral} over its {recipe.bass}" for it in chords if it.chord.bass}
    return {*chain(*kinds), *map(" ".join, kinds), *ends, *basses}


def _in_a_new_key(recipe: Recipe, met: dict[tuple[str, int], set[object]]) -> Recipe:
    """In the key that has met the fewest of its features, alone and in pairs."""
    alone = _features(recipe)
    pairs = {*combinations(sorted(it for it in alone if " " not in it), 2)}

    def gain(signature: int) -> float:
        known = met[recipe.mode, signature]
        new = _ALONE * len(alone - known) + len(pairs - known)
        return min(_COMMON, music.SIGNATURES[signature]) * (1 + new) / (len(alone) + len(known))

    signature = max(music.SIGNATURES, key=gain)
    met[recipe.mode, signature] |= alone | pairs
    return recipe._replace(signature=signature)


def _mixed(choices: dict[str, Choice], random: Random) -> Iterator[Recipe]:
    packs = {name: _shuffled(_pack(it), random) for name, it in choices.items()}
    possible = [
        habit
        for habit in _HABITS
        if all(name in choices and it in choices[name].options for name, it in habit.items())
    ]
    signatures = _shuffled([*Counter(music.SIGNATURES).elements()], random)
    met: dict[tuple[str, int], set[object]] = defaultdict(set)
    habits = _shuffled(possible, random)
    for in_chords, in_the_rest, needs_key in cycle(_TURNS):
        options: dict[str, Any] = {"dominant": "7"} if random.random() < _WITH_A_SEVENTH else {}
        for name, choice in choices.items():
            boldness = 1 if name in _HARMONY else in_chords if name in _COLOURS else in_the_rest
            if random.random() < choice.share * boldness:
                options[name] = next(packs[name])
        habit = next(habits) if random.random() < _WITH_A_HABIT else {}
        recipe = PLAIN._replace(**options | habit)._replace(signature=next(signatures))
        if needs_key and in_chords == 1:
            survey: dict[str, Any] = {it: random.choice(usual) for it, usual in _USUAL.items()}
            recipe = recipe.without(*ADDITIONS, *_COLOURS, "vamp", "rounds", "is_respelled")
            recipe, habit = recipe._replace(**survey), {}
        recipe = _with_a_key(recipe, habit, random) if needs_key else recipe
        yield _in_a_new_key(recipe, met) if certain_key(recipe, play(recipe)) else recipe


def _alone(choices: dict[str, Choice], random: Random) -> list[Recipe]:
    """All that may stand at the ends of a list, beside the chords that are also words."""
    recipes = [
        base.changed(name, option)
        for name, bases in (("frame", (_ON_A, _ON_AM)), ("around_list", (_ON_A,)))
        if name in choices
        for option, base in product(choices[name].options, bases)
    ]
    return random.sample(recipes, len(recipes))


def deal(choices: dict[str, Choice], seed: int) -> Iterator[Recipe]:
    """Without end, and the same whatever an engine answers."""
    random = Random(seed)
    mixed = _mixed(choices, random)
    for recipe in _alone(choices, random):
        yield from islice(mixed, _MIXED_FOR_EACH_ALONE)
        yield recipe
    yield from mixed

"""Gives each chord of a progression its role in a key. docs/harmony.md has the rules in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from keyid.theory import applied, chromatic, dominants
from keyid.theory.chord import Chord, symbol_of
from keyid.theory.degrees import FIFTH, FLAT_7, FOURTH, SEVENTH, TONIC
from keyid.theory.harmony import Function, Harmony, Role, Surroundings, harmonies_in
from keyid.theory.key import Key
from keyid.theory.visits import Visit, find_visits

# For a chord from outside the key, the first rule that applies gives its role.
_RULES = (
    chromatic.altered_dominant,
    chromatic.picardy_third,
    chromatic.in_a_blues,
    chromatic.in_a_riff,
    dominants.augmented_sixth,
    dominants.dominant_seventh,
    dominants.dominant_triad,
    applied.related_ii,
    applied.leading_tone,
    applied.tonicised,
    chromatic.neapolitan,
    chromatic.bass_line,
    chromatic.inner_line,
    chromatic.from_the_parallel_key,
    chromatic.passing,
    chromatic.common_tone,
    chromatic.chromatic_mediant,
    chromatic.blues,
    chromatic.borrowed,
)
_POINTING = "secondary dominant", "secondary leading tone", "tritone substitute"
# A chord as it is written, as it stands in the key, and what it does.
Use = tuple[str, Harmony, Function]


class Passage(Struct, frozen=True, gc=False):
    """Chords in one key, each with its function.

    `uses` counts how often each chord has each function. `two_fives` has the index of each ii.
    """

    key: Key
    symbols: list[str]
    harmonies: list[Harmony]
    functions: list[Function]
    uses: Mapping[Use, int]
    two_fives: tuple[int, ...]
    visits: Sequence[Visit]
    is_diatonic: bool

    @property
    def numerals(self) -> tuple[str, ...]:
        return tuple([function.numeral for function in self.functions])

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple([function.role for function in self.functions])


def analyse(chords: Sequence[Chord], key: Key, then: Sequence[Chord] = ()) -> Passage:
    """`then` are the first chords that follow in another key. With none, the chords may loop."""
    harmonies = harmonies_in(key, chords)
    visits: list[Visit] = []
    functions = [harmony.plain for harmony in harmonies if harmony.is_diatonic]
    if not (is_diatonic := len(functions) == len(chords)):
        functions = _functions(harmonies + harmonies_in(key, then) if then else harmonies)
        del functions[len(chords) :]
        visits = find_visits(harmonies)
        for start, stop, visited in visits:
            for at in range(start, stop):
                functions[at] = _visiting(harmonies[at], functions[at], visited)
    symbols: list[str] = []
    uses: dict[Use, int] = {}
    two_fives, awaited = [], None
    for at, harmony in enumerate(harmonies):
        symbols.append(symbol := symbol_of[chords[at]])
        use = symbol, harmony, functions[at]
        uses[use] = uses.get(use, 0) + 1
        if harmony.root == awaited and _is_five(harmony, functions[at]):
            two_fives.append(at - 1)
        awaited = harmony.its_five
    return Passage(key, symbols, harmonies, functions, uses, tuple(two_fives), visits, is_diatonic)


def joined(passages: Sequence[Passage]) -> Passage:
    """One after another, under the key of the first."""
    symbols: list[str] = []
    uses: Counter[Use] = Counter()
    two_fives: list[int] = []
    visits: list[Visit] = []
    for passage in passages:
        at = len(symbols)
        visits += [Visit(at + start, at + stop, key) for start, stop, key in passage.visits]
        two_fives += [at + two for two in passage.two_fives]
        symbols += passage.symbols
        uses.update(passage.uses)
    return Passage(
        passages[0].key,
        symbols,
        [harmony for it in passages for harmony in it.harmonies],
        [function for it in passages for function in it.functions],
        uses,
        tuple(two_fives),
        visits,
        all(it.is_diatonic for it in passages),
    )


def _visiting(chord: Harmony, function: Function, key: Key) -> Function:
    """A chord of a key that has been established is no colour of the old one."""
    if chord.is_diatonic or function.target == key:
        return function
    role: Role = "tonicised" if chord.own_key == key else "other"
    return Function(role, chord.numeral, "visiting", None, key)


def _is_five(chord: Harmony, function: Function) -> bool:
    if function.role in applied.DOMINANT_ROLES:
        return True
    return chord.root == FIFTH and chord.kind in ("major", "dominant", "augmented", "suspended")


def _functions(harmonies: list[Harmony]) -> list[Function]:
    """From the end, since what a chord does depends on what its goal does."""
    changes, behind = _changes(harmonies)
    in_blues = _is_blues(changes)
    found: list[Function] = []
    after = lead = goal = beyond = lead_function = goal_function = None
    for chord in reversed(changes):
        earlier, previous, before = behind.pop()
        is_held = after is not None and after.root == chord.root
        if not is_held:
            goal, beyond, goal_function = lead, goal, lead_function
        if chord.is_always_plain:
            function = chord.plain
        elif is_held and found[-1].role == "secondary dominant" and _anticipates(chord):
            function = dominants.anticipation(chord, found[-1])
        else:
            around = Surroundings(
                earlier, previous, before, after, goal, beyond, goal_function, in_blues
            )
            function = _function(chord, around)
            if not after and len(changes) > 2:
                function = _looping(chord, around, changes[0]) or function
        # A suspension leaves it to its resolution to say what the chord is.
        if not (is_held and chord.kind == "suspended"):
            lead, lead_function = chord, function
        found.append(function)
        after = chord
    if len(changes) == len(harmonies):
        return found[::-1]
    runs = zip(reversed(found), groupby(harmonies), strict=True)
    return [function for function, (_, run) in runs for _ in run]


def _anticipates(chord: Harmony) -> bool:
    return chord.kind == "suspended" or (chord.kind == "major" and not chord.is_diatonic_above)


def _changes(harmonies: list[Harmony]) -> tuple[list[Harmony], list[tuple[Harmony | None, ...]]]:
    """The chords without their repeats, and the `earlier`, `previous` and `before` of each."""
    changes = []
    behind: list[tuple[Harmony | None, ...]] = []
    earlier = previous = before = None
    for chord in harmonies:
        if chord is not before:
            if before and before.root != chord.root:
                earlier, previous = previous, before
            behind.append((earlier, previous, before))
            changes.append(before := chord)
    return changes, behind


def _is_blues(changes: list[Harmony]) -> bool:
    """With IV7, the tonic is a dominant seventh at first or mostly; without it, always."""
    tonics = [chord.kind == "dominant" for chord in changes if chord.root == TONIC]
    if True not in tonics or changes[0].key.mode == "minor":
        return False
    if any(chord.root == FOURTH and chord.kind == "dominant" for chord in changes):
        return tonics[0] or 2 * sum(tonics) > len(tonics)
    return len(tonics) > 1 and all(tonics)


def _function(chord: Harmony, around: Surroundings) -> Function:
    if chord.is_diatonic:
        return _despite_the_key(chord, around) or chord.plain
    for rule in _RULES:
        if function := rule(chord, around):
            return function
    return chord.plain


def _despite_the_key(chord: Harmony, around: Surroundings) -> Function | None:
    """The two chords of a key that readily serve another: viiø7, and VII7 in minor."""
    if chord.root == SEVENTH:
        return applied.related_ii(chord, around)
    goal = around.goal
    if chord.root == FLAT_7 and goal and chord.rise_to(goal) == FOURTH and not goal.is_diatonic:
        return dominants.dominant_seventh(chord, around)
    return None


def _looping(last: Harmony, around: Surroundings, first: Harmony) -> Function | None:
    """A last chord that resolves to the first is a turnaround."""
    if last.root in (TONIC, first.root):
        return None
    function = _function(last, replace(around, after=first, goal=first))
    return function if function.role in _POINTING and not function.nuance else None

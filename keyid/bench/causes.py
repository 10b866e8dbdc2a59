"""The smallest sets of patches that mend a GA engine's fault."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations

from keyid.bench.marks import mark
from keyid.bench.question import Question
from keyid.engines.ga import PATCHES, GaEngine
from keyid.wording import in_a_sentence

# Sets of patches, all of one size, any of which is enough. Empty when no set is.
Cause = tuple[tuple[str, ...], ...]

NO_PATCH = "no patch"

# The later stages never change which key is first.
_DECIDING = tuple(name for name, it in PATCHES.items() if it.stage in ("extract", "order"))

_patched = lru_cache(maxsize=1024)(GaEngine)


def smallest_sets(
    engine: GaEngine, is_mended: Callable[[GaEngine], bool], among: Iterable[str] = PATCHES
) -> Cause:
    missing = [patch for patch in among if patch not in engine.patches]
    for size in range(1, len(missing) + 1):
        sets = combinations(missing, size)
        if found := [it for it in sets if is_mended(_patched(engine.commit, engine.patches + it))]:
            return tuple(found)
    return ()


def cause_of(engine: GaEngine, question: Question) -> Cause:
    """For a question that the engine gets wrong."""
    return smallest_sets(
        engine, lambda patched: mark(question, patched.identify(question.text)) == "=", _DECIDING
    )


def _all_of(patches: list[str]) -> str:
    return in_a_sentence(patches, most=len(patches))


def describe(cause: Cause) -> str:
    """Such as `sharps and repeats`, or `repeats with spelling or roots`."""
    if not cause:
        return NO_PATCH
    shared = [patch for patch in cause[0] if all(patch in it for it in cause)]
    if len(cause) == 1:
        return _all_of(shared)
    choices = [[patch for patch in it if patch not in shared] for it in cause]
    either = (" or " if len(choices[0]) == 1 else ", or ").join(map(_all_of, choices))
    return f"{_all_of(shared)} with {either}" if shared else either


def symptoms(cause: Cause) -> str:
    """What goes wrong, in the words of the first set's patches."""
    return "; ".join(PATCHES[patch].symptom for patch in cause[0])

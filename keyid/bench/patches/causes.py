"""The smallest sets of patches that mend a GA engine's fault."""

from collections.abc import Callable, Iterable
from itertools import combinations

from keyid.bench.marks import mark
from keyid.bench.question import Question
from keyid.bench.runner import Runner, patched
from keyid.engines.engine import GaVersion
from keyid.engines.ga import PATCHES

# Sets of patches, all of one size, any of which is enough. Empty when no set is.
Cause = tuple[tuple[str, ...], ...]


# These stages come after the order of the keys is settled.
_AFTER_ORDER = ("select", "relative")


def smallest_sets(
    version: GaVersion, is_mended: Callable[[Runner], bool], among: Iterable[str] = PATCHES
) -> Cause:
    """All the smallest sets of further patches with which `is_mended` holds."""
    missing = [patch for patch in among if patch not in version.patches]
    for size in range(1, len(missing) + 1):
        if found := [it for it in combinations(missing, size) if is_mended(patched(version, *it))]:
            return tuple(found)
    return ()


def deciding_patches() -> list[str]:
    """The patches that can change which key is first."""
    return [name for name, patch in PATCHES.items() if patch.stage not in _AFTER_ORDER]


def cause_of(version: GaVersion, question: Question) -> Cause:
    """The fewest patches that mend this version's wrong answer.

    There are none if all the patches together fail, since any few that succeed do so by luck.
    """

    def is_mended(runner: Runner) -> bool:
        return mark(question, runner.answer_to(question)) == "="

    if not is_mended(patched(version, *PATCHES)):
        return ()
    return smallest_sets(version, is_mended, deciding_patches())

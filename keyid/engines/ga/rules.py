"""What one version of GA's engine does differently from another."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from keyid.theory import Key


class Rules(NamedTuple):
    # Extract
    symbol_form: str
    reads_music_signs: bool
    ending: str
    keeps_repeats: bool
    # Classify: from what follows the root to a quality
    quality: Callable[[str], str]
    # Score
    cadence_weight: int
    # Order
    prefers_opening: bool
    prefers_major: bool
    prefers_spelling: bool
    prefers_roots: bool
    # Select
    top_shares: Literal["matches", "score"]
    relative: Callable[[Key], Key]

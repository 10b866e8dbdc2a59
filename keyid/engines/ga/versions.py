"""GA's two commits as records of rules, and the patches as changes to such a record."""

from typing import Any, NamedTuple

from keyid.engines.ga import classify, extract, relatives
from keyid.engines.ga.rules import Rules

_PINNED = Rules(
    symbol_form=extract.TRIADS,
    reads_music_signs=False,
    ending=extract.WORD_BOUNDARY,
    keeps_repeats=False,
    quality=classify.triad_quality,
    cadence_weight=0,
    prefers_opening=False,
    prefers_major=False,
    prefers_spelling=False,
    prefers_roots=False,
    top_shares="matches",
    relative=relatives.by_pitch,
)

COMMITS = {
    "a826864": _PINNED,
    "6baf32e": _PINNED._replace(
        symbol_form=extract.SEVENTHS,
        quality=classify.seventh_quality,
        cadence_weight=2,
        prefers_opening=True,
        prefers_major=True,
    ),
}


class Patch(NamedTuple):
    """No two patches set the same rule, so they apply in any order."""

    stage: str
    symptom: str
    change: str
    origin: str
    rules: dict[str, Any]

    @property
    def from_exercise(self) -> bool:
        return "exercise" in self.origin


PATCHES = {
    "sharps": Patch(
        "extract",
        "a sharp or other sign that ends a symbol is lost",
        "End a symbol where no word character follows, not at a word boundary",
        "the lesson's exercise 1, GA issue 771",
        {"ending": extract.NO_WORD_FOLLOWS},
    ),
    "repeats": Patch(
        "extract",
        "a repeated chord is dropped, and the ending with it",
        "Keep repeated chords",
        "the lesson's exercise 2, GA issue 771",
        {"keeps_repeats": True},
    ),
    "symbols": Patch(
        "extract",
        "a chord symbol is skipped, cut short or miscounted",
        "Read sevenths, ♭ ♯ ° ø Δ + M and slash basses; count m7b5 as diminished",
        "GA issue 771",
        {
            "symbol_form": extract.LEAD_SHEET,
            "reads_music_signs": True,
            "quality": classify.lead_sheet_quality,
        },
    ),
    "groups": Patch(
        "select",
        "the top list is not the best scores",
        "Put the keys with the best score in the top list, not those with equal matches",
        "the lesson's exercise 2, GA issue 772",
        {"top_shares": "score"},
    ),
    "relatives": Patch(
        "relative",
        "the relative key is its twin's",
        "Take the relative key from the scale's degree, not from its pitch classes",
        "the lesson's exercise 3, GA issue 772",
        {"relative": relatives.by_degree},
    ),
    "spelling": Patch(
        "order",
        "a tie ignores how the first chord is spelled",
        "On a tie, prefer the key whose tonic is spelled as the first chord's root",
        "the lesson's exercise 4, GA issue 772",
        {"prefers_spelling": True},
    ),
    "roots": Patch(
        "order",
        "a tie ignores how the roots are spelled",
        "On a tie, prefer the key whose scale spells more of the roots as written",
        "this project",
        {"prefers_roots": True},
    ),
}

FIXED_COMMIT = "6baf32e"

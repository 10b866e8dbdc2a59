"""A question as a record of independent choices, so that one can be changed at a time."""

from collections.abc import Collection
from operator import ne
from typing import Any, NamedTuple

from keyid.bench.hunt import layout, music, prose
from keyid.engines import Traits
from keyid.theory import MODES, Mode


class Recipe(NamedTuple):
    """The four kinds are the suffixes that the chords of each family are typed with.

    `preamble` and `postscript` count sentences.
    """

    mode: Mode
    signature: int
    progression: str
    pickup: str
    detour: str
    ending: str
    major: str
    minor: str
    dominant: str
    diminished: str
    place: str
    bass: str
    ornament: str
    is_respelled: bool
    vamp: int
    rounds: int
    names: str
    signs: str
    separator: str
    midway: str
    last_joint: str
    around_chords: str
    around_some: str
    around_list: str
    frame: str
    stop: str
    opening: str
    closing: str
    preamble: int
    postscript: int
    padding: str
    case: str

    def changed(self, choice: str, option: Any) -> "Recipe":
        return self._replace(**{choice: option})

    def without(self, *choices: str) -> "Recipe":
        return self._replace(**{choice: getattr(PLAIN, choice) for choice in choices})

    def distance(self, other: "Recipe") -> int:
        """The number of choices in which they differ."""
        return sum(map(ne, self, other))

    @property
    def unusual(self) -> list[str]:
        """The choices that are not the plain ones."""
        return [
            it for it, mine, plain in zip(self._fields, self, PLAIN, strict=True) if mine != plain
        ]

    @property
    def is_listed(self) -> bool:
        """Whether its sentences are whole, as the tables have them."""
        return all(getattr(self, it) in _RANKS[it] for it in SENTENCES)

    @property
    def oddness(self) -> tuple[int, int]:
        unusual = self.unusual
        ranks = (_RANKS[it].get(getattr(self, it), _UNLISTED) for it in unusual)
        return len(unusual), sum(ranks)


class Choice(NamedTuple):
    """About `share` of the questions take another option than the first."""

    options: tuple[Any, ...]
    share: float


def _choice(options: Collection[Any], share: float) -> Choice:
    return Choice(tuple(options), share)


_MUSIC = {
    "mode": _choice(MODES, 0.45),
    "signature": _choice(music.SIGNATURES, 1),
    "progression": _choice(music.PROGRESSIONS, 0.9),
    "pickup": _choice(music.PICKUPS, 0.2),
    "detour": _choice(music.DETOURS, 0.2),
    "ending": _choice(music.ENDINGS, 0.3),
    "major": _choice(music.KINDS["major"], 0.5),
    "minor": _choice(music.KINDS["minor"], 0.45),
    "dominant": _choice(music.KINDS["dominant"], 0.55),
    "diminished": _choice(music.KINDS["diminished"], 0.85),
    "place": _choice(music.PLACES, 0.8),
    "bass": _choice(music.BASSES, 0.33),
    "ornament": _choice(music.ORNAMENTS, 0.16),
    "is_respelled": _choice((False, True), 0.06),
    "vamp": _choice(music.VAMPS, 0.08),
    "rounds": _choice(music.ROUNDS, 0.07),
}
CHOICES = _MUSIC | {
    "names": _choice(layout.NAMES, 0.14),
    "signs": _choice(layout.SIGNS, 0.22),
    "separator": _choice(layout.SEPARATORS, 0.55),
    "midway": _choice(layout.BREAKS, 0.35),
    "last_joint": _choice(layout.LAST_JOINTS, 0.14),
    "around_chords": _choice(layout.AROUND_CHORDS, 0.1),
    "around_some": _choice(layout.AROUND_SOME, 0.17),
    "around_list": _choice(layout.AROUND_LISTS, 0.25),
    "frame": _choice(prose.FRAMES, 0.85),
    "stop": _choice(prose.STOPS, 0.4),
    "opening": _choice(prose.OPENINGS, 0.33),
    "closing": _choice(prose.CLOSINGS, 0.36),
    "preamble": _choice(prose.STORY_LENGTHS, 0.07),
    "postscript": _choice(prose.STORY_LENGTHS, 0.03),
    "padding": _choice(prose.PADDINGS, 0.16),
    "case": _choice(prose.CASES, 0.1),
}
# These decide which chords stand where, and so whether a fault of another choice can show.
SETTING = ("mode", "signature", "progression", "place")
ADDITIONS = ("pickup", "detour", "ending")
# These change what stands next to every chord, and so mask many a fault.
MASKS = ("names", "around_chords")
SENTENCES = ("frame", "opening", "closing")
LENGTHS = ("vamp", "preamble", "postscript")
PLAIN = Recipe(**{name: choice.options[0] for name, choice in CHOICES.items()})
_RANKS = {name: {it: at for at, it in enumerate(one.options)} for name, one in CHOICES.items()}
_UNLISTED = 1000


def choices_for(traits: Traits) -> dict[str, Choice]:
    """An engine that takes chords gets plain symbols, and never sees how they were typed."""
    if traits.takes == "question":
        return CHOICES
    return _MUSIC | {
        family: _choice([it for it in kinds if kinds[it] == it], _MUSIC[family].share)
        for family, kinds in music.KINDS.items()
    }

"""What every engine returns. Chords, notes and keys are plain names, as in the JSON."""

import json
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from keyid.reading import Ignored, Span
from keyid.reading.found import DOUBTED_BELOW
from keyid.reading.keys import parse_engine_key
from keyid.theory import Key

AskKind = Literal["why", "scale", "transpose", "capo", "numbers", "chords", "belongs", "keys"]

NO_CHORDS = "No chords were found in the question."
WHAT_IT_CAN_DO = (
    "Give keyid some chords, such as C Am F G, and it names their key. You can also ask why a "
    "chord works, what scale to play, where to put a capo, for Nashville numbers or to transpose "
    "them; or ask for a key's chords, whether a chord is in a key, or which key has three sharps."
)
STATED_KEY = "the stated key"
MAY_BE_MISREAD = "the chords may have been misread"
# The fields that only an engine that explains itself gives.
EXPLANATIONS = (
    "numerals", "mode", "reasons", "ignored", "sections", "capo",
    "roles", "two_fives", "scales", "stated", "is_gathered", "doubt", "asked",
)  # fmt: skip


@lru_cache(maxsize=1024)
def key_named(name: str) -> Key | None:
    """The key that an engine means by a name."""
    return parse_engine_key(name)


class Reading(Struct, frozen=True, gc=False):
    """Where a chord was read, and what it counts as."""

    span: Span
    root: str
    quality: str
    seventh: str | None = None
    bass: str | None = None


class RankedKey(Struct, frozen=True, gc=False, omit_defaults=True):
    """`matches` of the `total` distinct chords are diatonic; keys are ranked by `score`."""

    key: str
    relative: str | None
    matches: int
    total: int
    score: float
    probability: float | None = None


class Scale(Struct, frozen=True, cache_hash=True, gc=False):
    """The mode that the chords suggest, such as `dorian`, and the scale to play over them.

    A degree that the chords leave open is not among the `notes`. `undecided` has its two forms.
    """

    name: str
    scale: str
    notes: tuple[str, ...]
    undecided: tuple[tuple[str, str], ...] = ()

    @property
    def is_modal(self) -> bool:
        """Whether a musician would name it in place of the key."""
        return self.name not in ("major", "minor", "harmonic minor", "melodic minor", "blues")


class Section(Struct, frozen=True, gc=False):
    """A stretch in one key: `chords[start:stop]` of the answer."""

    key: str
    start: int
    stop: int


class ChordScale(Struct, frozen=True, gc=False):
    """A scale that holds every note of some `chords`.

    `key` is the key whose own scale this is; it is None for chords that leave that scale.
    """

    scale: str
    notes: tuple[str, ...]
    chords: tuple[str, ...]
    key: str | None = None
    undecided: tuple[tuple[str, str], ...] = ()


class Capo(Struct, frozen=True, gc=False):
    """The chords sound `fret` + `shift` semitones higher than they are written.

    `shift` is a transposition or a down-tuning, and `fret` is 0 where there is only that.
    """

    fret: int
    shape_key: str
    sounding_key: str
    shift: int = 0


class Stated(Struct, frozen=True, gc=False):
    """A key that the asker gave, and the analysis in it.

    Where it names the key that sounds with a capo, the analysis is in `shape_key`. Where a mode
    was stated, such as D dorian, `key` is D minor and `mode` is `dorian`. Where the chords agree
    but another key is likelier, `scale` and `scales` stand in for the answer's `mode` and `scales`.
    `is_wanted` means that the analysis was asked for, whether or not the chords agree.
    """

    key: str
    agrees: bool
    numerals: tuple[str, ...]
    roles: tuple[str, ...]
    two_fives: tuple[int, ...] = ()
    shape_key: str | None = None
    mode: str | None = None
    scale: Scale | None = None
    scales: tuple[ChordScale, ...] = ()
    is_wanted: bool = False

    @property
    def name(self) -> str:
        """The key or mode as it was stated."""
        return f"{self.key.split()[0]} {self.mode}" if self.mode else self.key


class Asked(Struct, frozen=True, gc=False):
    """The answer to what was asked besides the key: in a sentence or two, and as `values`."""

    kind: AskKind
    text: str
    values: tuple[str, ...]


class Reply(Struct, frozen=True, omit_defaults=True):
    """What came back besides keys and chords. `spans` are where the keys were read in `text`.

    `called_tool` is None unless a tool was offered.
    """

    text: str | None = None
    spans: tuple[Span, ...] = ()
    route: str | None = None
    called_tool: bool | None = None
    tokens: int | None = None


class Parsed(Struct, frozen=True, omit_defaults=True):
    """What a chord parser made of one symbol. None stands for what it does not tell."""

    root: str | None = None
    bass: str | None = None
    notes: tuple[str, ...] | None = None


class Answer(Struct, frozen=True):
    """One engine's answer to one question.

    `numerals` and the fields after it come from engines that explain themselves; for the others
    `numerals` is None. `failed` means that a live engine crashed, timed out or broke the protocol.
    `lists_chords` is false when a live engine did not say what it read, and `was_asked` when a
    replayed run never saw the question. `two_fives` holds the index of each chord that makes a
    ii–V with the next. `is_gathered` means that the chords were named one by one in prose.
    `reading_probability` is the chance that `chords` is exactly what the writer played, and `doubt`
    is the stretch of the question that is least sure. `parsed` comes from a chord parser. `asked`
    answers whatever was asked besides the key.
    """

    question: str
    engine: str
    chords: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    top: tuple[str, ...] = ()
    partial: tuple[str, ...] = ()
    ranking: tuple[RankedKey, ...] = ()
    error: str | None = None
    failed: bool = False
    numerals: tuple[str, ...] | None = None
    mode: Scale | None = None
    reasons: tuple[str, ...] = ()
    ignored: tuple[Ignored, ...] = ()
    sections: tuple[Section, ...] = ()
    capo: Capo | None = None
    reply: Reply | None = None
    lists_chords: bool = True
    was_asked: bool = True
    roles: tuple[str, ...] = ()
    two_fives: tuple[int, ...] = ()
    scales: tuple[ChordScale, ...] = ()
    stated: Stated | None = None
    is_gathered: bool = False
    reading_probability: float | None = None
    doubt: Span | None = None
    parsed: Parsed | None = None
    asked: Asked | None = None

    @property
    def is_doubted(self) -> bool:
        """Whether the chords may well have been misread."""
        return self.reading_probability is not None and self.reading_probability < DOUBTED_BELOW

    @property
    def key(self) -> str | None:
        """The first key, or None if no key was named."""
        return self.top[0] if self.top else None

    @property
    def keys_in_turn(self) -> list[str]:
        """The keys of the sections, each once, in the order in which they come."""
        return list(dict.fromkeys(section.key for section in self.sections))

    @property
    def leading_key(self) -> str | None:
        """The key to show first: a stated one that the chords agree with, or else the first."""
        stated = self.stated
        return (stated.shape_key or stated.key) if stated and stated.scale else self.key

    @property
    def leading_mode(self) -> Scale | None:
        """The scale that the chords suggest in the leading key."""
        return (self.stated and self.stated.scale) or self.mode

    @property
    def doubted_text(self) -> str:
        """The stretch of the question that may have been misread; empty if there is none."""
        return self.question[slice(*self.doubt)] if self.is_doubted and self.doubt else ""

    @property
    def is_explained(self) -> bool:
        return self.numerals is not None

    def to_dict(self) -> dict[str, Any]:
        """The answer as `keyid --json` prints it."""
        fields: dict[str, Any] = json.loads(to_json(self))
        return fields


def to_json(answer: Answer, **more: str) -> bytes:
    """The answer as one line of JSON, in ASCII, so that no console or line splitter can harm it."""
    fields = msgspec.to_builtins(_fields(answer) | more)
    return json.dumps(fields, separators=(",", ":"), check_circular=False).encode()


def _fields(answer: Answer) -> dict[str, Any]:
    fields = msgspec.structs.asdict(answer)
    del fields["failed"], fields["lists_chords"], fields["was_asked"]
    if reply := fields.pop("reply"):
        fields |= {name: value for name in ("text", "route") if (value := getattr(reply, name))}
    if parsed := fields.pop("parsed"):
        fields |= msgspec.structs.asdict(parsed)
    if not answer.is_explained:
        fields = {name: value for name, value in fields.items() if name not in EXPLANATIONS}
        fields["readings"] = [
            {"span": it.span, "root": it.root, "quality": it.quality} for it in answer.readings
        ]
    return fields

"""The causes that failures are gathered under. Only GA's are explained: its source can be seen."""

from typing import NamedTuple

from keyid.engines import Traits
from keyid.engines.ga import PATCHES


class Cause(NamedTuple):
    """Why an answer is wrong or, with a `family` of like symptoms, only how it is wrong.

    `patches` are GA's that are aimed at it. A convention is something that musicians differ on.
    """

    title: str
    family: str = ""
    explanation: str = ""
    remedy: str = ""
    patches: tuple[str, ...] = ()
    is_convention: bool = False

    @property
    def is_symptom(self) -> bool:
        """Whether the real cause is unknown, so that failures are gathered by their triggers."""
        return bool(self.family)


# For a finding whose failures have different symptoms.
FAMILIES = {
    "unread": Cause("A chord is dropped or the question refused"),
    "misread": Cause("A chord is misread"),
    "reading": Cause("A chord is dropped or misread"),
    "key": Cause("The wrong key comes first"),
    "any": Cause("The answer is wrong or missing"),
}

# All that a chord parser refuses.
GAP = Cause(
    "Some spellings are not known",
    explanation="The parser refuses these symbols. It gives no wrong reading of any of them.",
)

_CAUSES = {
    "failed": Cause("The engine fails", "failed"),
    "refused": Cause("The engine refuses a question", "unread"),
    "dropped": Cause("A chord is dropped", "unread"),
    "accidental": Cause("A root or an accidental is misread", "misread"),
    "bass": Cause("A chord's bass is misread", "misread"),
    "suffix": Cause("A chord is read as another kind", "misread"),
    "invented": Cause("A chord is invented", "invented"),
    "order": Cause("The chords are read out of order", "order"),
    "relative": Cause("The relative key comes first", "key"),
    "other": Cause("The wrong key comes first", "key"),
    "no key": Cause("No key is named", "no key"),
    "parallel": Cause("The key has the right tonic but the wrong mode", "mode"),
    "unsteady": Cause("One question gets different answers"),
    "inconsistent": Cause("One progression gets different keys"),
    "symbols": Cause("A chord counts as the wrong triad"),
    "groups": Cause("The lists of keys contradict each other or the scores"),
    "relatives": Cause("A relative key is wrong"),
    "tie": Cause(
        "A tie between different keys is settled by their names",
        explanation="Several keys get the same score, and no musical rule tells them apart. "
        "The one whose name sorts first is then offered as the best.",
        remedy="Before the name, prefer the key whose tonic is the root of the first or last "
        "chord.",
    ),
    "twin": Cause(
        "A key is named by its enharmonic twin",
        explanation="The two keys sound the same, so this is a matter of convention.",
        is_convention=True,
    ),
    "respelled": Cause(
        "A chord comes back as its enharmonic twin",
        explanation="The two chords sound the same, so this is a matter of convention.",
        is_convention=True,
    ),
    "tag": Cause(
        "The answer differs from a key tag that may be wrong",
        explanation="The first key is not the song's tag, but keyid's own engine doubts that tag "
        "too. Check the tag before changing the engine.",
        is_convention=True,
    ),
    "ambiguous": Cause(
        "Another arguable key comes first",
        explanation="The key that was given has a claim too: its tonic chord starts or ends the "
        "progression, or it holds all the chords and the expected key does not, or keyid's own "
        "engine offers it. The mark stands, but this may well be no bug.",
        is_convention=True,
    ),
}
# Here it is the expected key that is in doubt, so there is no issue to file.
DOUBTS = _CAUSES["tag"], _CAUSES["ambiguous"]

_GA_INVENTED = Cause(
    "Something that is not a chord is read as one",
    explanation="The pattern for a chord is run over the whole question, so a word, a note or a "
    "key name that is spelled like a chord is counted as one. The key is then worked out from a "
    "progression that nobody played.",
    remedy="Count a word such as “A” or “Am” as a chord only when it stands next to other chords.",
)
_GA_TWIN = _CAUSES["twin"]._replace(
    explanation="Two keys with the same notes get the same score, and the one whose name sorts "
    "first wins, however the chords are spelled. It sounds the same, so this is a matter of "
    "convention.",
    remedy="Before comparing names, prefer the key whose scale spells the roots as they are "
    "written. That puts the right twin first, and the other stays in the list.",
)


def cause_named(name: str, traits: Traits) -> Cause:
    """The cause with this name; for a version of GA, in the terms of the patch that it lacks."""
    if not traits.ga:
        return _CAUSES[name]
    lacking = [patch for patch in PATCHES if patch not in traits.ga.patches]
    if name in lacking:
        patch = PATCHES[name]
        title = patch.symptom[0].upper() + patch.symptom[1:]
        return Cause(title, "", patch.explanation, f"{patch.change}.", (name,))
    tie_breaks = tuple(patch for patch in lacking if PATCHES[patch].stage == "order")
    if name == "twin" and tie_breaks:
        return _GA_TWIN._replace(patches=tie_breaks)
    cause = _GA_INVENTED if name == "invented" else _CAUSES[name]
    # What its one pattern does not know, it drops or cuts short as it happens to match.
    return cause._replace(family="reading") if cause.family in ("unread", "misread") else cause

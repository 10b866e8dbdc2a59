"""Says what the chords from outside a key are doing there."""

from typing import NamedTuple

from keyid.engines.answer import Scale
from keyid.engines.own.explaining.modulation import in_key
from keyid.theory import Key
from keyid.theory import degrees as deg
from keyid.theory.harmony import Function, Harmony, Nuance, Role
from keyid.theory.roles import Passage
from keyid.theory.scales import scale_pitches
from keyid.wording import in_a_sentence

_MOST_NAMED = 4


class _Wording(NamedTuple):
    """What to say of one chord, and of several. `{}` takes the chords to which they relate."""

    one: str
    several: str


_PHRASES: dict[tuple[Role, Nuance | None], _Wording] = {
    ("diatonic", "altered"): _Wording(
        "is the dominant with an altered fifth", "are the dominant with an altered fifth"
    ),
    ("diatonic", "over its bass"): _Wording(
        "is heard from its bass, as a suspended dominant",
        "are heard from their bass, as suspended dominants",
    ),
    ("secondary dominant", None): _Wording(
        "is a secondary dominant: the dominant of {}",
        "are secondary dominants: the dominants of {}",
    ),
    ("secondary dominant", "deceptive"): _Wording(
        "is a secondary dominant that resolves deceptively, to {}",
        "are secondary dominants that resolve deceptively, to {}",
    ),
    ("secondary dominant", "unresolved"): _Wording(
        "is a secondary dominant: it points to {}, but does not go straight there",
        "are secondary dominants: they point to {}, but do not go straight there",
    ),
    ("secondary dominant", "over its bass"): _Wording(
        "is heard from its bass, as a suspended secondary dominant of {}",
        "are heard from their basses, as suspended secondary dominants of {}",
    ),
    ("secondary leading tone", None): _Wording(
        "is a secondary leading-tone chord, leading to {}",
        "are secondary leading-tone chords, leading to {}",
    ),
    ("related ii", None): _Wording(
        "is a related ii: it makes a ii-V with {}", "are related ii chords: they make ii-Vs with {}"
    ),
    ("tritone substitute", None): _Wording(
        "stands in for {}, as its tritone substitute",
        "stand in for {}, as tritone substitutes",
    ),
    ("backdoor dominant", None): _Wording(
        "is a backdoor dominant: it reaches {} from a whole tone below",
        "are backdoor dominants: they reach {} from a whole tone below",
    ),
    ("backdoor dominant", "deceptive"): _Wording(
        "is a backdoor dominant, with {} in place of the tonic",
        "are backdoor dominants, with {} in place of the tonic",
    ),
    ("tonicised", None): _Wording(
        "is tonicised, or made to sound like a tonic, by {}",
        "are tonicised, or made to sound like tonics, by {}",
    ),
    ("borrowed", "picardy"): _Wording("is a Picardy third, a major ending in a minor key", ""),
    ("neapolitan", None): _Wording(
        "is the Neapolitan chord, on the flat second degree",
        "are Neapolitan chords, on the flat second degree",
    ),
    ("augmented sixth", None): _Wording(
        "acts as an augmented sixth chord, opening out to {}",
        "act as augmented sixth chords, opening out to {}",
    ),
    ("augmented sixth", "german"): _Wording(
        "acts as a German augmented sixth, opening out to {}",
        "act as German augmented sixths, opening out to {}",
    ),
    ("passing", None): _Wording(
        "is a passing chord: its bass slides a semitone into {}",
        "are passing chords: their basses slide a semitone into {}",
    ),
    ("passing", "neighbour"): _Wording(
        "is a neighbour chord: its bass steps a semitone away, and back to {}",
        "are neighbour chords: their basses step a semitone away, and back to {}",
    ),
    ("passing", "inner line"): _Wording(
        "is a passing chord, made by one line that moves in semitones",
        "are passing chords, made by a line that moves in semitones",
    ),
    ("passing", "bass line"): _Wording(
        "is a chord of the key over a walking bass that leaves the scale",
        "are chords of the key over a walking bass that leaves the scale",
    ),
    ("passing", "common tone"): _Wording(
        "is a common-tone diminished chord, which decorates {}",
        "are common-tone diminished chords, which decorate {}",
    ),
    ("blues", None): _Wording(
        "is a blues seventh: a colour, which need not resolve",
        "are blues sevenths: colours, which need not resolve",
    ),
    ("blues", "blue fifth"): _Wording(
        "has the blue note, the flat fifth of the key's blues scale",
        "have the blue note, the flat fifth of the key's blues scale",
    ),
    ("chromatic mediant", None): _Wording(
        "is a chromatic mediant: a chord from outside the key, a third from the tonic",
        "are chromatic mediants: chords from outside the key, a third from the tonic",
    ),
    ("other", None): _Wording("is not a chord of the key", "are not chords of the key"),
}

# What a plain chord of the key does, by its root.
_JOBS = {
    deg.TONIC: "is the tonic, the chord that sounds like home",
    deg.SECOND: "is one of the key's own chords, and leads well to the dominant",
    deg.FLAT_3: "is one of the key's own chords, its relative major",
    deg.FOURTH: "is the subdominant, one of the key's three main chords",
    deg.FIFTH: "is the key's own chord on the fifth degree, which leads back to the tonic",
    deg.SIXTH: "is one of the key's own chords, its relative minor",
}


def chromatic_remarks(passage: Passage, mode: Scale, is_ordered: bool = True) -> list[str]:
    """One sentence for each role that the chords from outside the key play.

    Where the order of the chords is not known, nothing is said of where they lead.
    """
    # A chord that keeps its numeral is told of once: by what it most often does, if it resolves.
    told: dict[str, tuple[int, _Wording, str]] = {}
    for (symbol, chord, function), count in passage.uses.items():
        if chord.is_always_plain and not chord.is_raised_dominant:
            continue
        is_known = is_ordered or not (function.partner or function.nuance)
        if is_known and (phrase := _phrase(chord, function, passage.key, mode.name)):
            subject = f"{symbol} ({function.numeral})"
            weight = 0 if function.nuance == "unresolved" else count
            if subject not in told or weight > told[subject][0]:
                told[subject] = weight, phrase, _related(function, passage.key)
    if not told:
        return []
    groups: dict[_Wording, dict[str, str]] = {}
    for subject, (_, phrase, related) in told.items():
        groups.setdefault(phrase, {})[subject] = related
    return [_sentence(phrase, chords) for phrase, chords in groups.items()]


def remark_on(passage: Passage, index: int, mode: Scale) -> str:
    """What one chord does, as a sentence's predicate."""
    key, chord, function = passage.key, passage.harmonies[index], passage.functions[index]
    if function.nuance == "visiting" and function.target:
        return f"belongs to {in_key(function.target, passage)}, which the music visits there"
    if chord.is_raised_dominant and function.role == "diatonic":
        return f"has {_leading_tone(key)}, as is usual in a minor key"
    if phrase := _phrase(chord, function, key, mode.name):
        return phrase.one.format(_related(function, key))
    job = _JOBS.get(chord.root, "is one of the key's own chords, built on the notes of its scale")
    if chord.kind == "suspended":
        return f"{job}; its suspended note stands in for the third, and wants to step to it"
    if chord.is_five and chord.bass == chord.root:
        return f"is the dominant: its note {key.tonic.shifted(5)} pulls up a semitone, to the tonic"
    if chord.bass != chord.root:
        return f"{job}; the other note in the bass lets the bass line move more smoothly"
    return job


def _leading_tone(key: Key) -> str:
    return f"{key.tonic.shifted(5)}, the raised seventh that leads to {key.tonic}"


def _sentence(phrase: _Wording, related: dict[str, str]) -> str:
    if len(related) == 1:
        [(subject, other)] = related.items()
        return f"{subject} {phrase.one.format(other)}."
    named = list(related)
    if len(named) > _MOST_NAMED + 1:
        del named[_MOST_NAMED:]
    others = [related[subject] for subject in named]
    listed = in_a_sentence(others if len(set(others)) > 1 else others[:1])
    rest = len(related) - len(named)
    more = f" The same goes for {rest} more." if rest else ""
    return f"{in_a_sentence(named)} {phrase.several.format(listed)}.{more}"


def _related(function: Function, key: Key) -> str:
    """The chord that a remark names beside its subject, if any."""
    if function.role == "tritone substitute" and function.target:
        return f"{function.target.tonic.shifted(key.tonic.fifths + 1)}7"
    if function.partner:
        return str(function.partner.chord.shifted(key.tonic.fifths))
    return str(function.target.tonic_triad.shifted(key.tonic.fifths)) if function.target else ""


def _phrase(chord: Harmony, function: Function, key: Key, mode: str) -> _Wording | None:
    tonic, is_in_mode = key.tonic, chord.notes <= scale_pitches(0, mode)
    if function.nuance == "visiting":
        return None
    if function.role == "diatonic" and not function.nuance:
        if not chord.is_raised_dominant:
            return None
        note = _leading_tone(key)
        return None if is_in_mode else _Wording(f"has {note}", f"have {note}")
    if function.role in ("borrowed", "neapolitan") and is_in_mode and mode != "blues":
        scale = f"{tonic} {mode}, the mode that the chords suggest"
        return _Wording(f"belongs to {scale}", f"belong to {scale}")
    if function.source and function.nuance != "picardy":
        source = f"{tonic} {function.source}"
        if function.nuance == "extended":
            source += ", apart from an added note"
        return _Wording(f"is borrowed from {source}", f"are borrowed from {source}")
    return _PHRASES[function.role, function.nuance]

"""The music of a question: progressions, and the kinds of chord that they may be played with.

In every table of the hunt the first entry is the plain one, and common entries come early.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from keyid.theory import Mode

Family = Literal["major", "minor", "dominant", "diminished"]

# Each in a major and in a minor key, which no musician would doubt. The marks compare distinct
# chords, so the plain one repeats none: whichever chord is lost, it shows.
_CLEAR = """\
I vi IV V | i iv VI V
I IV V I | i iv V i
ii V I | ii° V i
I V vi IV | i VII VI V i
I IV V | i iv V
IV V I | iv V i
I vi ii V | i VI ii° V
I ii V I | i ii° V i
I iii IV V | i III iv V
vi ii V I | VI iv V i
vi IV V I V I | VI ii° V i
I V IV I | i V iv i
I IV I V | i iv i V
I V I | i V i
I ii iii IV V I | i iv v i
I vi IV V I | i VI VII i
V I IV V I | V i iv V i
IV I ii V I | iv i VI V i
iii vi ii V I | III iv V i ii° V i
I iii IV V I | i III VII iv V i
I vi iii IV V I | i VI III VII i
I IV ii V I | i VII iv V i
I IV vi V I | i VII VI VII i
I V ii IV I | i v iv V i
I ii IV I | i iv VII i
I iii vi IV V | i VI iv V
I IV V IV I | i III VI V i
ii IV I V I | VI VII i V i
IV V iii vi ii V I | iv VII III VI iv V i
I IV V I V vi | i iv V i V VI
I V I vi IV | i V i VI iv
I IV V I vi ii | i iv V i VII
I IV vii° I | i VI #vii° i
vii° I IV V I | #vii° i iv V i
I IV #iv° V I | i iv #iv° V i
I #i° ii V I | i iv V i #vii°
I iii biii° ii V I | i VI iv ii° V i
I V IV iv I | i IV V i
I IV V/V V I | i VI V/V V i
I V/vi vi IV V I | i V/iv iv V i
I V/ii ii V I | i VII III V i
I bVII IV V I | i bII V i
I IV V bVI bVII I | i v VI VII i
I V I ii bII7 I | i VI III VII iv V i
ii V I IV I | iv V i iv i
V I IV I | V i iv i
IV I V I IV I | iv i V i VI VII i
I vi IV I | i v iv i
I iii ii V I | i iv i v i
I IV iii ii I | i VI iv v i
I V/IV IV iv I V I | i v VII i
I bIII IV V I | i III iv v i
I bVI V I | i VI iv i
iii IV V I | ii° V i iv i
I IV I ii V vi | i iv i V VI
I iv I V I | i V i iv
ii IV V I | iv VI V i
iii vi IV V I | III VI iv V i V i
IV ii V I | iv ii° V i
V vi IV V I | V VI iv V i
vi V IV V I | VI V i
ii iii IV V I | VII VI V i
IV V I IV I | iv V i VI iv i
ii I IV V I | VI iv i V i
V IV I V I | V iv i V i
vi I V IV I | III VII i iv V i
IV vi V I | v i iv v i
I ii V | i ii° V
I IV ii V | i VII VI V
I V I IV | i V i III
I ii I V I | i III VI VII i
I IV I IV V I | i iv i VI iv i
I I IV V | i i iv V
I I I I IV IV I I V IV I V | i i i i iv iv i i VI V i i
I7 I7 I7 I7 IV7 IV7 I7 I7 V7 IV7 I7 V7 | i7 i7 i7 i7 iv7 iv7 i7 i7 V7 iv7 i7 i7
I7 IV7 I7 V7 IV7 I7 | i7 iv7 i7 VI7 V7 i7
I V vi iii IV I IV V | i V VII IV VI III iv V
I IV vii° iii vi ii V I | i iv VII III VI ii° V i
I iii V/vi vi IV iv bVII V/ii ii V/V V I | i v VI III V/iv iv VII bII ii° V/V V i iv V i"""
# Musicians differ on the key of these, so only their chords are expected.
OPEN_PROGRESSIONS = (
    "I V | i iv", "vi IV I V | i VI III VII", "IV V iii vi | VI VII v i", "ii V | i VII",
    "I IV I IV | i IV i IV", "I bVII IV I | i iv V I", "I I I I | i i i i",
    "I bIII bVI bII #iv° VII III VI II | i #vi #iii #vii bii #iv vii bv",
)  # fmt: skip
PROGRESSIONS = (*_CLEAR.splitlines(), *OPEN_PROGRESSIONS)
DIATONIC: dict[Mode, tuple[str, ...]] = {
    "major": ("I", "ii", "iii", "IV", "V", "vi", "vii°"),
    "minor": ("i", "ii°", "III", "iv", "V", "VI", "VII", "v", "#vii°"),
}
# These go in front of a progression, into its middle and after it.
PICKUPS = (
    "", "V | V", "IV | iv", "vi | VI", "ii | ii°", "iii | III", "IV V | iv V", "ii V | VI VII",
    "vi IV | VI iv", "bVII | VII", "vii° | v", "V/V V | ii° V",
)  # fmt: skip
DETOURS = (
    "", "vii° | ii°", "V/vi vi | V/iv iv", "V/V V | V/V V", "IV iv | IV", "bVII IV | bII V",
    "#iv° V | #vii° i", "V vi | V VI", "V/ii ii | VII III", "iii | v", "bVI | VI",
    "V/IV IV | #iv° V", "ii | ii V", "V/iii iii | III VII", "#v° vi | ii° V", "bIII | III",
    "iii vi ii V I IV vii° V/vi vi V/ii ii V/V V | v VI III VII iv ii° V/iv iv bII V/V V",
)  # fmt: skip
ENDINGS = (
    "", "V I | V i", "IV I | iv i", "ii V I | ii° V i", "IV V I | iv V i", "iv I | VII i",
    "V vi | V VI", "IV V | iv V", "bVII I | VI VII i", "bVI bVII I | v i", "vi V I | VI V i",
    "ii V | VI V", "V IV I | IV i", "vii° I | #vii° i", "V IV | V iv", "IV iv I | bII i",
    "V/V V I | bII V i", "bII7 I | V/V V",
)  # fmt: skip

# How often each comes up.
SIGNATURES = {
    0: 3, 1: 3, -1: 3, 2: 3, -2: 4, 3: 4, -3: 4, 4: 3, -4: 3, 5: 2, -5: 2, 6: 2, -6: 2, 7: 1, -7: 1,
}  # fmt: skip
# How many chords go to and fro between the tonic and the dominant before the progression.
VAMPS = (0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 24, 30, 32, 40, 50, 64, 100, 130)
# How often the whole progression is written out.
ROUNDS = (1, 2, 4, 3)
# Which chords get the bass and the ornament, and the marks and breaks of the layout.
PLACES: dict[str, Callable[[int], Sequence[int]]] = {
    "middle": lambda count: [count // 2],
    "last": lambda count: [count - 1],
    "first": lambda count: [0],
    "second": lambda count: [1],
    "second and third": lambda count: range(count)[1:3],
    "last but one": lambda count: [count - 2],
    "every other": lambda count: range(2, count, 2),
    "every fourth": lambda count: range(4, count, 4),
    "each": range,
}
MANY_PLACES = ("second and third", "every other", "every fourth", "each")
# A degree of the chord, or a pedal note of the key.
BASSES = ("", "third", "fifth", "seventh", "second", "tonic", "fourth", "dominant", "sixth")
# The suffixes of chords on one root, for a major and a minor chord. `*` is the chord itself.
ORNAMENTS = (
    "* | *", "* * | * *", "sus4 * | sus4 *", "* 7 | * m7", "* * * | * * *", "* * * * | * * * *",
    "6 | m6", "maj7 | m7", "add9 | madd9",
    "* maj7 7 | * m(maj7) m7 m6", "* m | * 7", "* aug | * m6", "* sus4 * sus2 | * sus2 *",
)  # fmt: skip


def _kinds(plain: str, others: str) -> dict[str, str]:
    """From a suffix as it is typed to its plainest spelling, which follows `=` if it differs."""
    pairs = (word.partition("=") for word in others.split())
    return {plain: plain} | {typed: meant if differs else typed for typed, differs, meant in pairs}


KINDS: dict[Family, dict[str, str]] = {
    "major": _kinds(
        "",
        "maj7 add9 6 sus2 sus4 maj9 5 M7=maj7 6/9 Δ7=maj7 maj= Maj7=maj7 add2 maj13 maj7#11 "
        "add11 69=6/9 (add9)=add9 M9=maj9 Δ9=maj9 ma7=maj7 △7=maj7 ^7=maj7 add4 6add9=6/9 "
        "maj7(#11)=maj7#11 maj9#11 maj7#5 maj11 (maj7)=maj7 MAJ7=maj7 maj7sus2 "
        "(no3)=5 maj7b5 major= Maj9=maj9 M13=maj13 Δ=maj7 add13 6sus4 maj7sus4 7 "
        "(sus2)=sus2 (sus4)=sus4 sus=sus4 7M=maj7 ∆7=maj7 maj7add13 add#11 (b5) Maj13=maj13 "
        "sus2sus4 M7#11=maj7#11 maj6=6 (add2)=add2 Maj= 6(9)=6/9 M= +=aug 9",
    ),
    "minor": _kinds(
        "m",
        "m7 m9 m6 min=m min7=m7 m11 madd9 -7=m7 m(maj7) mMaj7=m(maj7) -=m m(add9)=madd9 m13 "
        "mM7=m(maj7) mmaj7=m(maj7) m6/9 mi=m mi7=m7 min9=m9 -9=m9 min6=m6 m7(9)=m9 m7add11 -6=m6 "
        "minor=m min11=m11 Min7=m7 m69=m6/9 m(add11)=madd11 m7b9 5 madd2 mb6 "
        "m#5 m(M7)=m(maj7) minMaj7=m(maj7) m(maj9) -11=m11 mΔ7=m(maj7) m7(11)=m7add11 Min=m "
        "madd11 madd4 m7#5 min13=m13 mi9=m9 sus2 m⁷=m7",
    ),
    "dominant": _kinds(
        "",
        "7 9 sus4 7sus4 13 aug 7b9 7#9 11 +=aug sus=sus4 7#5 7b5 sus2 5 7(b9)=7b9 7#11 7b13 7alt "
        "9sus4 7sus=7sus4 aug7=7#5 +7=7#5 7(#9)=7#9 13b9 9#11 add9 6 dom7=7 7#5#9 7b9b13 7sus2 "
        "7(b9,b13)=7b9b13 13sus4 13#11 9b5 (sus4)=sus4 7(13)=7add13 "
        "7+5=7#5 7-9=7b9 7(#5)=7#5 7(sus4)=7sus4 9sus=9sus4 7(b5)=7b5 7#9b13 9#5 "
        "7(#11)=7#11 7b5b9 7(9)=9 ⁷=7 7aug=7#5 7add13 7sus4b9 13sus=13sus4 7#9#11 (#5)=aug "
        "7(no3) 7(b13)=7b13 +5=aug",
    ),
    "diminished": _kinds(
        "dim",
        "dim7 m7b5 °=dim °7=dim7 ø7=m7b5 ø=m7b5 m7(b5)=m7b5 o7=dim7 -7b5=m7b5 min7b5=m7b5 "
        "m7-5=m7b5 º=dim 5 mb5=dim m9b5 mi7b5=m7b5 Ø7=m7b5 º7=dim7 Dim=dim",
    ),
}
VAMP_CHORDS: dict[Mode, tuple[str, str]] = {"major": ("I", "V"), "minor": ("i", "V")}

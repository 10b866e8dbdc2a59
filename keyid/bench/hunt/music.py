"""Tables of music. In each, the first entry is the plain one, and common entries come early."""

from keyid.theory import KEYS, Mode

KEYS_BY_SIGNS = sorted(KEYS, key=lambda key: abs(key.signature))

# Each line is two progressions whose key is clear: one for a major key, and after `|` one for a
# minor key. A lost chord goes unseen if it occurs twice, so the plain line repeats none.
CLEAR_PROGRESSIONS = """\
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
I V IV I | i V iv i
I IV I V | i iv i V
I V I | i V i
I IV vii° I | i VI #vii° i
I ii iii IV V I | i iv v i
I vi IV V I | i VI VII i
V I IV V I | V i iv V i
IV I ii V I | iv i VI V i
iii vi ii V I | III iv V i ii° V i
I iii IV V I | i III VII iv V i
I IV ii V I | i VII iv V i
I IV vi V I | i VII VI VII i
I V ii IV I | i v iv V i
I ii IV I | i iv VII i
I IV V IV I | i III VI V i
ii IV I V I | VI VII i V i
vi IV V I V I | VI ii° V i
IV V iii vi ii V I | iv VII III VI iv V i
I IV V I V vi | i iv V i V VI
vii° I IV V I | #vii° i iv V i
I IV #iv° V I | i iv #iv° V i
I #i° ii V I | i VI iv ii° V i
I V IV iv I | i IV V i
I IV V/V V I | i VI V/V V i
I V/vi vi IV V I | i V/iv iv V i
I V/ii ii V I | i VII III V i
I bVII IV V I | i bII V i
I IV V bVI bVII I | i v VI VII i
ii V I IV I | iv V i iv i
IV I V I IV I | iv i V i VI VII i
I vi IV I | i v iv i
I IV iii ii I | i VI iv v i
I V/IV IV iv I V I | i v VII i
I bIII IV V I | i III iv v i
I bVI V I | i VI iv i
iii IV V I | ii° V i iv i
ii IV V I | iv VI V i
V vi IV V I | V VI iv V i
vi V IV V I | VI V i
V I IV I | V iv i V i
I IV ii V | i VII VI V
I I IV V | i i iv V
I I I I IV IV I I V IV I V | i i i i iv iv i i VI V i i
I7 IV7 I7 V7 IV7 I7 | i7 iv7 i7 VI7 V7 i7
I V vi iii IV I IV V | i V VII IV VI III iv V
I IV vii° iii vi ii V I | i iv VII III VI ii° V i
I iii V/vi vi IV iv bVII V/ii ii V/V V I | i v VI III V/iv iv VII bII ii° V/V V i""".splitlines()
# Musicians differ on the key of these, so only their chords are expected.
OPEN_PROGRESSIONS = [
    "vi IV I V | i VI III VII", "IV V iii vi | VI VII v i", "I IV I IV | i IV i IV",
    "I bIII bVI bII #iv° VII III VI II | i #vi #iii #vii bii #iv vii bv", "I I I I | i i i i",
]  # fmt: skip

# To make a long list, these two chords go to and fro so many times before the progression.
VAMP: dict[Mode, list[str]] = {"major": ["I", "V"], "minor": ["i", "V"]}
VAMP_LENGTHS = (0, 3, 8, 16, 32, 65)

# Which chords get the bass, the ornament and the decoration.
PLACES = {
    "third": slice(2, 3),
    "last": slice(-1, None),
    "first": slice(0, 1),
    "second": slice(1, 2),
    "second and third": slice(1, 3),
    "each": slice(None),
}
# Steps above the chord's root, or a pedal note on the key's tonic.
BASSES = ("", "third", "fifth", "seventh", "second", "tonic", "fourth", "sixth")
STEPS = {"second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "seventh": 6}
# The suffixes of a run of chords on one root, for a major and a minor chord. `*` is the chord.
ORNAMENTS = (
    "* | *", "* * | * *", "sus4 * | sus4 *", "* 7 | * m7", "* * * * | * * * *", "* m | * 7",
    "* maj7 7 | * m(maj7) m7 m6", "* aug | * m6", "* sus4 * sus2 | * sus2 *",
)  # fmt: skip

# The suffixes for each family of chords, as typed. The plainest spelling follows `=`.
SUFFIXES = {
    "major": """=
        maj7 add9 6 sus2 sus4 maj9 5 M7=maj7 6/9 Δ7=maj7 Maj7=maj7 add2 maj13 maj7#11 add11 69=6/9
        (add9)=add9 M9=maj9 Δ9=maj9 ma7=maj7 △7=maj7 ^7=maj7 add4 6add9=6/9 maj7(#11)=maj7#11
        maj9#11 maj7#5 maj11 (maj7)=maj7 MAJ7=maj7 maj7sus2 (no3)=5 maj7b5 major= Maj9=maj9
        M13=maj13 add13 6sus4 maj7sus4 7 (sus2)=sus2 (sus4)=sus4 sus=sus4 7M=maj7 ∆7=maj7
        add#11 sus2sus4 M7#11=maj7#11 (add2)=add2 6(9)=6/9 +=aug 9""",
    "minor": """m
        m7 m9 m6 min=m min7=m7 m11 madd9 -7=m7 m(maj7) mMaj7=m(maj7) -=m m(add9)=madd9 m13
        mM7=m(maj7) mmaj7=m(maj7) m6/9 mi=m mi7=m7 min9=m9 -9=m9 min6=m6 m7(9)=m9 m7add11 -6=m6
        minor=m min11=m11 Min7=m7 m69=m6/9 m(add11)=madd11 m7b9 5 madd2 mb6 m#5 m(M7)=m(maj7)
        minMaj7=m(maj7) m(maj9) -11=m11 mΔ7=m(maj7) m7(11)=m7add11 madd11 m7#5 min13=m13 sus2""",
    "dominant": """=
        7 9 sus4 7sus4 13 aug 7b9 7#9 11 +=aug sus=sus4 7#5 7b5 sus2 5 7(b9)=7b9 7#11 7b13 9sus4
        7sus=7sus4 aug7=7#5 +7=7#5 7(#9)=7#9 13b9 9#11 add9 6 dom7=7 7#5#9 7b9b13 7sus2
        7(b9,b13)=7b9b13 13sus4 13#11 9b5 7(13)=7add13 7+5=7#5 7-9=7b9 7(#5)=7#5 7(sus4)=7sus4
        9sus=9sus4 7(b5)=7b5 7#9b13 9#5 7(#11)=7#11 7b5b9 7(9)=9 ⁷=7 7aug=7#5 7sus4b9 7#9#11""",
    "diminished": """dim
        dim7 m7b5 °=dim °7=dim7 ø7=m7b5 ø=m7b5 m7(b5)=m7b5 o7=dim7 -7b5=m7b5 min7b5=m7b5
        m7-5=m7b5 º=dim mb5=dim m9b5 mi7b5=m7b5 Ø7=m7b5 º7=dim7""",
}
# A suffix for each of those families at once, in place of their own.
HABITS = ("", "maj7 m7 7 m7b5", "5 5 5 5", "7 m7 7 dim7", "maj9 m9 13 m7b5", "7 7 7 7")

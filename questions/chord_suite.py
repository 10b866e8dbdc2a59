"""Writes `chords.json`, the suite for chord parsers: `python -m questions.chord_suite`.

No parser has a say in the notes. Each chord is defined here by its degrees, which follow
MusicXML's `kind-value` and its rules for adding, altering and subtracting a `degree`.
"""

import json
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from keyid.bench.scope import notations
from keyid.reading.notes import note_above
from keyid.theory import Note

# Raise it whenever a row changes.
VERSION = 1
ABOUT = (
    "Chord symbols with the notes that they name, model-labelled from MusicXML's kinds and degrees."
    " A reading holds all of `notes` and any of `optional`, by pitch. A null root means no chord."
)

# Under each family: a chord's degrees, and the suffixes that name it. A degree in brackets may be
# absent. `{a|b}` stands for each of its parts, and `MINOR` and `MAJOR` for each of these signs.
SIGNS = {"MINOR": "{m|min|mi|-}", "MAJOR": "{maj|Maj|M|ma|^|Δ}"}
CHORDS = {
    "Triads": {
        "1 3 5": "{|M}",
        "1 3 5 (7)": "maj",
        "1 b3 5": "MINOR",
        "1 b3 b5": "dim m{b5|(b5)}",
        "1 b3 b5 (bb7)": "o °",
        "1 3 #5": "aug + (#5)",
        "1 3 b5": "(b5)",
        "1 b3 #5": "m{#5|(#5)} -#5",
    },
    "Suspensions and omissions": {
        "1 4 5": "sus sus4 (sus4)",
        "1 2 5": "sus2 (sus2) 2(no3)",
        "1 2 4 5": "sus2sus4",
        "1 2 (3) 5": "2",
        "1 4 5 b7": "7{sus|sus4|(sus4)}",
        "1 2 5 b7": "7sus2",
        "1 4 5 7": "{maj|M}7sus4",
        "1 2 5 7": "{maj|M}7sus2",
        "1 4 5 6": "6sus4",
        "1 4 5 9": "sus4{add9|(add9)}",
        "1 4 (5) b7 9": "9{sus|sus4}",
        "1 4 (5) b7 (9) 13": "13{sus|sus4}",
        "1 4 (5) b7 b9": "7{sus|sus4}{b9|(b9)} 7b9{sus|sus4}",
        "1 4 (5) b7 b9 13": "13{sus|sus4}{b9|(b9)}",
        "1 5 9": "add9(no3)",
        "1 5": "5 no3 (no3) (omit3)",
        "1 5 b7": "7{no3|(no3)|(omit3)}",
        "1 5 7": "maj7(no3)",
        "1 3 b7": "7{no5|(no5)}",
        "1 b3 b7": "m7(no5)",
    },
    "Sixths": {
        "1 3 5 6": "6 {maj|M}6 add6",
        "1 b3 5 6": "MINOR6",
        "1 3 (5) 6 9": "6{/9|9|add9|(9)|(add9)}",
        "1 b3 (5) 6 9": "{m|min|-}6{/9|9} m6{add9|(9)|(add9)}",
        "1 b3 (5) b6": "m{b6|(b6)} -b6",
        "1 3 (5) 6 9 #11": "6{/9|9}{#11|(#11)}",
    },
    "Added notes": {
        "1 3 5 9": "add{9|2} (add{9|2})",
        "1 3 5 11": "add{11|4} (add{11|4})",
        "1 3 5 13": "add13",
        "1 3 5 b9": "addb9 (addb9)",
        "1 3 5 #11": "add#11 (add#11)",
        "1 b3 5 9": "madd{9|2} m(add{9|2}) {min|-}add9",
        "1 b3 5 11": "madd{11|4} m(add{11|4})",
        "1 3 5 9 11": "add9add11 (add9,add11)",
        "1 3 (5) b7 11": "7{add11|(add11)}",
        "1 3 (5) b7 13": "7{add13|(add13)}",
        "1 b3 (5) b7 11": "m7{add11|(add11)|add4}",
        "1 3 (5) 7 13": "maj7{add13|(add13)}",
        "1 b3 b5 bb7 9": "dim7(add9)",
    },
    "Sevenths": {
        "1 3 5 b7": "7 dom7",
        "1 3 5 7": "MAJOR7 MA7 △7 ∆7",
        "1 3 5 (7)": "^ Δ △",
        "1 b3 5 b7": "MINOR7 MI7",
        "1 b3 5 7": "m{maj|Maj|M}7 m({maj|M}7) minmaj7 min(maj7) mi(ma7) -{maj|^|Δ}7 -(maj7)",
        "1 b3 b5 b7": "MINOR7b5 {m|mi|-}7(b5) m7-5 ø ø7 Ø7 h7",
        "1 b3 b5 bb7": "dim7 o7 °7",
        "1 b3 b5 7": "dim{maj7|(maj7)|M7} o^7",
        "1 3 #5 b7": "aug7 +7 7aug",
    },
    "Ninths to thirteenths": {
        "1 3 (5) b7 9": "9 7(9)",
        "1 3 (5) 7 9": "MAJOR9 maj7(9)",
        "1 b3 (5) b7 9": "MINOR9 m7(9)",
        "1 b3 (5) 7 9": "m{maj|M}9 m(maj9) -^9",
        "1 (3) (5) b7 (9) 11": "11 7(11)",
        "1 (3) (5) 7 (9) 11": "{maj|M}11",
        "1 b3 (5) b7 (9) 11": "MINOR11 m7(11)",
        "1 b3 (5) b7 9 11": "m9(11) m7(9,11)",
        "1 3 (5) b7 (9) (11) 13": "13 7(13)",
        "1 3 (5) b7 9 (11) 13": "9(13) 7(9,13)",
        "1 3 (5) 7 (9) (11) (#11) 13": "MAJOR13",
        "1 b3 (5) b7 (9) (11) 13": "MINOR13",
    },
    "One alteration": {
        "1 3 b5 b7": "7{b5|(b5)|-5}",
        "1 3 #5 b7": "7{#5|(#5)|+5}",
        "1 3 (5) b7 b9": "7{b9|(b9)|-9}",
        "1 3 (5) b7 #9": "7{#9|(#9)}",
        "1 3 (5) b7 (9) #11": "7{#11|(#11)}",
        "1 3 (5) b7 (9) (11) b13": "7{b13|(b13)}",
        "1 3 b5 b7 9": "9{b5|(b5)|-5}",
        "1 3 #5 b7 9": "9{#5|(#5)|+5} aug9",
        "1 3 (5) b7 9 #11": "9{#11|(#11)}",
        "1 3 (5) b7 9 (11) b13": "9{b13|(b13)}",
        "1 (3) (5) b7 b9 11": "11{b9|(b9)}",
        "1 3 b5 b7 (9) (11) 13": "13{b5|(b5)}",
        "1 3 (5) b7 b9 (11) 13": "13{b9|(b9)}",
        "1 3 (5) b7 #9 (11) 13": "13{#9|(#9)}",
        "1 3 (5) b7 (9) #11 13": "13{#11|(#11)}",
        "1 3 b5 7": "{maj|M}7{b5|(b5)}",
        "1 3 #5 7": "{maj|M|^}7#5 maj7{(#5)|+5} augmaj7 +M7",
        "1 3 #5 7 9": "maj9{#5|(#5)}",
        "1 3 (5) 7 (9) #11": "MAJOR7#11 {maj|M}7(#11)",
        "1 3 (5) 7 9 #11": "{maj|M|^}9#11 maj9(#11)",
        "1 3 (5) 7 (9) #11 13": "maj13{#11|(#11)}",
        "1 3 (5) 7 #9": "maj7{#9|(#9)}",
        "1 b3 (5) b7 (9) #11": "m7{#11|(#11)}",
        "1 b3 #5 b7": "m7{#5|(#5)|+5}",
        "1 b3 (5) b7 b9": "m7{b9|(b9)}",
        "1 b3 (5) b7 (9) (11) b13": "m7{b13|(b13)}",
        "1 b3 b5 b7 9": "m9{b5|(b5)} ø9",
        "1 b3 b5 b7 (9) 11": "m11{b5|(b5)} ø11",
    },
    "Several alterations": {
        "1 3 b5 b7 b9": "7{b5b9|b9b5|(b5,b9)|(b5b9)}",
        "1 3 b5 b7 #9": "7{b5#9|#9b5|(b5,#9)}",
        "1 3 #5 b7 b9": "7{#5b9|b9#5|(#5,b9)|(#5b9)} +7{b9|(b9)}",
        "1 3 #5 b7 #9": "7{#5#9|#9#5|(#5,#9)|(#5#9)} +7{#9|(#9)}",
        "1 3 (5) b7 b9 #9": "7{b9#9|(b9,#9)}",
        "1 3 (5) b7 b9 #11": "7{b9#11|(b9,#11)|(b9#11)|(b9)(#11)}",
        "1 3 (5) b7 #9 #11": "7{#9#11|(#9,#11)}",
        "1 3 (5) b7 b9 (11) b13": "7{b9b13|(b9,b13)|(b9b13)}",
        "1 3 (5) b7 #9 (11) b13": "7{#9b13|(#9,b13)}",
        "1 3 (5) b7 b9 (11) 13": "7(b9,13)",
        "1 3 (5) b7 9 #11": "7(9,#11)",
        "1 3 (5) b7 b9 #11 13": "13{b9#11|(b9,#11)}",
        "1 3 #5 7 (9) #11": "maj7{#5#11|(#5,#11)}",
        "1 b3 b5 b7 b9": "m7{b5b9|(b5,b9)}",
        "1 3 (b5) (5) (#5) b7 (b9) (#9)": "alt 7alt 7(alt)",
    },
    "Brazilian": {
        "1 3 5 7": "7M",
        "1 3 (5) 7 9": "7M{(9)|/9}",
        "1 3 (5) 7 (9) #11": "7M(#11)",
        "1 3 #5 7": "7M{(#5)|(5+)}",
        "1 b3 5 7": "m7M m(7M)",
        "1 b3 b5 (bb7)": "º",
        "1 b3 b5 bb7": "º7",
        "1 b3 b5": "m5- m(5-)",
        "1 3 #5": "5+ (5+)",
        "1 b3 b5 b7": "m7{(5-)|/5-}",
        "1 3 #5 b7": "7{(5+)|/5+}",
        "1 3 (5) b7 9": "7/9",
        "1 b3 (5) b7 9": "m7/9",
        "1 3 (5) b7 b9": "7{(9-)|/9-}",
        "1 3 (5) b7 #9": "7(9+)",
        "1 3 (5) b7 (9) #11": "7(11+)",
        "1 3 (5) b7 (9) (11) 13": "7/13",
        "1 3 (5) b7 9 (11) 13": "7(9/13) 7/9/13",
        "1 3 (5) b7 b9 (11) b13": "7(b9/b13)",
        "1 b3 (5) b7 9 11": "m7(9/11)",
        "1 3 (5) 7 9 #11": "7M(9/11+)",
        "1 3 (5) 6 7": "6(7M) 7M(6)",
        "1 3 (5) b7 (9) (11) b13": "7(13-)",
        "1 (3) 4 (5) b7": "7/4",
        "1 (3) 4 (5) b7 9": "7/4(9)",
    },
}

# Every suffix is tried on a natural, a sharp and a flat root, and the usual ones on every root.
SOME_ROOTS = "C F# Bb"
ROOTS = "C C# Db D D# Eb E F F# Gb G G# Ab A A# Bb B"
RARE_ROOTS = "Cb Fb E# B#"
COMMON = "{|m|7|m7|maj7}"
USUAL = "{|m} dim aug 5 sus sus2 sus4 6 m6 add9 7 m7 maj7 m7b5 dim7 7sus4 9 m9 maj9 11 13 7b9 7#9"

# A suffix, and the degrees that are often in its bass.
BASSES = {
    "": "2 3 4 5 b7 7",
    "m": "2 b3 5 6 b7 7",
    "7": "3 5 b7",
    "m7": "b3 4 5 b7",
    "maj7": "3 5 7",
    "6": "3 5",
    "m6": "b3",
    "6/9": "3 5",
    "5": "5",
    "sus": "3",
    "sus2": "3",
    "sus4": "4 5",
    "7sus4": "5",
    "add9": "3 5",
    "2": "3",
    "9": "3",
    "m9": "5",
    "maj9": "3",
    "dim": "b3",
    "dim7": "b5",
    "aug": "3",
    "m7b5": "b7",
    "7b9": "3",
    "7(b9)": "3",
    "-7": "b7",
    "7M": "3",
}
SLASH_ROOTS = "C D E Ab Bb F#"

# Other ways to write a root, and a suffix after it.
# `Do` is left out, since it is also D diminished.
SOLFEGE = {
    "Re": "D", "Ré": "D", "Mi": "E", "Fa": "F", "Fa#": "F#",
    "Sol": "G", "La": "A", "Sib": "Bb", "Si": "B",
}  # fmt: skip
GERMAN = {"H": "B", "Cis": "C#", "Fis": "F#", "Es": "Eb", "As": "Ab", "Des": "Db"}
ROOTS_IN_WORDS = {"C": "C", "F sharp": "F#", "B flat": "Bb"}
SUFFIXES_IN_WORDS = {
    " major": "",
    " minor": "m",
    " diminished": "dim",
    " augmented": "aug",
    " major 7": "maj7",
    " minor 7": "m7",
}

NO_CHORDS = """Chorus Bridge Coda Fine Ending Break Capo Intro Verse Amen Amazing Baby Bass Come
    Down Every Face Gone Hello Final Add Tacet Tag N.C. NC D.C. D.S. x2 % X Xm7 m7 /E C/X"""

Row = dict[str, object]


def expanded(patterns: str) -> list[str]:
    """`m{6|7} 9` is `m6`, `m7` and `9`."""
    for name, signs in SIGNS.items():
        patterns = patterns.replace(name, signs)
    return [
        "".join(choice)
        for pattern in patterns.split()
        for choice in product(*(part.split("|") for part in re.split(r"[{}]", pattern)))
    ]


DEGREES = {
    suffix: degrees
    for chords in CHORDS.values()
    for degrees, suffixes in chords.items()
    for suffix in expanded(suffixes)
}


def note_at(root: str, degree: str) -> str:
    return str(note_above(Note.named(root), degree.strip("()")))


def row(family: str, symbol: str, root: str, suffix: str, bass: str = "") -> Row:
    """The row for a `symbol` that is one way to write this root, suffix and bass."""
    degrees = DEGREES[suffix].split()
    notes = [note_at(root, it) for it in degrees if not it.startswith("(")]
    optional = [note_at(root, it) for it in degrees if it.startswith("(")]
    if bass and bass not in notes + optional:
        optional.append(bass)
    return {
        "symbol": symbol,
        "family": family,
        "notation": sorted(notations(symbol)),
        "root": root,
        "bass": bass or root,
        "degrees": DEGREES[suffix],
        "notes": notes,
        "optional": optional,
    }


def suffix_rows() -> Iterator[Row]:
    for family, chords in CHORDS.items():
        for suffix in expanded(" ".join(chords.values())):
            roots = ROOTS if suffix in expanded(USUAL) else SOME_ROOTS
            for root in roots.split():
                yield row(family, root + suffix, root, suffix)


def root_rows() -> Iterator[Row]:
    for root, suffix in product(RARE_ROOTS.split(), expanded(COMMON)):
        yield row("Rare roots", root + suffix, root, suffix)


def slash_rows() -> Iterator[Row]:
    for suffix, degrees in BASSES.items():
        roots = SLASH_ROOTS if suffix in expanded(COMMON) else SOME_ROOTS
        for degree, root in product(degrees.split(), roots.split()):
            bass = note_at(root, degree)
            if bass in f"{ROOTS} {RARE_ROOTS}".split():
                yield row("Slash basses", f"{root}{suffix}/{bass}", root, suffix, bass)


def unicode_rows() -> Iterator[Row]:
    signs = str.maketrans("b#", "♭♯")
    chords = [
        *product(["F#", "Bb", "Eb"], expanded(COMMON), [""]),
        *product(["C"], expanded("m7b5 7b9 7#9 7#11 7b13 7(b9) maj7#5"), [""]),
        ("D", "", "F#"),
        ("C", "7", "Bb"),
    ]
    for root, suffix, bass in chords:
        symbol = root + suffix + (f"/{bass}" if bass else "")
        yield row("Unicode signs", symbol.translate(signs), root, suffix, bass)


def name_rows() -> Iterator[Row]:
    # A small letter alone is a minor chord to some and a major one to others.
    for root, suffix in product(["A", "E", "F#", "Bb"], ["m", "m7", "maj7"]):
        yield row("Lower case", root.lower() + suffix, root, suffix)
    for (name, root), (words, suffix) in product(ROOTS_IN_WORDS.items(), SUFFIXES_IN_WORDS.items()):
        yield row("Words", name + words, root, suffix)
    for (name, root), suffix in product(SOLFEGE.items(), expanded(COMMON)):
        yield row("Solfège", name + suffix, root, suffix)
    for (name, root), suffix in product(GERMAN.items(), ["", "m", "7"]):
        yield row("German", name + suffix, root, suffix)


def no_chord_rows() -> Iterator[Row]:
    for text in NO_CHORDS.split():
        nothing: Row = {"root": None, "bass": None, "degrees": "", "notes": [], "optional": []}
        yield {"symbol": text, "family": "No chords", "notation": [], **nothing}


def suite() -> str:
    """One line for each row, so that a change is easy to see."""
    kinds = suffix_rows, root_rows, slash_rows, unicode_rows, name_rows, no_chord_rows
    lines = ",\n".join(json.dumps(it, ensure_ascii=False) for rows in kinds for it in rows())
    return f'{{"version": {VERSION},\n"about": {json.dumps(ABOUT)},\n"symbols": [\n{lines}\n]}}\n'


if __name__ == "__main__":
    Path(__file__).with_name("chords.json").write_bytes(suite().encode())

"""MusicXML: the `<harmony>` elements of a score. https://www.w3.org/2021/06/musicxml40/"""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from keyid.reading.formats.draft import Draft, chord_on
from keyid.reading.formats.markup import extent, parse_xml
from keyid.reading.found import Chart, Span
from keyid.reading.keys import KeyName
from keyid.reading.text.reasons import NO_CHORD
from keyid.theory import Chord, Key, Note
from keyid.theory.note import accidentals

_ROOT = "score-(?:part|time)wise"
# Comments and the like are matched only so that a tag inside one is passed over.
_HARMONY_TAGS = r"(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|(<harmony)(?=[\s/>])[^>]*>"
_SUFFIXES = {
    "major": "",
    "minor": "m",
    "augmented": "aug",
    "diminished": "dim",
    "dominant": "7",
    "major-seventh": "maj7",
    "minor-seventh": "m7",
    "diminished-seventh": "dim7",
    "augmented-seventh": "7#5",
    "half-diminished": "m7b5",
    "major-minor": "m(maj7)",
    "major-sixth": "6",
    "minor-sixth": "m6",
    "dominant-ninth": "9",
    "major-ninth": "maj9",
    "minor-ninth": "m9",
    "dominant-11th": "11",
    "major-11th": "maj11",
    "minor-11th": "m11",
    "dominant-13th": "13",
    "major-13th": "maj13",
    "minor-13th": "m13",
    "suspended-second": "sus2",
    "suspended-fourth": "sus4",
    "power": "5",
    # Not in the standard, but MuseScore 1 and music21 write them.
    "dominant-seventh": "7",
    "minor-major": "m(maj7)",
    "augmented-ninth": "9#5",
}
# How many fifths each mode's tonic lies above that of the major key with its signature.
_CHURCH_MODES = {"lydian": -1, "mixolydian": 1, "dorian": 2, "phrygian": 4, "locrian": 5}


def recognises(text: str) -> bool:
    return bool(re.search(rf"<{_ROOT}(?:\s[^<>]*)?>\s*<", text))


def split(text: str) -> list[str]:
    return [text]


def read(song: str) -> Chart:
    score = parse_xml(song, _ROOT)
    tags = re.compile(_HARMONY_TAGS).finditer(song, *extent(song, _ROOT))
    spans = dict(zip(score.iter("harmony"), (it.span() for it in tags if it[1]), strict=False))
    # Parts repeat one another's chords, so only the one with the most is read.
    parts = sorted(_parts(score), key=lambda part: -len(part.findall("*/harmony"))) or [score]

    draft = Draft()
    titles = "work/work-title", "movement-title", "credit[credit-type='title']/credit-words"
    draft.title = next(filter(None, (score.findtext(path, "").strip() for path in titles)), "")
    draft.artist = score.findtext("identification/creator[@type='composer']", "")
    draft.shift = _integer(parts[0], ".//transpose/chromatic")
    if (key := _opening_key(parts)) is not None:
        _read_key(draft, key)
    for harmony in parts[0].iter("harmony"):
        _read_harmony(draft, harmony, spans[harmony])
    return draft.chart()


def _parts(score: Element) -> list[Element]:
    """Each part, whose children are its measures. A timewise score nests them the other way."""
    timewise: dict[str | None, Element] = defaultdict(lambda: Element("part"))
    for measure in score.findall("measure/part"):
        timewise[measure.get("id")].append(measure)
    return [*score.findall("part"), *timewise.values()]


def _opening_key(parts: list[Element]) -> Element | None:
    """The signature in force at the first chord of `parts[0]`.

    A staff of slashes or drums has none, so a part at the same pitch lends it one.
    """
    first = next((at for at, it in enumerate(parts[0]) if it.find("harmony") is not None), 0)
    pitch = _integer(parts[0], ".//transpose/chromatic") % 12
    for part in parts:
        keys = [key for measure in part[: first + 1] for key in measure.iter("key")]
        if not keys or _integer(part, ".//transpose/chromatic") % 12 != pitch:
            continue
        is_unpitched = part.findtext(".//clef/sign", "").strip() in ("percussion", "none", "TAB")
        is_keyless = is_unpitched or keys[-1].findtext("mode", "").strip() == "none"
        if not is_keyless or _integer(keys[-1], "fifths"):
            return keys[-1]
    return None


def _integer(parent: Element, path: str) -> int:
    """The number at a path, or zero if it is missing. Some programs write `-1.0`."""
    number = re.match(r"\s*([+-]?[0-9]{1,2})", parent.findtext(path, ""))
    return int(number[1]) if number else 0


def _read_key(draft: Draft, key: Element) -> None:
    mode, fifths = key.findtext("mode", "").strip(), _integer(key, "fifths")
    if key.find("fifths") is None or abs(fifths) > 7:
        return
    major = Key(Note(fifths), "major")
    if mode in _CHURCH_MODES:
        draft.state_key(0, KeyName(major.tonic.shifted(_CHURCH_MODES[mode]), None))
    elif mode in ("minor", "aeolian"):
        draft.state_key(0, KeyName.of(major.relative))
    else:
        # Programs write `major` for any signature, so it rules out no minor key.
        draft.state_key(0, KeyName.of(major))
        draft.is_signature = True


def _read_harmony(draft: Draft, harmony: Element, span: Span) -> None:
    kind = harmony.findtext("kind", "").strip()
    printed = next((each.get("text") for each in harmony.findall("kind")), None)
    root, bass = _note(harmony, "root"), _note(harmony, "bass")
    if kind == "none":
        draft.ignore(span, printed or "N.C.", NO_CHORD)
    elif harmony.get("type") == "alternate" or not root:
        draft.add(span, " ".join("".join(harmony.itertext()).split()) or "harmony", None)
    else:
        suffix = _SUFFIXES.get(kind, printed or kind)
        degrees = "".join(map(_degree, harmony.findall("degree")))
        chord = chord_on(root, suffix + degrees, bass)
        if chord and not bass:
            chord = _inverted(chord, _integer(harmony, "inversion"))
        draft.add(span, f"{root} {printed or kind}{degrees}", chord)


def _note(harmony: Element, role: str) -> str | None:
    step = harmony.findtext(f"{role}/{role}-step", "").strip()
    sharps = _integer(harmony, f"{role}/{role}-alter")
    return step + accidentals(sharps) if re.fullmatch("[A-G]", step) and abs(sharps) < 3 else None


def _degree(degree: Element) -> str:
    value, sharps = _integer(degree, "degree-value"), _integer(degree, "degree-alter")
    if degree.findtext("degree-type", "").strip() == "subtract":
        return f"(no{value})" if value in (1, 3, 5) else ""
    if value == 7:
        # An added degree is relative to a dominant chord, though some programs flatten this one.
        return "(maj7)" if sharps > 0 else "(b7)"
    return f"({accidentals(sharps) or 'add'}{value})"


def _inverted(chord: Chord, inversion: int) -> Chord:
    """Intervals are counted in fifths, so that the bass is spelled as the chord spells it."""
    third = {4: 4, 3: -3, 5: -1, 2: 2}
    fifth = {7: 1, 6: -6, 8: 8}
    seventh = {10: -2, 11: 5, 9: -9 if chord.seventh else 3}
    choices = {1: third, 2: fifth, 3: seventh}.get(inversion, {})
    interval = next((fifths for tone, fifths in choices.items() if tone in chord.tones), None)
    return chord if interval is None else chord.on(chord.root, chord.root.shifted(interval))

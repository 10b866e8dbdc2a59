"""Tells rows of notes from rows of major chords: `C E G` may be either."""

import re
from functools import lru_cache
from itertools import pairwise

from keyid.reading.notes import words
from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Cluster, Series
from keyid.reading.text.tokens import Context, Labels, Token
from keyid.theory import Chord

_GUITAR_TUNINGS = words("eadgbe eadghe ebgdae dadgbe ebabdbgbbbeb d#g#c#f#a#d# milaresolsimi")
# These could be progressions too, so they count only in a text about strings.
_TUNINGS = _GUITAR_TUNINGS | words("dadgad dgdgbd dadf#ad dgcfad gcea dgbe eadg beadg gdae cgda")
_ABOUT_STRINGS = lexicon.TUNING | lexicon.STRING | lexicon.STRINGED
_OF_NOTES = lexicon.ABOUT_NOTES | lexicon.INSTRUMENT
_OF_CHORDS = lexicon.CHORDS | lexicon.PROGRESSION | lexicon.SECTION | lexicon.OVER
_OF_PLAYING = lexicon.SONG | lexicon.NEXT


def spellings(tokens: list[Token]) -> Labels:
    """The notes that follow a chord to spell it: `Am (A C E)`, `G7 = G, B, D, F`."""
    for head in tokens:
        token, mark = head.after, head.trail.strip(" *")
        if head.chord and mark and not mark.strip(":=-–—>→( ["):
            unnamed, notes = set(_pitches(head.chord)), []
            while token.chord and token.word.is_note and token.chord.root.pitch in unnamed:
                unnamed.remove(token.chord.root.pitch)
                notes.append(token)
                token = token.after.after if token.after.word.text in lexicon.AND else token.after
            if len(notes) > 2 > len(unnamed) and all(t.trail.strip() != mark for t in notes[:-1]):
                yield notes, reasons.NOTE


def rows_of_notes(found: list[Series], context: Context) -> Labels:
    """Tunings, scales, melodies, a chord's notes, a key's chords and the parts of a form."""
    is_about_notes = bool(context.words & (_OF_NOTES | lexicon.ONE_CHORD))
    is_question = context.is_brief and len(found) == 1
    enough = 2 if is_about_notes else 3
    named: set[frozenset[int]] = set()
    listed: list[Chord] = []  # The last list of what can only be chords.
    for series in found:
        for cluster in series.clusters:
            is_the_question = is_question and len(series.clusters) == 1
            if len(cluster) > 2 and (why := _set_phrase(cluster, is_the_question, context)):
                yield cluster, why
        chords = series.chords
        is_run = len(chords) > 5 and not series.is_bare and {*_steps(chords)} == {1}
        is_stock = cues.IN_A_KEY.fit(series.first) and len({*chords}) == len(chords) > 4
        if len(chords) < 2 or (context.is_sheet and series.first.is_charted):
            pass
        elif why := _pitches_or_parts(series):
            yield series.tokens, why
        elif len(found) > 1 and (is_run or (is_stock and lexicon.WHICH.isdisjoint(series.lead_in))):
            yield series.tokens, reasons.DIATONIC  # `C Dm Em F G Am` is what a key offers.
        elif not series.is_bare:
            listed = chords if len(chords) > 2 else listed
        elif (is_about_notes or not is_question) and _note_signs(series, named, listed) >= enough:
            yield series.tokens, reasons.SCALE if _is_scale(chords) else reasons.NOTE
        if is_about_notes or not series.is_bare:
            named.update(map(_pitches, series.chords))


def _note_signs(series: Series, named: set[frozenset[int]], listed: list[Chord]) -> int:
    """Weighs the signs that bare letters are notes against the signs that they are chords."""
    chords, lead_in = series.chords, series.lead_in
    pitches, steps = [chord.root.pitch for chord in chords], _steps(chords)
    topic = next((word for word in lead_in if word in _OF_NOTES or word in _OF_CHORDS), "")
    is_topic_notes = topic in _OF_NOTES and (topic not in lexicon.SCALE or len(set(pitches)) > 4)
    semitones = {(second - first) % 12 for first, second in pairwise(pitches)}
    # The bass or another voice has one note of each chord. Among triads, that is often chance.
    may_be_voice = len(pitches) == len(listed) > max(3, 2 * sum(not c.suffix for c in listed))
    signs = (
        # The words around them.
        (5, cues.CALLED_NOTES.fit(series.first, series.last)),
        (-5, cues.CALLED_CHORDS.fit(series.first, series.last)),
        (1 + (topic in lead_in[:3] or topic in lexicon.NOTES), is_topic_notes),
        (-3 if topic in lead_in[:6] else -1, topic in _OF_CHORDS),
        (-1, not (is_topic_notes or _OF_PLAYING.isdisjoint(lead_in[:6]))),
        (2 if series.links & lexicon.AND else 1, listed and not series.first.is_charted),
        (2, named and series.is_loose and series.first.left.folded in lexicon.IN),
        # Their shape.
        (2 + (len(steps) > 4), _is_scale(chords)),
        (4, len(steps) > 5 and set(steps) in ({3}, {4})),  # The circle of fifths.
        (min(len(steps), 3), len(steps) > 1 and set(steps) == {2}),  # Stacked thirds.
        (2, len(steps) > 1 and semitones in ({1}, {11})),  # A chromatic line.
        (3, len(steps) > 1 and frozenset(pitches) in named),  # A chord that was named.
        (-1, any({(p - one) % 12 for p in pitches} == {0, 5, 7} for one in pitches[:3])),  # I IV V.
        (2, may_be_voice and all(p in _pitches(c) for p, c in zip(pitches, listed, strict=True))),
    )
    return sum(weight for weight, is_there in signs if is_there)


def _set_phrase(cluster: Cluster, is_the_question: bool, context: Context) -> str:
    """An instrument's strings, or `do re mi`."""
    notes = [token.folded for token in cluster[:9]]
    # Four strings have four notes; `A D E A` is a progression.
    may_be_strings = all(t.word.is_note for t in cluster) and (notes[4:] or len({*notes}) == 4)
    spelled = "" if is_the_question else "".join(notes)
    tunings = _TUNINGS if context.words & _ABOUT_STRINGS else _GUITAR_TUNINGS
    if spelled in tunings or (may_be_strings and cues.STRINGS.fit(cluster[0], cluster[-1])):
        return reasons.TUNING
    is_sung = spelled.startswith("doremi") and cluster[1].is_lower and context.language == "english"
    return reasons.SCALE if is_sung else ""


def _pitches_or_parts(series: Series) -> str:
    """Pitches, `C4 E4 G4`, and the parts of a form, `A-B-A-C` or `A B1 A B2`."""
    typed = " ".join(token.folded for token in series.tokens)
    beside = f"{series.first.before.folded} {series.first.after.folded} {series.last.after.folded}"
    is_numbered = typed[-1].isdigit() and re.fullmatch(r"([a-g][b#]?[1-6] ?)+", typed)
    # No chord has a 3 or a 1, and few songs have only 4s.
    if is_numbered and re.search(r"\b[a-g][b#]?[134]\b", f"{typed} {beside}"):
        return reasons.NOTE
    is_spoken_of = not lexicon.FORM.isdisjoint([*series.lead_in[:4], series.last.after.folded])
    is_form = is_spoken_of or (typed[:2] == "a " and series.first.after.folded in ("b1", "a1"))
    return reasons.SECTION if is_form and re.fullmatch(r"(?=.*a)([a-e][12]?\b ?)+", typed) else ""


@lru_cache(maxsize=1024)
def _pitches(chord: Chord) -> frozenset[int]:
    return frozenset((chord.root.pitch + tone) % 12 for tone in chord.tones)


def _steps(chords: list[Chord]) -> list[int]:
    """How many letters each root lies above the one before."""
    return [4 * (second.root.fifths - first.root.fifths) % 7 for first, second in pairwise(chords)]


def _is_scale(chords: list[Chord]) -> bool:
    """Five notes or more, by seconds and the odd third, up or down an octave at most."""
    ways = (_steps(chords), _steps(chords[::-1]))
    return len(chords) > 4 and any(max(w) < 3 and sum(w) < 8 and w.count(1) > 1 for w in ways)

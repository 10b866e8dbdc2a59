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
_PITCH = re.compile(r"[a-g][b#]?[1-6]")
_ENOUGH = 3


def spellings(tokens: list[Token]) -> Labels:
    """The notes that follow a chord to spell it: `Am (A C E)`, `G7 = G, B, D, F`."""
    for head in tokens:
        token, mark = head.after, head.trail.strip(" *")
        if not (head.chord and mark) or mark.strip(":=-–—>→( ["):
            continue
        unnamed, notes = set(_pitches(head.chord)), []
        while token.chord and token.word.is_note and token.chord.root.pitch in unnamed:
            unnamed.remove(token.chord.root.pitch)
            notes.append(token)
            token = token.after.after if token.after.word.text in lexicon.AND else token.after
        if len(notes) > 2 > len(unnamed) and all(it.trail.strip() != mark for it in notes[:-1]):
            yield notes, reasons.NOTE


def rows_of_notes(found: list[Series], context: Context) -> Labels:
    """Tunings, scales, melodies, a chord's notes, a key's chords and the parts of a form."""
    is_about_notes = context.mentions(_OF_NOTES | lexicon.ONE_CHORD)
    is_question = context.is_brief and len(found) == 1
    named: set[frozenset[int]] = set()
    listed: list[Chord] = []  # The last list of what can only be chords.
    for series in found:
        for cluster in (cluster for cluster in series.clusters if len(cluster) > 2):
            is_question_itself = is_question and len(series.clusters) == 1
            if why := _set_phrase(cluster, is_question_itself, context):
                yield cluster, why
        chords = series.chords
        if len(chords) < 2 or (context.is_sheet and series.first.is_charted):
            pass
        elif _are_pitches(series):
            yield series.tokens, reasons.NOTE
        elif is_question and not is_about_notes:
            pass
        elif _is_form(series):
            yield series.tokens, reasons.SECTION
        elif len(found) > 1 and _are_chords_of_a_key(series):
            yield series.tokens, reasons.DIATONIC
        elif not series.is_bare:
            listed = chords if len(chords) > 2 else listed
        elif _note_signs(series, is_about_notes, named, listed) >= _ENOUGH:
            yield series.tokens, reasons.SCALE if _is_scale(chords) else reasons.NOTE
        if is_about_notes or not series.is_bare:
            named.update(map(_pitches, series.chords))


def _note_signs(
    series: Series, is_about_notes: bool, named: set[frozenset[int]], listed: list[Chord]
) -> int:
    """Weighs the signs that bare letters are notes against the signs that they are chords."""
    chords, lead_in = series.chords, series.lead_in
    pitches, steps = [chord.root.pitch for chord in chords], _steps(chords)
    topic = next((word for word in lead_in if word in _OF_NOTES or word in _OF_CHORDS), "")
    is_topic_notes = topic in _OF_NOTES and (topic not in lexicon.SCALE or len(set(pitches)) > 4)
    semitones = {(second - first) % 12 for first, second in pairwise(pitches)}
    is_three_chord_song = any({(p - one) % 12 for p in pitches} == {0, 5, 7} for one in pitches[:3])
    follow_up = {token.folded for token in series.last.following(16)}
    signs = (
        # The words around them.
        (5, cues.CALLED_NOTES.fit(series.first, series.last)),
        (-5, cues.CALLED_CHORDS.fit(series.first, series.last)),
        (1, is_topic_notes),
        (1, is_topic_notes and (topic in lead_in[:3] or topic in lexicon.NOTES)),
        (-2, topic in _OF_CHORDS and topic in lead_in[:6]),
        (-1, not (is_topic_notes or _OF_PLAYING.isdisjoint(lead_in[:6]))),
        (-1, topic in _OF_CHORDS or (not topic and "chord" in lead_in[4:])),
        (1, not lexicon.ONE_CHORD.isdisjoint(lead_in[:4])),
        (1, not _OF_NOTES.isdisjoint(follow_up) and _OF_CHORDS.isdisjoint(lead_in)),
        (1, is_about_notes),
        (1, bool(listed) and not series.first.is_charted),
        (1, bool(listed) and series.is_linked_by(lexicon.AND)),
        (2, bool(named) and series.is_loose and series.first.left.folded in lexicon.IN),
        # Their shape.
        (2 + (len(steps) > 4), _is_scale(chords)),
        (4, len(steps) > 5 and set(steps) in ({3}, {4})),  # The circle of fifths.
        (min(len(steps), 3), len(steps) > 1 and set(steps) == {2}),  # Stacked thirds.
        (2, len(steps) > 1 and semitones in ({1}, {11})),  # A chromatic line.
        (3, len(steps) > 1 and frozenset(pitches) in named),  # A chord that was named.
        (-1, is_three_chord_song),
        (2, _is_voice(pitches, listed)),
        (1, any(token.folded in ("cb", "fb", "e#", "b#") for token in series.tokens)),
    )
    return sum(weight for weight, is_there in signs if is_there)


def _set_phrase(cluster: Cluster, is_question_itself: bool, context: Context) -> str:
    notes = [token.folded for token in cluster[:9]]
    # Four strings have four notes; `A D E A` is a progression.
    may_be_strings = all(t.word.is_note for t in cluster) and (notes[4:] or len({*notes}) == 4)
    if may_be_strings and cues.STRINGS.fit(cluster[0], cluster[-1]):
        return reasons.TUNING
    spelled = "" if is_question_itself else "".join(notes)
    if spelled.startswith("doremi") and cluster[1].is_lower and context.language == "english":
        return reasons.SCALE
    tunings = _TUNINGS if context.mentions(_ABOUT_STRINGS) else _GUITAR_TUNINGS
    return reasons.TUNING if spelled in tunings else ""


def _are_pitches(series: Series) -> bool:
    """`C4 E4 G4`, `B2 D3 F#3`. No chord has a 3 or a 1, and few songs have only 4s."""
    if not all(_PITCH.fullmatch(t.folded) for t in series.tokens):
        return False
    beside = (series.first.before, series.first.after, series.last.after)
    octaves = {t.folded[-1] for t in (*series.tokens, *beside) if _PITCH.fullmatch(t.folded)}
    return not octaves.isdisjoint("134")


def _is_form(series: Series) -> bool:
    """`A-B-A-C`, where a form is spoken of or the letters are numbered."""
    letters = {token.folded.rstrip("12") for token in series.tokens}
    is_spoken_of = not lexicon.FORM.isdisjoint([*series.lead_in[:4], series.last.after.folded])
    is_counted = series.first.folded == "a" and series.first.after.folded in ("b1", "a1")
    return "a" in letters and letters <= {*"abcde"} and (is_spoken_of or is_counted)


def _are_chords_of_a_key(series: Series) -> bool:
    """`C Dm Em F G Am Bdim` says what a key offers, not what is played."""
    chords = series.chords
    if len(chords) > 5 and set(_steps(chords)) == {1}:
        return any(chord.has_minor_third for chord in chords)
    is_asked = any(a in lexicon.KEY and b in lexicon.WHICH for a, b in pairwise(series.lead_in))
    is_keyed = not is_asked and bool(cues.IN_A_KEY.fit(series.first))
    return is_keyed and len(set(chords)) == len(chords) > 4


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


def _is_voice(pitches: list[int], chords: list[Chord]) -> bool:
    """One note from each of some chords, most of them not bare: their bass or another voice."""
    if not len(pitches) == len(chords) > 3 or sum(not c.suffix for c in chords) * 2 >= len(chords):
        return False
    return all(pitch in _pitches(chord) for pitch, chord in zip(pitches, chords, strict=True))

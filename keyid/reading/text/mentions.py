"""Finds the keys, scales, strings, notes and names that are spelled like chords."""

import re
from itertools import takewhile

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Cluster, Series
from keyid.reading.text.tokens import Context, Labels, Token
from keyid.theory import Chord

_LONGEST_REACH = 12
_NOUNS = lexicon.NAMED | lexicon.THING | lexicon.STRING | lexicon.SCALE | lexicon.KEY
_PLURALS = ({f"{noun}s" for noun in _NOUNS} & _NOUNS) | {"notes"}
_BEFORE_A_KEY = lexicon.IN | lexicon.OF | lexicon.KEY
# Phrases judge `G-chord`, `G-string` and `drop-D`.
_NO_COMPOUNDS = (lexicon.MUSIC - lexicon.STRINGED) | lexicon.STRING | lexicon.TUNING | {"drop"}
_ABOUT_STRINGS = lexicon.TUNING | lexicon.STRING | lexicon.STRINGED | {"tune"}


def claimed_by_phrases(found: list[Series], context: Context) -> Labels:
    """The names that the words around them claim."""
    is_unmusical = context.words and context.words.isdisjoint(lexicon.MUSIC)
    for series in found:
        if is_unmusical and len(series) == 2 and series.last.lead == "&":  # `A&E`
            yield series.tokens, reasons.NAME
        for at, (*chords, last) in enumerate(series.clusters):
            # `Is Am F C G A minor or C major?`
            is_guess = last.is_written_key and chords[1:] and cues.YES_OR_NO.fit(chords[0], last)
            if is_guess and not any(token.is_written_key for token in chords):
                yield [last], reasons.KEY
            elif last.chord and not chords:
                yield from _claims(series, at, is_alone=len(found) == 1)


def _claims(series: Series, at: int, is_alone: bool) -> Labels:
    token = series.clusters[at][0]
    if (token.is_code or token.word.shape == "unlikely") and _is_fused(token):
        yield [token], reasons.NAME
    for mention in cues.MENTIONS:
        if not (token.chord and mention.applies(token) and (frame := mention.frames.fit(token))):
            continue
        is_listed = len(series.tokens) > 2 and len(series.clusters[-1]) == 1
        is_sought = is_listed or series.last.is_charted or (is_alone and not token.is_written_key)
        is_asked_about = cues.ASKED_ABOUT.fit(token) or (is_sought and cues.KEY_OF.fit(token))
        if mention.why == reasons.KEY and is_asked_about:
            return
        yield _reach(mention, series, at, 1 if frame.before else -1), mention.why


def _is_fused(token: Token) -> bool:
    """`USB-C`, `R&B`, `E-mail`, `C++`, and the label in `B: G C D`."""
    for mark, other in ((token.lead, token.before), (token.trail, token.after)):
        if mark in tuple("-&+") and other.may_be_noun and other.folded not in _NO_COMPOUNDS:
            return True
    is_label = token.trail.strip(" *") == ":" != token.trail and bool(token.after.chord)
    return "++" in token.trail or (is_label and token.left.folded not in _BEFORE_A_KEY)


def _reach(mention: cues.Mention, series: Series, at: int, step: int) -> list[Token]:
    """The names that a phrase claims, from the one that it fits and away from its words."""
    places = range(at, len(series.clusters) if step > 0 else -1, step)[:_LONGEST_REACH]
    row = series.clusters[at][0].row
    clusters = (series.clusters[place] for place in places if series.clusters[place][0].row == row)
    alike = [each[0] for each in takewhile(lambda c: not c[1:] and mention.applies(c[0]), clusters)]
    joints = [series.joints[place + (step < 0)] for place in places[1 : len(alike)]]
    cue = alike[0].left if step > 0 else alike[0].right
    if cue.folded in _PLURALS or (mention.frames is cues.STRINGS and len(alike) > 3):
        return alike
    if choices := [count for count, joint in enumerate(joints, 2) if joint & lexicon.OR]:
        return alike[: choices[-1]]
    if step < 0 and len(series.tokens) == len(alike) > 2:
        return []  # "G, C, D is my key" speaks of all three.
    if not (mention.is_weak and joints) or joints[0] & lexicon.PLAY:
        return alike[:1]
    return [] if len(alike) > 2 else alike if joints[0] else alike[:1]


def spellings(tokens: list[Token]) -> Labels:
    """The notes that follow a chord to spell it: `Am (A C E)`, `G7 = G, B, D, F`."""
    for head in tokens:
        token, mark = head.after, head.trail.strip(" *")
        if head.chord and mark and not mark.strip(":=-–—>→( ["):
            unnamed, notes = set(pitches(head.chord)), []
            while token.chord and token.word.is_note and token.chord.root.pitch in unnamed:
                unnamed.remove(token.chord.root.pitch)
                notes.append(token)
                token = token.after
                if token.word.text in lexicon.AND and token.trail == " ":
                    token = token.after
            if len(notes) > 2 > len(unnamed) and all(t.trail.strip() != mark for t in notes[:-1]):
                yield notes, reasons.NOTE


def pitches(chord: Chord) -> frozenset[int]:
    return frozenset((chord.root.pitch + tone) % 12 for tone in chord.tones)


def set_rows(found: list[Series], context: Context) -> Labels:
    """Rows that their form gives away: tunings, `do re mi`, pitches and the parts of a song."""
    for series in found:
        is_the_question = context.is_brief and len(found) == len(series.clusters) == 1
        for cluster in series.clusters:
            if len(cluster) > 2 and (why := _tuning_or_scale(cluster, is_the_question, context)):
                yield cluster, why
        is_on_sheet = context.is_sheet and series.first.is_charted
        if len(series.chords) > 1 and not is_on_sheet and (why := _pitches_or_parts(series)):
            yield series.tokens, why


def _tuning_or_scale(cluster: Cluster, is_the_question: bool, context: Context) -> str:
    """An instrument's strings, or `do re mi`."""
    notes = [token.folded for token in cluster[:9]]
    # Four strings have four notes; `A D E A` is a progression.
    may_be_strings = all(t.word.is_note for t in cluster) and (notes[4:] or len({*notes}) == 4)
    spelled = "" if is_the_question else "".join(notes)
    tunings = lexicon.TUNINGS if context.words & _ABOUT_STRINGS else lexicon.GUITAR_TUNINGS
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

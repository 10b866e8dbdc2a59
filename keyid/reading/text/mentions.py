"""Finds the keys, scales, strings, notes and names that are spelled like chords."""

from itertools import takewhile

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Labels, Token

_LONGEST_REACH = 12
_NOUNS = lexicon.NAMED | lexicon.THING | lexicon.STRING | lexicon.SCALE | lexicon.KEY
_PLURALS = ({f"{noun}s" for noun in _NOUNS} & _NOUNS) | {"notes"}
_BEFORE_A_KEY = lexicon.IN | lexicon.OF | lexicon.KEY
# Phrases judge `G-chord`, `G-string` and `drop-D`.
_NO_COMPOUNDS = (lexicon.MUSIC - lexicon.STRINGED) | lexicon.STRING | lexicon.TUNING | {"drop"}


def mentions(found: list[Series]) -> Labels:
    """The names that the words around them claim."""
    for series in found:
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

"""Chords that stand alone in prose. Where a text has no list, they are gathered one by one."""

from enum import IntEnum

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context, Labels, Token

_OF_CHORDS = lexicon.CHORD | lexicon.PROGRESSION | lexicon.SONG


class Support(IntEnum):
    """How clearly the words around a name say that it is a chord."""

    NONE = 0
    HINTED = 1  # "with G", "the G", "G comes next"
    PLAYED = 2  # "ends on G", "C then G"
    SURE = 3  # "a G chord", `Gm7`


def gather(found: list[Series], context: Context) -> Labels:
    """Labels all but the first mention of each chord."""
    doubts = {series: doubt(series, context) for series in found}
    if not (context.mentions(lexicon.MUSIC) or _is_crowded(found)):
        for series in found:
            is_code = all(token.is_code or token.is_homonym for token in series.tokens)
            if is_code and not doubts[series] and support(series) < Support.SURE:
                doubts[series] = reasons.NOT_MUSIC
    # A post about a song names several chords. One about theory names a chord in passing.
    chords = {chord for series in found if not doubts[series] for chord in series.chords}
    in_passing = reasons.COMMENT if len(chords) < 2 and not context.is_brief else ""
    named = set()
    for series in found:
        for token in series.tokens:
            if why := doubts[series] or in_passing:
                yield [token], reasons.WORD if token.is_small_word else why
            elif token.chord in named and not _is_played_again(token):
                yield [token], reasons.AGAIN
            else:
                named.add(token.chord)


def _is_crowded(found: list[Series]) -> bool:
    """So many candidates that the text must be about music. `E4` may be a square in chess."""
    tokens = [token for series in found for token in series.tokens if not token.is_small_word]
    names = {token.folded for token in tokens if token.folded[1:] != "4"}
    return not names <= {*"abc"} and len(names) > (1 if any(map(support, found)) else 2)


def _is_played_again(token: Token) -> bool:
    """`A. D. E. A.`, `…and back to G`."""
    return not (token.before or token.after) or bool(cues.NARRATED.fit(token))


def support(series: Series) -> Support:
    first, last = series.first, series.last
    is_spelled = last.after.label == reasons.NOTE and last.trail.strip() in tuple("=:-(")
    if is_spelled or any(t.word.shape == "symbol" and not t.word.is_key for t in series.tokens):
        return Support.SURE
    is_called = cues.CALLED_A_CHORD.fit(first, last) or cues.ASKED_ABOUT.fit(first)
    if is_called and not first.is_small_word:
        return Support.SURE
    if cues.PLAYED.fit(first, last) or series.is_presented or series.is_linked_by(lexicon.THEN):
        return Support.PLAYED
    return Support.HINTED if cues.HINTED.fit(first, last) else Support.NONE


def doubt(series: Series, context: Context) -> str:
    """Why a lone candidate, a pair or a choice of several is no chord, if it is none."""
    tokens, first, level = series.tokens, series.first, support(series)
    is_alone = first is series.last
    if is_alone and not (context.is_brief or lexicon.CONSIDER.isdisjoint(series.lead_in[:3])):
        return reasons.COMMENT
    if level == Support.SURE:
        return ""
    if (is_alone or not context.is_brief) and any(_is_word(token, level) for token in tokens):
        return reasons.WORD
    if all(token.is_written_key for token in tokens):  # `G major` is a key unless it is played.
        is_asked = context.mentions(lexicon.WHICH) and context.mentions(lexicon.KEY)
        is_pair = not (is_alone or series.is_choice) and (level or is_asked)
        is_chord = level == Support.PLAYED or is_pair or first.left.folded in lexicon.INDEFINITE
        return "" if is_chord else reasons.KEY
    if series.is_bare and not context.is_brief:
        is_in_chord_talk = not is_alone and context.mentions(_OF_CHORDS)
        if lexicon.ABOUT_NOTES.intersection(series.lead_in if is_in_chord_talk else context.words):
            return reasons.NOTE
        return "" if level == Support.PLAYED else reasons.COMMENT
    is_name = first.right.may_be_noun and first.left.folded in lexicon.DETERMINER
    is_beside_noun = not level and (first.left.may_be_noun or first.right.may_be_noun)
    return reasons.NAME if is_alone and first.is_code and (is_name or is_beside_noun) else ""


def _is_word(token: Token, level: Support) -> bool:
    # No article ends a clause, but the Spanish for "sun" does.
    ends_clause = token.word.notation == "letters" and not token.right
    needed = Support.HINTED if ends_clause else Support.PLAYED
    return token.word.shape == "unlikely" or (token.is_small_word and level < needed)

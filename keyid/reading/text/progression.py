"""Finds what is played: a text's lists, or else its lone chords. The rest is comment."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context, Labels, Token
from keyid.theory import Chord

_OF_CHORDS = lexicon.CHORD | lexicon.PROGRESSION | lexicon.SONG


class Support(IntEnum):
    """How clearly the words around a name say that it is a chord."""

    NONE = 0
    HINTED = 1  # "with G", "the G", "G comes next"
    PLAYED = 2  # "ends on G", "C then G"
    SURE = 3  # "a G chord", `Gm7`


def find_lists(found: list[Series], context: Context) -> list[Series]:
    """Lines of chords and series of three or more. Failing those, pairs that are played."""
    has_lines = any(map(_is_charted, found))
    lists = [s for s in found if _is_charted(s) or _is_list(s, has_lines, context)]
    return lists or [series for series in found if _is_played_pair(series, context)]


def _is_charted(series: Series) -> bool:
    """On a line of chords, unless it is spelled out there or is a guess at the key after them."""
    is_guess = series.first.before.chord and series.first.is_written_key
    is_charted = any(token.is_charted for token in (*series.clusters[0][:2], series.last))
    return is_charted and not (is_guess or series.last.after.label == reasons.NOTE)


def _is_list(series: Series, has_lines: bool, context: Context) -> bool:
    """Among lyrics and playing tips, only `G D let it ring` and `The outro is G C D` count."""
    if series.links and [token.folded for token in series.tokens] == [*"abc"]:
        return _support(series) >= Support.PLAYED  # "A, B and C" often counts things.
    is_sung = series.last.is_small_word and len({*series.chords}) == 1  # "la la la"
    is_aside = is_sung or series.is_choice or (has_lines and series.lead_in[-1:] == ["tip"])
    is_long = len(series.tokens) > 2 and (series.is_presented or not context.is_sheet)
    opens_line = has_lines and len(series.clusters[0]) > 1 and not series.first.before
    return (is_long or opens_line) and not is_aside


def _is_played_pair(series: Series, context: Context) -> bool:
    if not len(series.tokens) == len(set(series.chords)) == 2 or series.is_choice:
        return False
    if not series.is_loose:
        return context.is_brief or _doubt(series, context) not in (reasons.WORD, reasons.NOTE)
    # A short question that names two chords in words may name more.
    return not (context.is_brief or _doubt(series, context)) and _support(series) >= Support.PLAYED


def beside_lists(found: list[Series], lists: list[Series], context: Context) -> Labels:
    """Labels all that is not part of the progression, in a text that has lists."""
    if len(found) == 1 or all(map(_is_charted, found)):
        return
    listed = set(_first_statements(lists))
    named = {_name(chord) for series in listed for chord in series.chords}
    is_question = context.is_brief and not any(map(_is_charted, listed))
    is_sparse = is_question or all(len(series.tokens) < 3 for series in listed)
    follows = False  # Whether the series before was played.
    for series in found:
        is_new = series not in listed and not named.issuperset(map(_name, series.chords))
        if follows := series in listed or _joins(series, is_new, follows, is_sparse, context):
            named.update(map(_name, series.chords))
        else:
            for token, chord in zip(series.tokens, series.chords, strict=True):
                yield [token], _comment(token, series, is_known=_name(chord) in named)


def _first_statements(lists: list[Series]) -> Iterator[Series]:
    """Without the lists that only quote another, in a title or in the talk that follows it."""
    moves = [set(pairwise(series.chords)) for series in lists]
    has_title = lists[1:] and lists[0].last.row == 0 < lists[1].first.row and moves[0] < moves[1]
    heard: set[object] = {*moves[0]} if has_title else set()
    for series, its_moves in zip(lists, moves, strict=True):
        names = set(map(_name, series.chords))
        is_inventory = series.is_loose and series.links & lexicon.AND
        said = names if is_inventory else its_moves
        if not said <= heard or _is_charted(series) or series.is_presented:
            heard.update(its_moves, names)
            yield series


def _joins(series: Series, is_new: bool, follows: bool, is_sparse: bool, context: Context) -> bool:
    """`…and the bridge is just Em and D`, `It ends on G6`, `…plus the odd Bb`."""
    first, last = series.first, series.last
    is_considered = first.before and not lexicon.UNPLAYED.isdisjoint(series.lead_in[:8])
    is_short = len(series.tokens) < 3 and not series.is_choice
    if context.is_sheet or not is_short or is_considered or _doubt(series, context):
        return False
    if last.right.folded not in lexicon.BEHAVE and first.left.folded != "the":  # Not "the F is…"
        if series.is_presented:
            return is_new or first is not last
        if cues.NARRATED.fit(first, last):
            return follows
    is_played = cues.PLAYED.fit(first, last) and (context.is_brief or not series.is_bare)
    is_chord = is_played or cues.CALLED_A_CHORD.fit(first, last)
    return is_new and is_sparse and bool(is_chord or (context.is_brief and not series.is_loose))


def _comment(token: Token, series: Series, is_known: bool) -> str:
    if token.is_small_word:
        return reasons.WORD
    is_offered = series.is_choice or (series.first is series.last and cues.GUESSED.fit(token))
    if (is_offered and token.word.is_key) or (token.is_written_key and not is_known):
        return reasons.KEY
    return reasons.AGAIN if is_known else reasons.COMMENT


def _name(chord: Chord) -> tuple[int, bool]:
    """A chord as commentary names it, which may call `Am7` just `Am`."""
    return chord.root.pitch, chord.has_minor_third


def gather(found: list[Series], context: Context) -> Labels:
    """Labels all but the first mention of each chord, in a text that has no list."""
    doubts = {series: _doubt(series, context) for series in found}
    for series in () if context.words & lexicon.MUSIC or _is_crowded(found) else found:
        is_code = all(token.is_code or token.is_homonym for token in series.tokens)
        if is_code and not doubts[series] and _support(series) < Support.SURE:
            doubts[series] = reasons.NOT_MUSIC
    # A post about a song names several chords. One about theory names a chord in passing.
    chords = {chord for series in found if not doubts[series] for chord in series.chords}
    in_passing = reasons.COMMENT if len(chords) < 2 and not context.is_brief else ""
    named = set()
    for series in found:
        for token in series.tokens:
            if why := doubts[series] or in_passing:
                yield [token], reasons.WORD if token.is_small_word else why
            elif token.chord in named and (token.before or token.after):  # Not `A. D. E. A.`
                yield [token], reasons.AGAIN
            named.add(token.chord)


def _is_crowded(found: list[Series]) -> bool:
    """So many candidates that the text must be about music. `E4` may be a square in chess."""
    tokens = [token for series in found for token in series.tokens if not token.is_small_word]
    names = {token.folded for token in tokens if token.folded[1:] != "4"}
    return not names <= {*"abc"} and len(names) > (1 if any(map(_support, found)) else 2)


def _support(series: Series) -> Support:
    first, last = series.first, series.last
    is_spelled = last.after.label == reasons.NOTE and last.trail.strip() in tuple("=:-(")
    if is_spelled or any(t.word.shape == "symbol" and not t.word.is_key for t in series.tokens):
        return Support.SURE
    is_called = cues.CALLED_A_CHORD.fit(first, last) or cues.ASKED_ABOUT.fit(first)
    if is_called and not first.is_small_word:
        return Support.SURE
    if cues.PLAYED.fit(first, last) or series.is_presented or series.links & lexicon.THEN:
        return Support.PLAYED
    return Support.HINTED if cues.HINTED.fit(first, last) else Support.NONE


def _doubt(series: Series, context: Context) -> str:
    """Why a lone candidate, a pair or a choice of several is no chord, if it is none."""
    tokens, first, level = series.tokens, series.first, _support(series)
    is_alone = first is series.last
    if is_alone and not (context.is_brief or lexicon.CONSIDER.isdisjoint(series.lead_in[:3])):
        return reasons.COMMENT
    if level == Support.SURE:
        return ""
    # A small word needs more support, unless it ends a clause, which no article does.
    needed = Support.PLAYED if first.right or first.word.notation != "letters" else Support.HINTED
    are_words = (t.word.shape == "unlikely" or (t.is_small_word and level < needed) for t in tokens)
    if any(are_words) and (is_alone or not context.is_brief):
        return reasons.WORD
    if all(token.is_written_key for token in tokens):  # `G major` is a key unless it is played.
        is_asked = context.words & lexicon.WHICH and context.words & lexicon.KEY
        is_pair = not (is_alone or series.is_choice) and (level or is_asked)
        is_chord = level == Support.PLAYED or is_pair or first.left.folded in lexicon.INDEFINITE
        return "" if is_chord else reasons.KEY
    if series.is_bare and not context.is_brief:
        is_in_chord_talk = not is_alone and context.words & _OF_CHORDS
        if lexicon.ABOUT_NOTES.intersection(series.lead_in if is_in_chord_talk else context.words):
            return reasons.NOTE
        return "" if level == Support.PLAYED else reasons.COMMENT
    is_name = first.right.may_be_noun and first.left.folded in lexicon.DETERMINER
    is_beside_noun = not level and (first.left.may_be_noun or first.right.may_be_noun)
    return reasons.NAME if is_alone and first.is_code and (is_name or is_beside_noun) else ""

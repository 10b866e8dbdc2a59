"""Finds the progression: the lists that are presented as played. The rest is comment."""

from itertools import pairwise

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.prose import Support, doubt, support
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context, Labels, Token

# A chord as commentary names it, which may call `Am7` just `Am`: its root, and whether it is minor.
_Name = tuple[int, bool]


def find_lists(found: list[Series], context: Context) -> list[Series]:
    """Lines of chords and series of three or more. Failing those, pairs that are played."""
    if context.is_sheet:  # Its other lines are lyrics and playing tips.
        return [s for s in found if _is_charted(s) or _is_part_of_a_sheet(s)]
    lists = [series for series in found if _is_charted(series) or _is_long(series)]
    if len(lists) > 1:
        lists = [series for series in lists if not _is_aside(series)] or lists
    pairs = [] if lists else [series for series in found if _is_played_pair(series, context)]
    return lists or [s for s in pairs if not s.is_bare] or pairs


def _is_charted(series: Series) -> bool:
    is_charted = any(token.is_charted for token in series.clusters[0][:2])
    return is_charted and series.last.after.label != reasons.NOTE


def _is_long(series: Series) -> bool:
    """`A, B and C` count things more often than they are played."""
    is_alphabet = "abcdefg".startswith("".join(token.folded for token in series.tokens))
    is_counting = is_alphabet and any(series.joints) and support(series) < Support.PLAYED
    return len(series.tokens) > 2 and not series.is_choice and not is_counting


def _is_part_of_a_sheet(series: Series) -> bool:
    """`G D let it ring`, `The outro is G C D`."""
    is_tight = len(series.clusters[0]) > 1 and not all(t.is_homonym for t in series.tokens)
    return (is_tight and not series.first.before) or (_is_long(series) and series.is_presented)


def _is_aside(series: Series) -> bool:
    """`la la la`, or a playing tip."""
    is_sung = series.last.is_small_word and len(series.tokens) > len({*series.chords}) == 1
    return is_sung or (not series.first.is_charted and series.lead_in[-1:] == ["tip"])


def _is_played_pair(series: Series, context: Context) -> bool:
    if not len(series.tokens) == len(set(series.chords)) == 2 or series.is_choice:
        return False
    if context.is_brief:  # A short question that names two chords in words may name more.
        return not series.is_loose
    why = doubt(series, context)
    if series.is_loose:
        return not why and support(series) >= Support.PLAYED
    return why not in (reasons.WORD, reasons.NOTE)


def beside_lists(found: list[Series], lists: list[Series], context: Context) -> Labels:
    """Labels all that is not part of the progression, in a text that has lists."""
    if not all(map(_is_charted, lists)):
        lists = _first_statements(lists)
    if len(lists) == len(found):
        return
    listed = set(lists)
    named = {_name(token) for series in lists for token in series.tokens}
    is_question = context.is_brief and not any(map(_is_charted, lists))
    is_sparse = is_question or all(len(series.tokens) < 3 for series in lists)
    led_on = {one for one, other in pairwise(found) if other in listed and _leads_to(one, other)}
    follows = False  # Whether the series before was played.
    for series in found:
        is_new = not named.issuperset(map(_name, series.tokens))
        may_join = series not in listed and not context.is_sheet
        is_added = may_join and (
            series in led_on or _is_added(series, is_new, follows, is_sparse, context)
        )
        if follows := is_added or series in listed:
            named.update(map(_name, series.tokens))
        else:
            yield from [([token], _comment(token, series, named)) for token in series.tokens]


def _first_statements(lists: list[Series]) -> list[Series]:
    """Without the lists that only quote another: in a title, or in the talk that follows it."""
    title, *body = lists
    if body and not title.first.is_charted and _is_asked(title) and _moves(title) <= _moves(*body):
        lists = body
    kept: list[Series] = []
    heard: set[object] = set()
    for series in lists:
        is_inventory = series.is_loose and series.is_linked_by(lexicon.AND)
        said = {*map(_name, series.tokens)} if is_inventory else _moves(series)
        if _is_charted(series) or series.is_presented or not said <= heard:
            kept.append(series)
            heard.update(_moves(series), map(_name, series.tokens))
    return kept


def _is_asked(series: Series) -> bool:
    """Whether a list stands in a question, or in a line that has no full stop, as a title does."""
    end = [series.last, *series.last.following(30)][-1]
    return "?" in end.trail or (end.row == 0 and "." not in end.trail and bool(series.lead_in))


def _moves(*lists: Series) -> set[object]:
    chords = ([token.chord for token in series.tokens] for series in lists)
    return {move for each in chords for move in pairwise(each)}


def _leads_to(pair: Series, series: Series) -> bool:
    """`C F. Then F G C`, or the same with a line break for `. Then`."""
    link = series.first.previous
    is_narrated = link.folded in lexicon.THEN and link.previous is pair.last
    runs_on = link is pair.last and {*".?!:"}.isdisjoint(link.trail)
    return (is_narrated or runs_on) and len(pair.tokens) == 2 and not pair.is_choice


def _is_added(
    series: Series, is_new: bool, follows: bool, is_sparse: bool, context: Context
) -> bool:
    """`…and the bridge is just Em and D`, `It ends on G6`."""
    first, last = series.first, series.last
    is_considered = first.before and not lexicon.UNPLAYED.isdisjoint(series.lead_in[:8])
    if len(series.tokens) > 2 or series.is_choice or is_considered or doubt(series, context):
        return False
    if last.right.folded not in lexicon.BEHAVE and first.left.folded != "the":  # Not "the F is…"
        if series.is_presented:
            return is_new or first is not last
        if cues.NARRATED.fit(first, last):
            return follows
    is_played = cues.PLAYED.fit(first, last) and (context.is_brief or not series.is_bare)
    is_besides = context.is_brief and (cues.BESIDES.fit(first, last) or not series.is_loose)
    is_chord = is_played or is_besides or cues.CALLED_A_CHORD.fit(first, last)
    return is_new and is_sparse and bool(is_chord)


def _comment(token: Token, series: Series, named: set[_Name]) -> str:
    if token.is_small_word:
        return reasons.WORD
    is_known = _name(token) in named
    is_offered = series.is_choice or (series.first is series.last and cues.GUESSED.fit(token))
    if (is_offered and token.word.is_key) or (token.is_written_key and not is_known):
        return reasons.KEY
    return reasons.AGAIN if is_known else reasons.COMMENT


def _name(token: Token) -> _Name:
    assert token.chord
    return token.chord.root.pitch, token.chord.has_minor_third

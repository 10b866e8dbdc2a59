"""Weighs the candidates that no phrase has claimed. Lists stand; lone ones need a reason to."""

from enum import IntEnum

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.context import Context
from keyid.reading.text.groups import Series, is_alphabet, is_choice, links, members
from keyid.reading.text.lists import is_list, trim_list
from keyid.reading.text.tokens import Token


class _Support(IntEnum):
    NONE = 0
    HINTED = 1  # "with G", "the G", "G comes next"
    PLAYED = 2  # "ends on G", "C then G"
    SURE = 3  # "a G chord", `Gm7`


def weigh(groups: list[Series], context: Context, has_charted: bool) -> None:
    """`has_charted` says that the text has chords laid out as a sheet."""
    lone = []
    for group in groups:
        if is_list(group):
            trim_list(group, context, has_others=len(groups) > 1)
        else:
            lone.append((group, _support(group)))
    has_list = has_charted or len(lone) < len(groups)
    is_musical = has_list or context.mentions(lexicon.MUSIC) or _is_crowded(lone)
    if len(groups) == len(lone) == 1 and _is_the_question(groups[0], context):
        return
    for group, support in lone:
        if support < _Support.SURE and (why := _doubt(group, support, has_list, is_musical)):
            for token in members(group):
                token.drop(reasons.WORD if token.is_small_word else why)


def _support(group: Series) -> _Support:
    tokens = members(group)
    first, last = tokens[0], tokens[-1]
    if any(t.is_charted or (t.word.shape == "symbol" and not t.word.is_key) for t in tokens):
        return _Support.SURE
    if cues.ASKED_ABOUT.fit(first) and (last.right.folded == "in" or not first.is_small_word):
        return _Support.SURE
    if cues.CALLED_A_CHORD.fit(first, last) and not first.is_small_word:
        return _Support.SURE
    if cues.PLAYED.fit(first, last) or not lexicon.THEN.isdisjoint(links(group)):
        return _Support.PLAYED
    return _Support.HINTED if cues.HINTED.fit(first, last) else _Support.NONE


def _is_the_question(group: Series, context: Context) -> bool:
    """In `C minor and G minor, what key?` nothing else can be meant."""
    is_pair = len(group) == 2 and not is_choice(group) and not group[0][0].is_small_word
    return is_pair and context.mentions(lexicon.WHICH) and context.mentions(lexicon.KEY)


def _is_crowded(lone: list[tuple[Series, _Support]]) -> bool:
    """So many candidates, or so clear, that the text must be about music."""
    tokens = [token for group, _ in lone for token in members(group) if not token.is_pitch]
    if any(token.word.shape == "symbol" and not token.is_lower for token in tokens):
        return True
    names = {token.folded for token in tokens if not token.is_small_word}
    fewest = 2 if any(support for _, support in lone) else 3
    return len(names) >= fewest and not is_alphabet(tokens)


def _doubt(group: Series, support: _Support, has_list: bool, is_musical: bool) -> str | None:
    """Why one or two lone candidates, or a choice of several, are no chords."""
    tokens = members(group)
    if len(tokens) == 1 and _is_word(tokens[0], support):
        return reasons.WORD
    if all(token.is_written_key for token in tokens):
        return None if _is_written_chord(tokens, support, has_list) else reasons.KEY
    is_guess = has_list and support < _Support.PLAYED and all(t.word.is_key for t in tokens)
    if is_guess and (cues.GUESSED.fit(tokens[0], tokens[-1]) or (is_choice(group) and not support)):
        return reasons.KEY
    if any(token.word.shape == "symbol" for token in tokens):
        return None
    if not is_musical:
        return reasons.NOT_MUSIC
    if _is_name(tokens, support, has_list):
        return reasons.NAME
    return reasons.ASIDE if has_list and not support and len(tokens) == 1 else None


def _is_word(token: Token, support: _Support) -> bool:
    is_unit = token.folded in lexicon.UNITS and token.left.folded[-1:].isdigit()
    if token.word.shape == "unlikely" or (is_unit and not token.word.text.istitle()):
        return True
    # No article ends a clause, but the Spanish for "sun" does.
    ends_clause = token.word.notation == "letters" and not token.right
    return token.is_small_word and support < (_Support.HINTED if ends_clause else _Support.PLAYED)


def _is_written_chord(tokens: list[Token], support: _Support, has_list: bool) -> bool:
    """`G major` is a key unless it is played. Even then, over a list of chords it is a scale."""
    before = tokens[0].left.folded
    if support == _Support.PLAYED:
        return len(tokens) > 1 or not (has_list and before in lexicon.PLAY)
    is_hinted_pair = len(tokens) == 2 and support == _Support.HINTED and not has_list
    return is_hinted_pair or before in lexicon.INDEFINITE


def _is_name(tokens: list[Token], support: _Support, has_list: bool) -> bool:
    """Whether bare letters or codes, in a text about music, label something else."""
    first = tokens[0]
    if len(tokens) > 1:
        return is_alphabet(tokens) and has_list and not cues.PLAYED.fit(first)
    if first.left.folded in lexicon.DETERMINER and first.right.may_be_noun:
        return True
    if first.is_pitch:
        return support < _Support.PLAYED
    is_named = first.left.may_be_noun and (not first.left.is_lower or first.folded[1:].isdigit())
    is_naming = first.right.may_be_noun and not first.right.folded.endswith("s")
    return (is_named or is_naming) and not support

"""Weighs the candidates that no rule has claimed. Lists stand; lone ones need a reason to."""

from keyid.reading import cues, lexicon, reasons
from keyid.reading.context import Context
from keyid.reading.groups import Run, Series, is_alphabet, is_choice, links, members
from keyid.reading.tokens import Token

_STANDARD_TUNINGS = ("eadgbe", "eadghe", "ebgdae", "dadgbe", "ebabdbgbbbeb")
_OTHER_TUNINGS = ("dadgad", "dgdgbd", "dadf#ad", "gcea", "eadg", "gdae", "dgcfad")


def weigh(groups: list[Series], context: Context, has_charted: bool) -> None:
    """`has_charted` says that the text has chords in a sheet, besides these series."""
    lists = sum(map(_is_list, groups))
    is_musical = has_charted or context.mentions(lexicon.MUSIC) or _is_crowded(groups)
    for group in groups:
        if _is_list(group):
            _weigh_list(group, context, has_others=len(groups) > 1)
        elif why := _doubt(group, has_list=lists > 0 or has_charted, is_musical=is_musical):
            for token in members(group):
                token.drop(reasons.WORD if _is_small_word(token) else why)


def _is_small_word(token: Token) -> bool:
    return token.is_homonym and token.is_lower


def _is_list(group: Series) -> bool:
    if any(len(run) > 1 for run in group):
        return True
    return (
        len(group) > 2
        and not is_choice(group)
        and not (links(group) and is_alphabet(members(group)))
    )


def _is_crowded(groups: list[Series]) -> bool:
    """So many candidates, or so clear, that the text must be about music."""
    tokens = [token for group in groups for token in members(group)]
    if any(token.word.shape == "symbol" and not token.is_lower for token in tokens):
        return True
    if is_alphabet(tokens):
        return False
    names = {token.folded for token in tokens if not (token.is_homonym and token.is_lower)}
    return (
        len(names) > 2
        or any(map(_is_list, groups))
        or (len(names) > 1 and any(map(cues.PLAYED.fit, tokens)))
    )


def _weigh_list(group: Series, context: Context, has_others: bool) -> None:
    for run in group:
        if (has_others or len(group) > 1) and _is_tuning(run, context):
            for token in run:
                token.drop(reasons.TUNING)
    for token in _trailing_keys(group):
        token.drop(reasons.KEY)


def _is_tuning(run: Run, context: Context) -> bool:
    spelled = "".join([token.folded for token in run[:7]])
    if spelled in _OTHER_TUNINGS:
        return context.mentions(lexicon.TUNING | lexicon.STRING | lexicon.STRINGED)
    return spelled in _STANDARD_TUNINGS


def _trailing_keys(group: Series) -> list[Token]:
    """The guesses after a list: `G C D, G or C?`, `Is Am F C G A minor or C major?`"""
    at = max((at for at, run in enumerate(group) if len(run) > 1), default=None)
    if at is None:
        return []
    (*chords, last), rest = group[at], members(group[at + 1 :])
    if any(token.is_written_key for token in chords) or not all(t.word.is_key for t in rest):
        return []
    joint = links(group[at : at + 2])
    if last.is_written_key and len(chords) > 1:
        is_asked = cues.YES_OR_NO.fit(chords[0]) and last.right.folded not in lexicon.IN
        if is_asked or last.right.folded in lexicon.SCALE or joint & lexicon.OR:
            return [last, *rest]
    are_guesses = is_choice(group[at:]) or all(token.is_written_key for token in rest)
    return rest if are_guesses and not joint and not last.is_written_key else []


def _doubt(group: Series, has_list: bool, is_musical: bool) -> str | None:
    """Why one or two lone candidates, or a choice of several, are no chords."""
    tokens = members(group)
    first, last = tokens[0], tokens[-1]
    if any(t.is_charted or (t.word.shape == "symbol" and not t.word.is_key) for t in tokens):
        return None
    if cues.ASKED_ABOUT.fit(first) and (last.right.folded == "in" or not _is_small_word(first)):
        return None
    if (
        first.folded in lexicon.UNITS
        and first.left.folded[-1:].isdigit()
        and not first.word.text.istitle()
    ):
        return reasons.WORD
    if len(tokens) == 1 and first.word.shape == "unlikely":
        return reasons.WORD
    if cues.CALLED_A_CHORD.fit(first, last):
        return None
    is_sequence = not lexicon.THEN.isdisjoint(links(group))
    is_played = cues.PLAYED.fit(first)
    if all(token.is_written_key for token in tokens):
        is_chord = is_played and not (has_list and first.left.folded in lexicon.PLAY)
        is_chord = is_chord or is_sequence or first.left.folded in lexicon.INDEFINITE
        return (
            None
            if is_chord or (len(tokens) == 2 and not has_list and cues.HINTED.fit(first))
            else reasons.KEY
        )
    is_hinted = is_played or is_sequence or cues.HINTED.fit(first, last)
    if all(token.word.shape != "symbol" for token in tokens):
        if not is_musical:
            return reasons.NOT_MUSIC
        if why := _misnomer(tokens, is_played, is_hinted, has_list):
            return why
    if has_list and not is_played and all(token.word.is_key for token in tokens):
        is_open_choice = is_choice(group) and not is_hinted
        return reasons.KEY if is_open_choice or cues.GUESSED.fit(first, last) else None
    return None


def _misnomer(tokens: list[Token], is_played: bool, is_hinted: bool, has_list: bool) -> str | None:
    """Why bare letters, codes or small words, in a text about music, are something else."""
    first = tokens[0]
    if len(tokens) > 1:
        is_idiom = is_alphabet(tokens) and not is_played and has_list
        return reasons.NAME if is_idiom else None
    is_exclaimed = first.is_homonym and not first.before and not first.right and has_list
    if (_is_small_word(first) or is_exclaimed) and not is_played:
        return reasons.WORD
    if first.left.folded in lexicon.DETERMINER and first.right.may_be_noun:
        return reasons.NAME
    if first.folded[1:] in ("2", "4") and not is_played:  # More often a pitch or a paper size.
        return reasons.NAME
    is_named = first.left.may_be_noun and (not first.left.is_lower or first.folded[1:].isdigit())
    is_naming = first.right.may_be_noun and not first.right.folded.endswith("s")
    return reasons.NAME if (is_named or is_naming) and not is_hinted else None

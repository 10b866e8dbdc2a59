"""Weighs the candidates that no rule has claimed. Lists stand; lone ones need a reason to."""

from keyid.reading import lexicon
from keyid.reading.context import Context, head, is_noun, words_before
from keyid.reading.groups import Series, all_links, links, members
from keyid.reading.homonyms import WORD
from keyid.reading.mentions import KEY, NAME, TUNING, is_open_tuning
from keyid.reading.tokens import Token

NOT_MUSIC = "nothing around it is about music"
_CUES = lexicon.PLAY | lexicon.THEN | lexicon.CHORD | lexicon.SECTION


def weigh(groups: list[Series], context: Context, has_chords: bool) -> None:
    """`has_chords` says that the text has sure chords outside these series."""
    lists = sum(map(_is_list, groups)) + has_chords
    for group in groups:
        if _is_list(group):
            _weigh_list(group, context, has_others=lists > 1)
        elif why := _doubt(group, context, has_list=lists > 0):
            for token in members(group):
                token.drop(WORD if token.word.shape == "homonym" and token.is_lower else why)


def _is_list(group: Series) -> bool:
    if any(len(run) > 1 for run in group):
        return True
    return len(group) > 2 and not all_links(group) & lexicon.OR


def _has_mode_word(token: Token) -> bool:
    """`A minor` and `C-Dur`, as keys are written; not `Am` or `B flat`."""
    is_written = " " in token.folded or "-" in token.folded
    return is_written and token.word.is_key and not token.word.is_note


def _weigh_list(group: Series, context: Context, has_others: bool) -> None:
    tokens = members(group)
    if context.words and not context.mentions(lexicon.MUSIC) and _is_alphabet(tokens):
        for token in tokens:
            token.drop(NOT_MUSIC)
        return
    for run in group:
        if (has_others or len(group) > 1) and is_open_tuning(run, context):
            for token in run:
                token.drop(TUNING)
    for token in _guessed_keys(group):
        token.drop(KEY)


def _is_alphabet(tokens: list[Token]) -> bool:
    return len(tokens) < 8 and "abcdefg".startswith("".join(token.folded for token in tokens))


def _guessed_keys(group: Series) -> list[Token]:
    """The keys that trail a list: `G C D, G or C?`, `Is Am F C G A minor or C major?`"""
    at = max((at for at, run in enumerate(group) if len(run) > 1), default=None)
    if at is None:
        return []
    run, rest = group[at], members(group[at + 1 :])
    if not all(token.word.is_key for token in rest):
        return []
    last = run[-1]
    joints = links(run, rest[:1]) if rest else set()
    if _has_mode_word(last) and not any(map(_has_mode_word, run[:-1])) and len(run) > 2:
        is_guess = run[0].left.folded in lexicon.ASKS_YES_OR_NO and not run[0].left.left
        is_guess = is_guess and last.right.folded not in lexicon.IN
        if is_guess or last.right.folded in lexicon.SCALE or (joints or set()) & lexicon.OR:
            return [last, *rest]
    if not rest or joints or any(map(_has_mode_word, run)):
        return []
    is_choice = bool(all_links(group[at:]) & lexicon.OR)
    return rest if is_choice or all(map(_has_mode_word, rest)) else []


def _doubt(group: Series, context: Context, has_list: bool) -> str | None:
    """Why one or two lone candidates, or a choice of several, are no chords."""
    tokens = members(group)
    first, last = tokens[0], tokens[-1]
    cue = head(first)
    if last.right.folded in lexicon.CHORD or first.left.folded in lexicon.CHORD:
        return None
    if any(token.word.shape == "symbol" and not token.word.is_key for token in tokens):
        return None
    is_asked = cue.folded in lexicon.KEY and not has_list
    is_sequence = bool(all_links(group) & lexicon.THEN)
    is_cued = cue.folded in _CUES or first.left.folded in _CUES or is_asked or is_sequence
    is_plain = all(token.word.shape != "symbol" for token in tokens)
    is_musical = has_list or context.mentions(lexicon.MUSIC)
    is_musical |= is_sequence and not _is_alphabet(tokens) and not first.is_lower
    if is_plain and not is_musical:
        return NOT_MUSIC
    if is_plain and len(tokens) == 1:
        if first.left.folded in lexicon.DETERMINERS and is_noun(first.right):
            return NAME
        if is_noun(first.left) and not is_cued:
            return NAME
        is_played = cue.folded in lexicon.PLAY or is_asked
        if first.word.shape == "homonym" and not is_played and (first.is_lower or not first.before):
            return WORD
    if (
        is_plain
        and _is_alphabet(tokens)
        and len(tokens) == 2
        and has_list
        and first.left.folded == "from"
    ):
        return NAME
    if is_cued or not all(token.word.is_key for token in tokens):
        return None
    if any(map(_has_mode_word, tokens)) or cue.folded in lexicon.OPINION:
        return KEY
    if has_list and not (first.left.folded in lexicon.DETERMINERS or _is_played(first)):
        return KEY
    return None


def _is_played(token: Token) -> bool:
    return bool(words_before(token, 3) & (lexicon.SECTION | lexicon.CHORD))

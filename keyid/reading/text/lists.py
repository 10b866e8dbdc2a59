"""Lists of chords, and the tunings, scales and guessed keys that hide in them."""

from keyid.reading.notes import words
from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.context import Context
from keyid.reading.text.groups import Run, Series, is_alphabet, is_choice, links, members
from keyid.reading.text.tokens import Token

_GUITAR_TUNINGS = words("eadgbe eadghe ebgdae dadgbe ebabdbgbbbeb milaresolsimi")
# These could be progressions too, so they count only in a text about strings.
_OTHER_TUNINGS = words("dadgad dgdgbd dadf#ad dgcfad gcea dgbe eadg beadg gdae cgda")
_ABOUT_STRINGS = lexicon.TUNING | lexicon.STRING | lexicon.STRINGED


def is_list(group: Series) -> bool:
    if any(len(run) > 1 for run in group):
        return True
    if len(group) < 3 or is_choice(group):
        return False
    return not (links(group) and is_alphabet(members(group)))


def trim_list(group: Series, context: Context, has_others: bool) -> None:
    """`has_others` says that the text has candidates outside this series."""
    if has_others or len(group) > 1:
        for run in group:
            if why := _set_phrase(run, context):
                for token in run:
                    token.drop(why)
    for token in _trailing_keys(group):
        token.drop(reasons.KEY)


def _set_phrase(run: Run, context: Context) -> str | None:
    """Why a well-known row of notes is no progression."""
    spelled = "".join([token.folded for token in run[:9]])
    if spelled.startswith("doremi") and run[1].is_lower and context.language == "english":
        return reasons.SCALE
    is_tuning = spelled in _OTHER_TUNINGS and context.mentions(_ABOUT_STRINGS)
    return reasons.TUNING if is_tuning or spelled in _GUITAR_TUNINGS else None


def _trailing_keys(group: Series) -> list[Token]:
    """The guesses after a list: `G C D, G or C?`, `Is Am F C G A minor or C major?`"""
    at = max((at for at, run in enumerate(group) if len(run) > 1), default=None)
    if at is None or not group[-1][-1].word.is_key:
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

"""The key that a text states or asks about."""

from keyid.reading.keys import CHURCH_MODES, KeyName, parse_key
from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.tokens import Token

_NEAR = 8
_MODES = "ionian", "dorian", "phrygian", "lydian", "mixolydian", "aeolian", "locrian"
# What a key must be said of, unless chords stand near it.
_SUBJECTS = lexicon.KEY | lexicon.SONG | lexicon.PROGRESSION | lexicon.SECTION | lexicon.THIS


def stated_key(tokens: list[Token]) -> tuple[KeyName | None, str | None]:
    """`Key: E`, `Is it in D dorian?`: the key, and its mode. A choice of keys states none."""
    named = [token for token in tokens if token.label in (reasons.KEY, reasons.SCALE)]
    if len(named) == 1 and (mode := named[0].after.folded) in _MODES:
        key, is_choice = parse_key(named[0].word.text), named[0].after.after.folded in lexicon.OR
        if key and not is_choice and _is_of_the_chords(named[0]):
            return KeyName(key.tonic, CHURCH_MODES[mode]), mode
    stated = [token for token in tokens if _is_key(token) and _is_of_the_chords(token)]
    tagged = [token for token in stated if ":" in token.lead and token.before.folded in lexicon.KEY]
    keys = {key for token in tagged or stated if (key := parse_key(token.word.text))}
    keys -= {KeyName(key.tonic, None) for key in keys if key.mode}  # `In G` and `G major` are one.
    joined = [token for token in stated if token.after.folded in lexicon.OR | lexicon.AND]
    is_choice = any(other in named for token in joined for other in token.following(6))
    return keys.pop() if len(keys) == 1 and not is_choice else None, None


def _is_key(token: Token) -> bool:
    is_key = token.label == reasons.KEY or (token.is_written_key and token.label != reasons.SCALE)
    is_article = token.is_homonym and token.right.may_be_noun  # "in a minor key"
    return is_key and not (token.chord or is_article or token.before.folded in lexicon.OR)


def _is_of_the_chords(token: Token) -> bool:
    before = token.preceding(_NEAR)
    words = {other.folded for other in before}
    if not (token.before.chord or cues.STATED.fit(token)) or words & lexicon.IN_PASSING:
        return False
    is_near_chords = any(other.chord for other in before + token.following(_NEAR))
    return is_near_chords or len(before) < 2 or bool(words & _SUBJECTS)

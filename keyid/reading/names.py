"""Joins the words of a written-out name, such as `F sharp minor`, into one token."""

from keyid.reading import lexicon
from keyid.reading.notes import MODE_WORDS
from keyid.reading.tokens import EDGE, Line, Token, join
from keyid.reading.words import word
from keyid.reading.written import FRAGMENTS, continues_name

_MOST_WORDS = 7
_GAPS = (" ", "-", "‑", "‐")


def join_names(line: Line, text: str) -> Line:
    """The line with each name of several words as one token."""
    joined: Line = []
    for token in line:
        if joined and token.start < joined[-1].end:
            continue
        joined.append(token)
        if token.chord and (last := _last_word(token, text)):
            token.read_as(word(text[token.start : last.end]))
            token.after, token.trail = EDGE, last.trail
            if last.after:
                join(token, last.after, last.trail)
    return joined


def _last_word(root: Token, text: str) -> Token:
    """The last word of the longest name that starts at a token."""
    last, token = EDGE, root
    for _ in range(_MOST_WORDS):
        token = token.after
        if token.lead not in _GAPS or not _may_continue(root, token):
            break
        if word(text[root.start : token.end]).chord and _may_end(root, token):
            last = token
    return last


def _may_continue(root: Token, token: Token) -> bool:
    if FRAGMENTS.get(token.before.folded) == "/":
        return token.word.is_note and not (
            token.right.chord and token.right.word.shape != "homonym"
        )
    if token.folded == "b":
        return token.word.text == "♭" or (root.word.notation == "solfege" and token.is_lower)
    if token.word.notation == "letters":  # `b9` is a chord among small letters.
        return token.is_lower and not root.is_lower and continues_name(token.folded)
    return continues_name(token.folded)


def _may_end(root: Token, token: Token) -> bool:
    if token.folded in MODE_WORDS:
        # "Is C F G major or minor?"
        return not (token.after.folded in lexicon.OR and token.after.after.folded in MODE_WORDS)
    number = FRAGMENTS.get(token.folded, token.folded)
    if not number.isdigit():
        return True
    if token.right.folded in lexicon.COUNTED or token.trail[:1] == "/":
        return False
    # Straight after a symbol, other numbers count beats, bars or verses.
    return token.before is not root or number == "7" or token.folded in lexicon.CHORD_NUMBERS

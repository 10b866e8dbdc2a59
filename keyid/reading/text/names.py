"""Joins the words of a written-out name, such as `F sharp minor`, into one token."""

import re

from keyid.reading.notes import GERMAN_MODE_WORDS, MODE_WORDS, words
from keyid.reading.text import lexicon
from keyid.reading.text.tokens import Token, linked
from keyid.reading.text.words import word
from keyid.reading.written import FRAGMENTS, continues_name

_CHORD_NUMBERS = words("power sixth ninth eleventh thirteenth sexta novena nona neuvieme sesta")
_MOST_WORDS = 7
_BASS = r"/[A-H][b#♭♯]{0,2}+(?![\w/]|[ -](?i:m[aio]|flat|sharp|dur|dim|aug))"  # Not `/A minor`.
# `G7 (b9, #11)` and `C maj7/E`. In `G (2)` the number counts something.
_TAIL = re.compile(rf"( ?\((?![246]\b)[^()\n]{{1,22}}\))?(?:{_BASS})?")
_GAPS = (" ", "-", "‑", "‐")


def join_names(tokens: list[Token], text: str) -> list[Token]:
    """The tokens, with each name of several words as one."""
    joined: list[Token] = []
    for token in tokens:
        if not joined or token.start >= joined[-1].end:
            joined.append(token)
            if token.chord and (end := _symbol_end(token, text)) > token.end:
                token.read_as(word(text[token.start : end]))
    return linked(joined, text) if len(joined) < len(tokens) else tokens


def _symbol_end(root: Token, text: str) -> int:
    """Where the longest name that starts at a token ends."""
    end, token = root.end, root
    for _ in range(_MOST_WORDS):
        token = token.after
        if token.lead not in _GAPS or not _may_continue(root, token):
            break
        if word(text[root.start : token.end]).chord and _may_end(root, token):
            end = token.end
    tail = _TAIL.match(text, end)
    is_own = tail and (tail[1] or end > root.end) and word(text[root.start : tail.end()]).chord
    return tail.end() if tail and is_own else end


def _may_continue(root: Token, token: Token) -> bool:
    if FRAGMENTS.get(token.before.folded) == "/":
        # Not "G major over D C G", nor the melody in "E F G over C".
        return not root.left.word.is_note and (not token.right.chord or token.right.is_homonym)
    if root.word.notation == "german" and root.is_homonym:  # "as minor"
        return token.folded in GERMAN_MODE_WORDS or token.folded.isdigit()
    if token.folded == "natural":  # "A natural minor" is a scale.
        return token.before is root and token.after.folded not in MODE_WORDS
    if token.folded == "b":
        return token.word.text == "♭" or (root.word.notation == "solfege" and token.is_lower)
    if token.word.notation == "letters":  # `b9` is a chord among small letters.
        return token.is_lower and not root.is_lower and continues_name(token.folded)
    if token.folded.startswith("dom") and token.chord:  # `G dom7`, but `Sol Dom7`.
        return root.word.notation == "letters" and token.folded != "dom"
    return continues_name(token.folded)


def _may_end(root: Token, token: Token) -> bool:
    if token.folded in MODE_WORDS:
        # "Is C F G major or minor?"
        return not (token.after.folded in lexicon.OR and token.after.after.folded in MODE_WORDS)
    # Some numbers count beats, bars or verses: `C 2`, `G 7 times`, `G 7/8`.
    number = FRAGMENTS.get(token.folded, token.folded)
    is_degree = token.before is not root or number == "7" or token.folded in _CHORD_NUMBERS
    is_count = token.right.folded in lexicon.COUNTED or token.trail[:1] == "/"
    is_riff = token.folded == "power" and root.before.chord  # "a D G A power chord riff"
    return not number.isdigit() or (is_degree and not (is_count or is_riff))

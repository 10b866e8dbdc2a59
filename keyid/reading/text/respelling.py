"""Rereads a symbol by the others around it: its capitals, its dash, or its place in a list."""

import re

from keyid.reading.dialect import standardise
from keyid.reading.signs import DASHES
from keyid.reading.text import lexicon
from keyid.reading.text.tokens import Context, Token
from keyid.reading.text.words import word

# A minor chord that is written with `m`. `Cma7` is none, and those who write `A-` write `Bm7b5`.
_MINOR_WITH_M = r"[A-H][b#]?m(?!a[j\d]|(?:in?)?7\(?[b♭-]5)"
_KNOWN_WORDS = lexicon.GRAMMAR | lexicon.MUSIC | lexicon.DIRECTION
_GOES_ON = lexicon.IN | lexicon.JOINER | lexicon.CHORD | lexicon.MODE | {"please", "for", "on"}


def read_capitals(tokens: list[Token], context: Context) -> None:
    """In a text or a solfège list in capitals, `AM` is `Am`, `BB7` is `Bb7` and `SIB` is `Sib`."""
    if not context.is_shouted:
        tokens = [token for token in tokens if token.word.text[:2].isupper()]
        tokens = [t for t in tokens if word(t.word.text.capitalize()).notation == "solfege"]
    if all(token.word.text == token.word.text.upper() for token in tokens):
        for token in tokens:
            reread = word(token.word.text.capitalize())
            if reread.chord and len(reread.text) == len(token.word.text):
                token.read_as(reread)


def read_unknown_words(tokens: list[Token]) -> None:
    """An unknown word in the middle of a list is a symbol: `G Ab0 Am` or, garbled, `G Dmjr Am`."""
    for token in tokens:
        neighbours = token.before, token.after
        if token.chord or not all(other.chord and not other.is_small_word for other in neighbours):
            continue
        text = token.word.text
        if (diminished := word(text.replace("0", "°"))).chord:
            token.read_as(diminished)
            continue
        is_unknown = re.fullmatch(r"[A-H]\S{1,6}", text) and token.folded not in _KNOWN_WORDS
        if is_unknown and token.lead.strip() == token.trail.strip():
            token.read_as(token.word._replace(shape="broken"))


def read_in_dialect(chords: list[Token], context: Context) -> None:
    """Rereads the played chords by the conventions that they follow."""
    if _are_dashes_punctuation(chords):
        for token in chords:
            token.read_as(word(token.word.text.rstrip(DASHES)))
    symbols = standardise([token.word.text for token in chords], context.language)
    for token, symbol in zip(chords, symbols, strict=True):
        token.chord = word(symbol).chord or token.chord


def _are_dashes_punctuation(chords: list[Token]) -> bool:
    """Whether a dash that ends a symbol is no minus, as in `G - C- D` or `G C D- what key?`."""
    dashed = [token for token in chords if token.word.text[-1] in DASHES]
    if not dashed:
        return False
    if any(token.trail[:2] == "- " and token.after.chord for token in chords):
        return True
    is_dashed_list = any(token.trail.strip() == "-" and token.after.chord for token in chords)
    if is_dashed_list and dashed == [t for t in chords if t.trail == " " and t.after.chord]:
        return True
    if len(chords) == 1 or sum("-" in token.folded for token in chords) > 1:
        return False
    if dashed[0].after.word.shape == "mark":  # `Am F G- x4`
        return any(re.match(_MINOR_WITH_M, token.word.text) for token in chords)
    following = dashed[0].right
    return bool(following) and following.word.shape == "word" and following.folded not in _GOES_ON

"""Respells the symbols whose meaning depends on the writer's habits."""

import re

from keyid.reading.dialect import standardise
from keyid.reading.signs import DASHES
from keyid.reading.symbols import MINOR_BY_LETTER
from keyid.reading.text import lexicon
from keyid.reading.text.tokens import EDGE, Context, Token
from keyid.reading.text.words import word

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


def respell(chords: list[Token], context: Context) -> None:
    # A last dash is no minus in `G C D- what key?`, `Am F G- x4` or `C- G- Am- F`.
    dashed = next((token for token in chords if token.word.text[-1] in DASHES), EDGE)
    following = dashed.right
    is_aside = following and following.word.shape == "word" and following.folded not in _GOES_ON
    if dashed.after.word.shape == "mark":
        is_aside = any(re.match(MINOR_BY_LETTER, token.word.text) for token in chords)
    is_stray = is_aside and len(chords) > sum("-" in token.folded for token in chords) == 1
    if is_stray or any(token.trail[:2] == "- " and token.after.chord for token in chords):
        for token in chords:
            token.read_as(word(token.word.text.rstrip(DASHES)))
    symbols = standardise([token.word.text for token in chords], context.language)
    for token, symbol in zip(chords, symbols, strict=True):
        token.chord = word(symbol).chord or token.chord

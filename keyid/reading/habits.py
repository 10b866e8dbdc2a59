"""Rereads the symbols whose meaning depends on the writer's habits."""

from keyid.reading import lexicon
from keyid.reading.context import Context
from keyid.reading.notes import B_FLAT, B_NATURAL
from keyid.reading.symbols import parse_symbol
from keyid.reading.tokens import Line, Token
from keyid.reading.words import word


def read_capitals(lines: list[Line], context: Context) -> None:
    """In a text typed in capitals, `AM` is `Am` and `BB7` is `Bb7`."""
    if not context.is_shouted:
        return
    tokens = [token for line in lines for token in line]
    if any(token.word.text != token.word.text.upper() for token in tokens):
        return
    for token in tokens:
        reread = word(token.word.text.capitalize())
        if reread.chord and len(reread.text) == len(token.word.text):
            token.read_as(reread)


def reread(chords: list[Token], context: Context) -> None:
    _read_do(chords, context)
    _read_german_b(chords, context)


def _read_do(chords: list[Token], context: Context) -> None:
    """`Do7` is C7 in solfège, and D diminished among letters."""
    either = [token for token in chords if token.word.text.partition("/")[0] in ("Do", "Do7")]
    if not either:
        return
    others = {token.word.notation for token in chords if token.folded[:2] != "do"}
    is_english = context.mentions(lexicon.ENGLISH) and either[0].folded != "do"
    if others == {"letters"} or (not others and is_english):
        for token in either:
            token.chord = parse_symbol("D°" + token.word.text[2:])


def _read_german_b(chords: list[Token], context: Context) -> None:
    """Where H is B, B is B flat. Germans use both systems, so without an H the company decides."""
    is_german = any(token.word.notation == "german" for token in chords)
    if not (is_german or context.speaks(lexicon.GERMAN)):
        return
    either = [t for t in chords if t.chord and t.chord.root == B_NATURAL and t.folded[0] == "b"]
    roots = [t.chord.root.fifths for t in chords if t.chord and t.folded[0] != "b"]
    if any(token.folded.startswith("bb") for token in chords):
        return
    has_h = any(token.folded[0] == "h" for token in chords)
    leans_flat = not roots or sum(roots) / len(roots) < 1
    for token in either:
        if token.chord and (has_h or leans_flat):
            token.chord = token.chord._replace(root=B_FLAT)

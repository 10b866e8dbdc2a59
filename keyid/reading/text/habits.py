"""Respells the symbols whose meaning depends on the writer's habits."""

import re
from collections.abc import Iterator

from keyid.reading.signs import DASHES
from keyid.reading.symbols import MINOR_BY_LETTER
from keyid.reading.text import lexicon
from keyid.reading.text.tokens import EDGE, Context, Token
from keyid.reading.text.words import word

_GOES_ON = lexicon.IN | lexicon.JOINER | lexicon.CHORD | lexicon.MODE | {"please", "for", "on"}
_DO = r"^Do(?=7?(?:/[A-G][b#]?)?$)"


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
    meant = {token.word.text: token.word.text for token in chords}
    for habit, meaning in _habits(chords, context.language):
        meant = {typed: re.sub(habit, meaning, text) for typed, text in meant.items()}
    for token in chords:
        token.chord = word(meant[token.word.text]).chord or token.chord


def _habits(chords: list[Token], language: str | None) -> Iterator[tuple[str, str]]:
    """For each habit that the chords show, a pattern for what is typed, and what that means."""
    words = {token.word.text: token.word for token in chords}.values()
    typed = " ".join(each.text for each in words)
    # Where major chords go bare and none has a small `m`, `AM` is minor: `C G AM F`.
    if "M" in typed and "m" not in typed and any(each.is_note for each in words):
        yield r"^(.[#b]?)M$", r"\1m"
    # In Brazil and in Italy, `7+` is a major seventh.
    if all(each.notation == "solfege" for each in words) or language == "portuguese or italian":
        yield r"7\+(?!\d)", "7M"
    # `Do7` is C7 in solfège, and D diminished among letters.
    others = {each.notation for each in words if not re.match(_DO, each.text)}
    if others == {"letters"} or (len(chords) == 1 and typed != "Do" and language == "english"):
        yield _DO, "D°"
    # Among Harte's labels, `E/7` has its seventh in the bass.
    if ":" in typed:
        yield r"^([A-G][b#]*)/(?=[b#]?\d+$)", r"\1:maj/"
    # Among capitals, a small letter is minor, `C a F G`, unless minors are marked, `Am f C G`.
    is_marked = any(each.chord and each.chord.has_minor_third for each in words)
    if not all(token.is_lower for token in chords[1:]) and (language == "german" or not is_marked):
        yield r"^([a-h](?:[b#♭♯]|[ei]?s)?)(?=7?(?:/|$))", r"\1m"
    # Where H is B, B is B flat. Germans use both systems, so without an H the company decides.
    if (language == "german" or "german" in others) and "bb" not in typed.lower():
        roots = [t.chord.root.fifths for t in chords if t.chord and t.folded[0] != "b"]
        if sum(roots) < len(roots) or any(each.folded[0] == "h" for each in words):
            yield r"(?i)^b(?![#♭♯]|es|.?(?:dur|moll|flat))", "Bb"

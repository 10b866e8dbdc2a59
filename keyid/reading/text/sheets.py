"""Chord sheets: lines of chords, chords in brackets, and the labels and lyrics around them."""

import re

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.groups import is_alphabet, runs
from keyid.reading.text.tokens import Line, Token

_FRET = r"(?:\d\d?|[xX])"
_FINGERING = rf"[\s:=(\[|-]*(?:[\dxXoO]{{4,6}}|(?:{_FRET}[ .,-]){{3,5}}{_FRET})(?![^\s,;)\]|])"
# A line with one of these is the writer's own, not a lyric.
_TALK = (lexicon.KEY - {"home"}) | lexicon.CHORD | lexicon.TUNING | lexicon.CAPO
_TALK |= {"progression", "intro", "verse", "chorus", "outro"}


def read_sheet(lines: list[Line], text: str) -> list[Line]:
    """Settles the lines that have chords in brackets, and returns the others.

    In those, lines of chords are marked as charted, and lyrics have lost their look-alikes.
    """
    if len(lines) > 1:
        _drop_definitions(lines, text)
    charted = [_is_chord_line(line, is_alone=len(lines) == 1) for line in lines]
    _drop_sung_syllables(lines, charted)
    inline = [{token for token in line if token.chord and _is_bracketed(token)} for line in lines]
    is_sheet = any(charted) or any(inline)
    for at, line in enumerate(lines):
        if charted[at]:
            has_bare_chords_below = any(charted[at + 1 : at + 2]) and not inline[at + 1]
            _drop_label(line, below=lines[at + 1] if has_bare_chords_below else [])
            for token in line:
                token.is_charted = True
        elif is_sheet and not inline[at] and "[" in line[0].lead and "]" in line[-1].trail:
            _drop_look_alikes(line, reasons.SECTION)
        elif inline[at] or (is_sheet and not any(token.folded in _TALK for token in line)):
            _drop_look_alikes([token for token in line if token not in inline[at]], reasons.LYRIC)
    return [line for line, bracketed in zip(lines, inline, strict=True) if not bracketed]


def _is_bracketed(token: Token) -> bool:
    """`[G]`, or `(G)` on a syllable."""
    if token.lead == " ":
        return False
    brackets = token.lead.rstrip(" (")[-1:] + token.trail.lstrip(" )*")[:1]
    is_on_syllable = token.lead[-1:] in ("(", "<", "{") and token.trail in (")", ">", "}")
    return brackets == "[]" or (is_on_syllable and bool(token.after))


def _is_chord_line(line: Line, is_alone: bool) -> bool:
    """Nothing but chords, apart from a label, directions and words in brackets."""
    has_chord = in_brackets = False
    for token in line:
        if brackets := [mark for mark in token.lead if mark in "()[]"]:
            in_brackets = brackets[-1] in "(["
        if token.chord:
            is_in_label = in_brackets and token.left.word.shape == "word" and bool(token.left)
            if is_in_label or (token.trail == "]" and token.after):
                return False
            has_chord = True
        elif token.word.shape == "word":
            is_direction = token.folded in lexicon.DIRECTION or token.folded[:1].isdigit()
            is_aside = in_brackets and token.folded not in _TALK
            if is_alone or "?" in line[-1].trail or not (is_direction or is_aside):
                return False
    return has_chord


def _drop_sung_syllables(lines: list[Line], charted: list[bool]) -> None:
    """`La la la`, `Ah` and `A bridge` under a line of chords are sung."""
    notation = None
    for at, line in enumerate(lines):
        if charted[at] and notation and _is_sung(line, notation):
            charted[at] = False
        elif charted[at]:
            notation = next(token.word.notation for token in line if token.chord)


def _is_sung(line: Line, notation: str) -> bool:
    tokens = [token for token in line if token.chord]
    if not all(token.is_homonym for token in tokens):
        return False
    if all(token.folded in lexicon.EXCLAMATIONS for token in tokens):
        return True
    if all((token.word.notation == "solfege") != (notation == "solfege") for token in tokens):
        return True
    is_repeated = len(tokens) > 1 and len({token.folded for token in tokens}) == 1
    is_sentence = not tokens[0].is_lower and notation == "solfege"
    has_words = any(t.trail == " " and t.right.word.shape == "word" and t.right for t in tokens)
    return has_words or ((is_repeated or is_sentence) and tokens[-1].is_lower)


def _drop_label(line: Line, below: Line) -> None:
    """`Verse A`, `B) G C D`, `A:`, `[A]` over or before bare chords, and `B` over bars."""
    first, *others = (token for token in line if token.chord)
    if not re.fullmatch(r"[a-h]\d?", first.folded):
        return
    mark = first.trail.strip(" *'")[:2]
    is_heading = not others and first is line[-1]
    if first is not line[0]:
        is_named = is_heading and first.lead == " " and first.left.folded in lexicon.SECTION
        is_label = is_named and (mark == ":" or (first.folded in "ab" and bool(below)))
    elif _is_bracketed(first):
        is_label = not any(map(_is_bracketed, others)) if others else bool(below)
    elif is_heading and below and "|" in below[0].lead:
        is_label = "|" not in first.lead
    else:
        is_label = (is_heading and mark == ":") or (mark[:1] == ")" and "(" not in first.lead)
    if is_label:
        first.drop(reasons.SECTION)


def _drop_look_alikes(line: Line, why: str) -> None:
    """In lyrics and headings, only a list or an unmistakable symbol is a chord."""
    for run in list(runs(line)):
        plain = [token for token in run if " " not in token.folded or len(run) > 1]
        shapes = {token.word.shape for token in plain if not token.is_lower or len(run) > 2}
        is_list = len(run) > 1 and "code" in shapes and not is_alphabet(run)
        if not (is_list or "symbol" in shapes):
            for token in run:
                token.drop(None if token.is_homonym else why)


def _drop_definitions(lines: list[Line], text: str) -> None:
    """`G 320003` defines a chord for a sheet. With no other chords, they are what is played."""
    fingering = re.compile(_FINGERING)
    chords = {token for line in lines for token in line if token.chord}
    defined = {token for token in chords if fingering.match(text, token.end, token.end + 40)}
    if not all(token.is_homonym for token in chords - defined):
        for token in defined:
            token.drop(reasons.FINGERING)

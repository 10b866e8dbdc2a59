"""Chord sheets: lines of chords, chords in brackets, and the labels and lyrics around them."""

import re

from keyid.reading import lexicon
from keyid.reading.groups import runs
from keyid.reading.tokens import Line, Token

LABEL = "labels a section"
DEFINITION = "shows a fingering"
_FINGERING = (
    r"[\s:=(\[|-]*(?:[\dxXoO]{4,6}|(?:(?:\d\d?|[xX])[ .,-]){3,5}(?:\d\d?|[xX]))(?![^\s,;)\]|])"
)
_TALK = lexicon.KEY - {"home"} | lexicon.CHORD | lexicon.TUNING


def read_sheet(lines: list[Line], text: str) -> tuple[list[Line], bool]:
    """Settles the lines that are laid out as a sheet's.

    Returns the other lines, which are prose, and whether the sheet has any chord.
    """
    if len(lines) > 1:
        _drop_definitions(lines, text)
    chord_lines = [_is_chord_line(line) for line in lines]
    _drop_sung_syllables(lines, chord_lines)
    inline = [[token for token in line if token.chord and _is_bracketed(token)] for line in lines]
    is_sheet = any(chord_lines) or any(inline)
    prose: list[Line] = []
    for at, line in enumerate(lines):
        if chord_lines[at]:
            has_bare_chords_below = any(chord_lines[at + 1 : at + 2]) and not inline[at + 1]
            _drop_label(line, has_bare_chords_below)
        elif inline[at]:
            _drop_lyrics(line, spare=set(inline[at]))
        elif is_sheet and not any(token.folded in _TALK for token in line):
            _drop_lyrics(line, spare=set())
            prose.append(line)
        else:
            prose.append(line)
    return prose, is_sheet


def _is_bracketed(token: Token) -> bool:
    """`[G]`, or `(G)` on a syllable."""
    brackets = token.lead.rstrip(" (")[-1:] + token.trail.lstrip(" )*")[:1]
    on_syllable = token.lead[-1:] in ("(", "<", "{") and token.trail in (")", ">", "}")
    return brackets == "[]" or (on_syllable and bool(token.after))


def _is_chord_line(line: Line) -> bool:
    """Nothing but chords, apart from a label, directions and words in brackets."""
    has_chord = in_brackets = False
    for token in line:
        if brackets := [mark for mark in token.lead if mark in "()[]"]:
            in_brackets = brackets[-1] in "(["
        if token.chord:
            if (
                in_brackets
                and token.left
                and not token.left.chord
                and token.left.word.shape == "word"
            ):
                return False
            has_chord = True
        elif token.word.shape == "word":
            is_direction = token.folded in lexicon.DIRECTIONS or token.folded[0].isdigit()
            if not (is_direction or (in_brackets and token.folded not in _TALK)):
                return False
    return has_chord


def _drop_sung_syllables(lines: list[Line], chord_lines: list[bool]) -> None:
    """`La la la`, `Ah` and `do re mi` under a line of chords are sung."""
    notation = None
    for at, line in enumerate(lines):
        if not chord_lines[at]:
            continue
        tokens = [token for token in line if token.chord]
        if all(token.word.shape == "homonym" for token in tokens):
            is_unlikely = all(token.folded in lexicon.UNLIKELY_CHORDS for token in tokens)
            is_foreign = all(token.word.notation != notation for token in tokens)
            is_sung = notation == "letters" and is_foreign
            is_sung |= (
                len(tokens) > 2 and len({t.folded for t in tokens}) == 1 and tokens[-1].is_lower
            )
            if is_sung or (notation and is_unlikely):
                chord_lines[at] = False
                for token in tokens:
                    token.drop(None)
                continue
        notation = tokens[0].word.notation


def _drop_label(line: Line, has_bare_chords_below: bool) -> None:
    """`Part B`, `A section`, `B: G C D`, and `[A]` over or before bare chords."""
    first, *others = (token for token in line if token.chord)
    for token in (first, *others):
        if token.word.is_note and len(token.folded) == 1:
            is_named = token.left.folded in lexicon.NAMED or token.right.folded in lexicon.THING
            is_heading = token.left.folded in lexicon.SECTION and token.trail[:1] in (":", "]")
            if (
                is_heading
                or (is_named and ":" not in token.after.trail + token.lead)
                or (is_named and token is first)
            ):
                token.drop(LABEL)
    if not (first.chord and first is line[0] and re.fullmatch(r"[a-h]\d?", first.folded)):
        return
    mark = first.trail.strip(" *'")[:2]
    if _is_bracketed(first):
        is_label = not any(map(_is_bracketed, others)) if others else has_bare_chords_below
    else:
        is_label = (mark[:1] == ":" and mark != ":|") or (mark[:1] == ")" and "(" not in first.lead)
    if is_label:
        first.drop(LABEL)


def _drop_lyrics(line: Line, spare: set[Token]) -> None:
    """In lyrics, only a list or an unmistakable symbol is a chord."""
    sung = [token for token in line if token not in spare]
    for run in runs(sung):
        is_sure = any(token.word.shape == "symbol" and not token.is_lower for token in run)
        is_list = len(run) > 1 and any(token.word.shape == "code" for token in run)
        is_list = is_list and not "abcdefg".startswith("".join(t.folded for t in run[:8]))
        if not (is_sure or is_list):
            for token in run:
                token.drop(None if token.word.shape == "homonym" else "part of the lyrics")


def _drop_definitions(lines: list[Line], text: str) -> None:
    """`G 320003` defines a chord for a sheet. With no other chords, they are what is played."""
    chords = [token for line in lines for token in line if token.chord]
    fingering = re.compile(_FINGERING)
    defined = [token for token in chords if fingering.match(text, token.end, token.end + 40)]
    if sum(token.word.shape != "homonym" for token in set(chords) - set(defined)) > 0:
        for token in defined:
            token.drop(DEFINITION)

"""Chord sheets: lines of chords, chords in brackets, and the labels and lyrics around them."""

import re
from itertools import groupby, pairwise

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.series import clusters
from keyid.reading.text.tokens import EDGE, Labels, Token

_FRET = r"(?:\d\d?|[xX])"
_FINGERING = re.compile(
    rf"[ \t:=(\[|-]*(?:[\dxXoO]{{4,6}}|(?:{_FRET}[ .,-]){{3,5}}{_FRET})(?![^\s,;)\]|])"
)
# A line with one of these is the writer's own, not a lyric.
_TALK = (lexicon.KEY - {"home"}) | lexicon.CHORD | lexicon.TUNING | lexicon.CAPO
_TALK |= {"progression", "intro", "verse", "chorus", "outro", "scale", "notes"}
_TYPO = r"[A-H](?:[^a-z]|[a-z]{0,4}$|[a-z]+[^a-z])"


def charted_lines(tokens: list[Token]) -> list[list[Token]]:
    """The text's lines. Those that hold only chords are charted, as are chords that stand out."""
    lines, notation = [list(line) for _, line in groupby(tokens, lambda token: token.row)], None
    for line in lines:
        chords = [token for token in line if token.chord]
        is_whole = _is_chord_line(line, len(lines) == 1) and not _is_sung(chords, notation)
        notation = chords[0].word.notation if is_whole else notation
        for token in line if is_whole else filter(_stands_out, chords):
            token.is_charted = True
    return lines


def is_sheet(lines: list[list[Token]]) -> bool:
    """Whether chords are set over the words of a song, line after line."""
    over_words = [above for above, line in pairwise(lines) if _is_under_chords(line)]
    are_spaced = all(any("  " in token.lead for token in line) for line in over_words)
    return len(over_words) > (1 if are_spaced else 2)


def around_the_chords(lines: list[list[Token]], text: str) -> Labels:
    """Fingerings, headings, lyrics and typos."""
    chords = {token for line in lines for token in line if token.chord}
    # `G 320003` defines a chord for a sheet. With no other chords, they are what is played.
    defined = {t for t in chords if len(lines) > 1 and _FINGERING.match(text, t.end, t.end + 40)}
    if defined and any(t.is_charted and not t.is_homonym for t in chords - defined):
        yield [*defined], reasons.FINGERING
    for line, below in pairwise([*lines, []]) if any(t.is_charted for t in chords) else ():
        words = [token for token in line if not token.is_charted]
        if not words:
            yield from _heading(line, below)
        elif "[" in line[0].lead and "]" in line[-1].trail and words == line:
            yield from _look_alikes(line, reasons.SECTION)
        elif _is_under_chords(line) or any(t.is_charted and t.trail in "])" for t in line[:-1]):
            yield from _look_alikes(words, reasons.LYRIC)
        unknown = [t for t in words if _is_bracketed(t) and t.folded not in lexicon.DIRECTION]
        yield [t for t in unknown if re.match(_TYPO, t.word.text)], reasons.UNREADABLE


def _is_chord_line(line: list[Token], is_alone: bool) -> bool:
    """Nothing but chords, apart from a label, directions and words in brackets."""
    in_brackets = False
    for token in line:
        if brackets := [mark for mark in token.lead if mark in "()[]"]:
            in_brackets = brackets[-1] in "(["
        if token.chord:
            is_in_label = in_brackets and token.left and token.left.word.shape == "word"
            if is_in_label or (token.trail == "]" and token.after):
                return False
        elif token.word.shape == "word" and (is_alone or not re.search(r"\d", token.folded)):
            is_aside = in_brackets and token.folded not in _TALK
            is_direction = token.folded in lexicon.DIRECTION
            if is_alone or "?" in line[-1].trail or not (is_direction or is_aside):
                return False
    return any(token.chord for token in line)


def _is_sung(chords: list[Token], notation: str | None) -> bool:
    """`La la la`, `Ah` and `A bridge`, under a line of chords in some notation."""
    if not notation or not all(token.is_homonym for token in chords):
        return False
    sounds = {token.folded for token in chords}
    is_foreign = all((t.word.notation == "solfege") != (notation == "solfege") for t in chords)
    is_phrase = chords[-1].is_lower and (len(chords) > len(sounds) == 1 or not chords[0].is_lower)
    has_words = any(t.trail == " " and t.right and t.right.word.shape == "word" for t in chords)
    return sounds <= lexicon.EXCLAMATIONS or is_foreign or is_phrase or has_words


def _stands_out(token: Token) -> bool:
    """In brackets, or spaced out as over a lyric on a line that also has a remark or a typo."""
    gaps = [token.lead] * bool(token.before) + [token.trail] * bool(token.after)
    is_spaced = gaps and " " not in gaps and all(map(str.isspace, gaps)) and not token.is_lower
    return bool(is_spaced) or (token.lead != " " and _is_bracketed(token))


def _is_bracketed(token: Token) -> bool:
    """`[G]`, or `(G)` on a syllable."""
    is_on_syllable = token.lead[-1:] + token.trail in ("()", "<>", "{}") and bool(token.after)
    return is_on_syllable or token.lead.rstrip(" (")[-1:] + token.trail.lstrip(" )*")[:1] == "[]"


def _is_under_chords(line: list[Token]) -> bool:
    """Straight under a line of chords, with no talk of music, and not a list's end: `F G in?`"""
    is_under = line[0].previous.is_charted and line[0].row == line[0].previous.row + 1
    if not is_under or any(token.is_charted or token.folded in _TALK for token in line):
        return False
    start = line[0], *line[0].following(8)
    rest = next((t for t in start if t.is_small_word or t.word.shape in ("word", "unlikely")), EDGE)
    return rest is line[0] or (rest.folded != "in" if rest else bool(line[-1].word.chord))


def _heading(line: list[Token], below: list[Token]) -> Labels:
    """The letter of `A:`, `Part A`, `B) G C D`, `[A]` by bare chords, and `B` over bars."""
    first, *others = [token for token in line if token.chord] or line
    below = below if below and below[0].is_charted and not _is_bracketed(below[0]) else []
    typed = f"{first.lead}_{first.trail}".strip()
    if first is not line[0]:
        is_named = first is line[-1] and first.lead == " " and first.left.folded in lexicon.SECTION
        is_label = is_named and (":" in typed or (first.folded in "ab" and bool(below)))
    elif _is_bracketed(first):
        is_label = not any(map(_is_bracketed, others)) if others else bool(below)
    elif len(line) == 1 and len(below) > 1 and ("|" in below[0].lead or typed[0] in "*#"):
        is_label = "|" not in first.lead and first.lead != below[0].lead
    else:
        is_label = bool(re.match(r"[^(]*_[ *']*" + (r"\)" if line[1:] else "[:)]"), typed))
    if is_label and re.fullmatch(r"[a-h]\d?", first.folded):
        yield [first], reasons.SECTION


def _look_alikes(line: list[Token], why: str) -> Labels:
    """In lyrics and headings, words and letters are no chords, unless they make a list."""
    for cluster in list(clusters(line)):
        is_listed = len(cluster) > 1 or "," in cluster[0].lead + cluster[0].trail
        is_words = all(token.is_homonym or token.is_lower for token in cluster)
        is_symbol = any(token.word.shape == "symbol" and not token.is_lower for token in cluster)
        is_alphabet = "".join(token.folded for token in cluster) in ("ab", "abc")
        if not is_symbol and (is_words or is_alphabet or not is_listed):
            yield cluster, why

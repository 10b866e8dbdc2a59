"""Chord sheets: lines of chords, chords in brackets, and the labels and lyrics around them."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from keyid.reading.found import SheetLine, Span
from keyid.reading.layout import Written, lay_out, lines_of
from keyid.reading.text import lexicon, reasons
from keyid.reading.text.names import join_names
from keyid.reading.text.series import clusters
from keyid.reading.text.tidy import blank_markup
from keyid.reading.text.tokens import EDGE, Labels, Token, tokenize
from keyid.reading.text.words import word

_FRET = r"(?:\d\d?|[xX])"
_FINGERING = re.compile(
    rf"[ \t:=(\[|-]*(?:[\dxXoO]{{4,6}}|(?:{_FRET}[ .,-]){{3,5}}{_FRET})(?![^\s,;)\]|])"
)
# A line with one of these is the writer's own, not a lyric.
_TALK = (lexicon.KEY - {"home"}) | lexicon.CHORD | lexicon.TUNING | lexicon.CAPO
_TALK |= {"progression", "intro", "verse", "chorus", "outro", "scale", "notes"}
_TYPO = r"[A-H](?:[^a-z]|[a-z]{0,4}$|[a-z]+[^a-z])"
# A symbol whose sign a wrong decoding has garbled, as `B♭` becomes `Bâ™`.
_GARBLED = re.compile(r"[A-H][b#]?(?:m|maj|\d){0,3}(?:â[™€ˆ–]|[ÂÃÎ](?![A-Za-z])|\ufffd)")
_BRACKETED = re.compile(r"\[[^\[\]]*\]")
_QUOTED = re.compile(r"(?<!\w)['‘]([^\s'’]{1,20})['’](?!\w)")
_CAPITALISED = re.compile(r"(?<![\w\]'’\[])[A-H][\w#]*+(?:/[A-H][b#]?(?![\w/]))?+(?![\['’\]])")
# A text is a sheet if this share of its chords are in brackets or on lines of chords.
_LEAST_SHARE = 0.8


def is_chord_line(line: str, notation: str | None = None) -> bool:
    """Whether one line holds only chords. Given the song's notation, `La la la` is a lyric."""
    tokens = _tokens(line) if line else []
    chords = [token for token in tokens if token.chord]
    if not _is_chord_line(tokens, is_alone=False):
        return False
    are_small = all(chord.is_lower for chord in chords)
    is_wordy = are_small and (len(chords) < 3 or all(chord.is_homonym for chord in chords))
    if is_wordy or _is_sung(chords, notation):
        return False
    mistyped = [token for token in tokens if token.word.shape == "broken"]
    return len(chords) > len(mistyped) and not any(_has_fingering(it, line) for it in chords)


def symbols_on(line: str, at: int) -> list[Written]:
    """The symbols of a line of chords that starts at `at`, with any that are mistyped."""
    return [
        Written((at + token.start, at + token.end), token.word.text)
        for token in _tokens(line)
        if token.chord or _is_mistyped(token) or _GARBLED.match(line, token.start)
    ]


def _is_mistyped(token: Token) -> bool:
    is_remark = token.folded in lexicon.DIRECTION or "(" in token.lead
    return token.word.shape == "broken" or bool(re.match(_TYPO, token.word.text) and not is_remark)


def count_chords_among_words(line: str) -> int:
    """How many of a line's words can only be chords. Lyrics have hardly any, and talk has many."""
    texts = _CAPITALISED.findall(_QUOTED.sub(r" \1 ", _BRACKETED.sub("[]", line)))
    return sum(word(text).shape in ("code", "symbol") for text in texts)


def _tokens(line: str) -> list[Token]:
    visible, _ = blank_markup(line)
    return join_names(tokenize(visible), visible)


def sheet_of(text: str, spans: Sequence[Span], chords: Sequence[Token]) -> tuple[SheetLine, ...]:
    """A text's lines with the chords that were read at `spans`, if it is laid out as a song."""
    rows = [chord.row for chord in chords if chord.is_charted]
    placed = len(set(rows))
    if placed < 2 or len(rows) < _LEAST_SHARE * len(chords):
        return ()
    lines = [line._replace(kind="chords") for line in lines_of(text)]
    if placed == len(rows) > _LEAST_SHARE * len(lines):  # A table, such as a list of timings.
        return ()
    return lay_out(lines, [Written((start, end), text[start:end]) for start, end in spans])


def charted_lines(tokens: list[Token]) -> list[list[Token]]:
    """The text's lines. Those that hold only chords are charted, as are chords that stand out."""
    lines, notation = [list(line) for _, line in groupby(tokens, lambda token: token.row)], None
    for line in lines:
        chords = [token for token in line if token.chord]
        is_whole = _is_chord_line(line, len(lines) == 1) and not _is_sung(chords, notation)
        notation = chords[0].word.notation if is_whole else notation
        if len(chords) == 1 and _is_sung_word(chords[0], line):
            continue
        for token in line if is_whole else filter(_stands_out, chords):
            token.is_charted = True
    return lines


def is_sheet(lines: list[list[Token]]) -> bool:
    """Whether chords are set over the words of a song, line after line."""
    over_words = [above for above, line in pairwise(lines) if _is_under_chords(line)]
    are_spaced = all(
        len(line) == 1 or any("  " in token.lead for token in line) for line in over_words
    )
    return len(over_words) > 2 or (are_spaced and sum(map(len, over_words)) > 1)


def around_the_chords(lines: list[list[Token]], text: str) -> Labels:
    """Labels the garbled symbols, fingerings, headings, lyrics and typos."""
    if not text.isascii():
        garbled = [token for line in lines for token in line if _GARBLED.match(text, token.start)]
        yield garbled, reasons.UNREADABLE
    chords = {token for line in lines for token in line if token.chord}
    # `G 320003` defines a chord for a sheet. With no other chords, they are what is played.
    defined = {t for t in chords if len(lines) > 1 and _has_fingering(t, text)}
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


def _has_fingering(chord: Token, text: str) -> bool:
    return bool(_FINGERING.match(text, chord.end, chord.end + 40))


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


def _is_sung_word(token: Token, line: list[Token]) -> bool:
    """Whether a word such as `A` is only spaced out to fit the line of chords above it."""
    words = [other for other in line if other.word.shape == "word"]
    is_lyric = len(words) > 1 and all(it.lead.strip() in ("", "-") for it in line)
    is_direction = any(other.folded in lexicon.DIRECTION for other in words)
    return token.is_homonym and is_lyric and not is_direction and _is_under_chords(line)


def _stands_out(token: Token) -> bool:
    """In brackets, or spaced out as over a lyric on a line that also has a remark or a typo."""
    sides = (token.lead, token.before), (token.trail, token.after)
    gaps = [gap for gap, neighbour in sides if neighbour]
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

"""Chord sheets: lines of chords, chords in brackets, and the labels and lyrics around them."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from keyid.reading.found import SheetLine, Span
from keyid.reading.layout import Written, lay_out, lines_of
from keyid.reading.text import lexicon, reasons
from keyid.reading.text.names import join_names
from keyid.reading.text.series import clusters
from keyid.reading.text.tidy import blank_markup, tidy
from keyid.reading.text.tokens import Labels, Token, tokenize
from keyid.reading.text.words import word
from keyid.reading.written import continues_name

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
    if _is_prose(line):  # Most lines are, and this is far quicker than reading them.
        return False
    line, _ = tidy(line)
    tokens = _tokens(line)
    chords = [token for token in tokens if token.chord]
    if not chords or not _holds_only_chords(tokens, is_alone=False):
        return False
    are_small = all(chord.is_lower for chord in chords)
    is_wordy = are_small and (len(chords) < 3 or all(chord.is_homonym for chord in chords))
    if is_wordy or _is_sung(chords, notation):
        return False
    mistyped = [token for token in tokens if token.word.shape == "broken"]
    return len(chords) > len(mistyped) and not any(_has_fingering(it, line) for it in chords)


def _is_prose(line: str) -> bool:
    """Whether a line has, before any bracket, a word that no line of chords may have."""
    small = (word(text) for text in re.split(r"[(\[<]", line)[0].split() if text.islower())
    plain = (it.folded for it in small if it.shape == "word" and it.text.isalpha())
    return any(it not in lexicon.DIRECTION and not continues_name(it) for it in plain)


def symbols_on(line: str, at: int) -> list[Written]:
    """The symbols of a line of chords that starts at `at`, with any that are mistyped."""
    line, origins = tidy(line)
    return [
        Written((at + origins[token.start], at + origins[token.end]), token.word.text)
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
    if len(set(rows)) < 2 or len(rows) < _LEAST_SHARE * len(chords):
        return ()
    lines = [line._replace(kind="chords") for line in lines_of(text)]
    if len(set(rows)) == len(rows) > _LEAST_SHARE * len(lines):  # A table, as of timings.
        return ()
    return lay_out(lines, [Written((start, end), text[start:end]) for start, end in spans])


def charted_lines(tokens: list[Token]) -> list[list[Token]]:
    """The text's lines. Those that hold only chords are charted, as are chords that stand out."""
    lines = [list(line) for _, line in groupby(tokens, lambda token: token.row)]
    notation = None
    for line in lines:
        chords = [token for token in line if token.chord]
        if _holds_only_chords(line, is_alone=len(lines) == 1) and not _is_sung(chords, notation):
            notation, charted = chords[0].word.notation, line
        elif len(chords) == 1 and chords[0].is_homonym and _is_spaced_lyric(line):
            charted = []
        else:
            charted = [token for token in chords if _stands_out(token)]
        for token in charted:
            token.is_charted = True
    return lines


def is_sheet(lines: list[list[Token]]) -> bool:
    """Whether chords stand over lyrics: on three lines, or on fewer if they are spaced to fit."""
    over_words = [above for above, line in pairwise(lines) if _is_under_chords(line)]
    spaced = [line for line in over_words if len(line) == 1 or any("  " in it.lead for it in line)]
    return len(over_words) > 2 or (spaced == over_words and sum(map(len, spaced)) > 1)


def around_the_chords(lines: list[list[Token]], text: str) -> Labels:
    """Labels the garbled symbols, fingerings, headings, lyrics and typos."""
    tokens = [token for line in lines for token in line]
    if not text.isascii():
        yield [token for token in tokens if _GARBLED.match(text, token.start)], reasons.UNREADABLE
    charted = [token for token in tokens if token.chord and token.is_charted]
    if not charted:
        return
    # `G 320003` defines a chord for a sheet. With no other chords, they are what is played.
    if len(lines) > 1 and not all(_has_fingering(token, text) for token in charted):
        yield [it for it in tokens if it.chord and _has_fingering(it, text)], reasons.FINGERING
    for line, below in pairwise([*lines, []]):
        words = [token for token in line if not token.is_charted]
        has_inline_chords = any(token.is_charted and token.trail in "])" for token in line[:-1])
        if not words:
            first = next((token for token in line if token.chord), line[0])
            if re.fullmatch(r"[a-h]\d?", first.folded) and _is_heading(first, line, below):
                yield [first], reasons.SECTION
        elif words == line and "[" in line[0].lead and "]" in line[-1].trail:
            yield from _look_alikes(line, reasons.SECTION)
        elif has_inline_chords or _is_under_chords(line):
            yield from _look_alikes(words, reasons.LYRIC)
        unknown = [it for it in words if _is_bracketed(it) and it.folded not in lexicon.DIRECTION]
        yield [token for token in unknown if re.match(_TYPO, token.word.text)], reasons.UNREADABLE


def _has_fingering(chord: Token, text: str) -> bool:
    return bool(_FINGERING.match(text, chord.end, chord.end + 40))


def _holds_only_chords(line: list[Token], is_alone: bool) -> bool:
    """Among other lines, it may also have a label, directions and words in brackets."""
    allows_words = not is_alone and "?" not in line[-1].trail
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
            if not (allows_words and (is_aside or token.folded in lexicon.DIRECTION)):
                return False
    return any(token.chord for token in line)


def _is_sung(chords: list[Token], notation: str | None) -> bool:
    """`La la la`, `Ah` and `A bridge`, under a line of chords in some notation."""
    if not notation or not all(token.is_homonym for token in chords):
        return False
    sounds = {token.folded for token in chords}
    is_foreign = all((it.word.notation == "solfege") != (notation == "solfege") for it in chords)
    is_chant = len(chords) > 1 and len(sounds) == 1
    is_phrase = chords[-1].is_lower and (is_chant or not chords[0].is_lower)
    has_words = any(it.trail == " " and it.right and it.right.word.shape == "word" for it in chords)
    return sounds <= lexicon.EXCLAMATIONS or is_foreign or is_phrase or has_words


def _is_spaced_lyric(line: list[Token]) -> bool:
    """Whether a line is words under chords, so that an `A` in it stands apart only to fit them."""
    words = [token.folded for token in line if token.word.shape == "word"]
    return len(words) > 1 and lexicon.DIRECTION.isdisjoint(words) and _is_under_chords(line)


def _stands_out(token: Token) -> bool:
    """In brackets, or spaced out as over a lyric on a line that also has a remark or a typo."""
    sides = (token.lead, token.before), (token.trail, token.after)
    gaps = [gap for gap, neighbour in sides if neighbour]
    is_spaced = gaps and all(gap.isspace() and gap != " " for gap in gaps)
    return bool(is_spaced and not token.is_lower) or _is_bracketed(token)


def _is_bracketed(token: Token) -> bool:
    """`[G]`, or `(G)` on a syllable."""
    if token.lead.rstrip(" (").endswith("[") and token.trail.lstrip(" )*").startswith("]"):
        return True
    return token.lead[-1:] + token.trail in ("()", "<>", "{}") and bool(token.after)


def _is_under_chords(line: list[Token]) -> bool:
    """Whether a line is words straight under a line of chords, with no talk of music."""
    first, above = line[0], line[0].previous
    if not above.is_charted or first.row != above.row + 1:
        return False
    if any(token.is_charted or token.folded in _TALK for token in line):
        return False
    # A list may run on into this line: `F G in?`
    for token in (first, *first.following(8)):
        if token.is_small_word or token.word.shape in ("word", "unlikely"):
            return token is first or token.folded != "in"
    return bool(line[-1].word.chord)


def _is_heading(letter: Token, line: list[Token], below: list[Token]) -> bool:
    """Whether the first chord of a charted line only labels a section."""
    is_over_chords = bool(below) and below[0].is_charted and not _is_bracketed(below[0])
    if letter is not line[0]:  # `Part A`
        is_part = letter.lead == " " and letter.left.folded in lexicon.SECTION and not letter.after
        return is_part and (":" in letter.trail or (letter.folded in "ab" and is_over_chords))
    others = [token for token in line[1:] if token.chord]
    if _is_bracketed(letter):  # `[A]` beside or over bare chords
        return not any(map(_is_bracketed, others)) if others else is_over_chords
    is_title = len(line) == 1 and len(below) > 1 and is_over_chords
    is_over_bars = is_title and "|" in below[0].lead and "|" in below[-1].trail
    if is_over_bars or (is_title and letter.lead.lstrip().startswith(("*", "#"))):
        return "|" not in letter.lead and letter.lead != below[0].lead  # `B` over bars, `**B**`
    closing = letter.trail.lstrip(" *'")[:1]  # `A:` alone, and `B) G C D`
    return "(" not in letter.lead and (closing == ")" or (closing == ":" and len(line) == 1))


def _look_alikes(line: list[Token], why: str) -> Labels:
    """In lyrics and headings, words and letters are no chords, unless they make a list."""
    for cluster in list(clusters(line)):
        if any(token.word.shape == "symbol" and not token.is_lower for token in cluster):
            continue
        is_listed = len(cluster) > 1 or "," in cluster[0].lead + cluster[0].trail
        are_words = all(token.is_homonym or token.is_lower for token in cluster)
        is_alphabet = "".join(token.folded for token in cluster) in ("ab", "abc")
        if are_words or is_alphabet or not is_listed:
            yield cluster, why

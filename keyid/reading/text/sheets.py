"""Chord sheets: lines of chords, chords in brackets, and the labels and lyrics around them."""

import re
from itertools import groupby, pairwise, takewhile

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.series import clusters
from keyid.reading.text.tokens import Labels, Token

_Line = list[Token]
_FRET = r"(?:\d\d?|[xX])"
_FINGERING = re.compile(
    rf"[ \t:=(\[|-]*(?:[\dxXoO]{{4,6}}|(?:{_FRET}[ .,-]){{3,5}}{_FRET})(?![^\s,;)\]|])"
)
# A line with one of these is the writer's own, not a lyric.
_TALK = (lexicon.KEY - {"home"}) | lexicon.CHORD | lexicon.TUNING | lexicon.CAPO
_TALK |= {"progression", "intro", "verse", "chorus", "outro", "scale", "notes"}
_TYPO = r"[A-H](?:[^a-z]|[a-z]{0,4}$|[a-z]+[^a-z])"


def charted_lines(tokens: list[Token]) -> list[_Line]:
    """The text's lines. Those that hold only chords are charted, as are chords that stand out."""
    lines, notation = [list(line) for _, line in groupby(tokens, lambda token: token.row)], None
    for line in lines:
        if _is_chord_line(line, is_alone=len(lines) == 1) and not _is_sung(line, notation):
            notation = next(token.word.notation for token in line if token.chord)
            charted = line
        else:
            charted = [token for token in line if token.chord and _stands_out(token)]
            charted += _before_a_remark(line) if len(lines) > 1 else []
        for token in charted:
            token.is_charted = True
    return lines


def is_sheet(lines: list[_Line]) -> bool:
    """Whether chords are set over the words of a song, line after line."""
    over_words = [above for above, line in pairwise(lines) if _is_under_chords(line)]
    are_spaced = all(any("  " in token.lead for token in line) for line in over_words)
    return len(over_words) > (1 if are_spaced else 2)


def around_the_chords(lines: list[_Line], text: str) -> Labels:
    """Fingerings, headings, lyrics and typos."""
    chords = [token for line in lines for token in line if token.chord]
    if not any(token.is_charted for token in chords):
        return
    yield from _definitions(chords, text) if len(lines) > 1 else ()
    for line, below in pairwise([*lines, []]):
        uncharted = [token for token in line if not token.is_charted]
        if not uncharted:
            is_over_bare_chords = below and below[0].is_charted and not _is_bracketed(below[0])
            yield from _heading(line, below if is_over_bare_chords else [])
        elif any(token.is_charted and _is_bracketed(token) for token in line):
            yield from _look_alikes(uncharted, reasons.LYRIC)
        elif "[" in line[0].lead and "]" in line[-1].trail:
            yield from _look_alikes(line, reasons.SECTION)
        elif _is_under_chords(line):
            yield from _look_alikes(line, reasons.LYRIC)
        for token in filter(_is_bracketed, uncharted):
            is_word = token.word.chord or token.folded in lexicon.DIRECTION
            if not is_word and re.match(_TYPO, token.word.text):
                yield [token], reasons.UNREADABLE


def _is_under_chords(line: _Line) -> bool:
    """Straight under a line of chords, and with no talk of music."""
    is_under = line[0].previous.is_charted and line[0].row == line[0].previous.row + 1
    is_words = not any(token.is_charted or token.folded in _TALK for token in line)
    return is_under and is_words


def _before_a_remark(line: _Line) -> list[Token]:
    """The chords of `G D (let the B ring)` and `Am F - softly`."""
    chords = list(takewhile(lambda token: token.chord and not token.is_lower, line))
    if not 1 < len(chords) < len(line) or all(token.is_homonym for token in chords):
        return []
    is_set_off = chords[-1].trail.strip() in ("", "(", "-", "–", "<-") and chords[-1].trail != " "
    return chords if is_set_off and "?" not in line[-1].trail else []


def _stands_out(token: Token) -> bool:
    """In brackets, or spaced out as over a lyric on a line that also has a remark or a typo."""
    sides = (token.lead, token.before), (token.trail, token.after)
    gaps = [gap for gap, neighbour in sides if neighbour]
    is_spaced = bool(gaps) and all(gap.isspace() and gap != " " for gap in gaps)
    return _is_bracketed(token) or (is_spaced and not token.is_lower)


def _is_bracketed(token: Token) -> bool:
    """`[G]`, or `(G)` on a syllable."""
    if token.lead[-1:] in ("(", "<", "{") and token.trail in (")", ">", "}") and token.after:
        return True
    return token.lead.rstrip(" (")[-1:] + token.trail.lstrip(" )*")[:1] == "[]"


def _is_chord_line(line: _Line, is_alone: bool) -> bool:
    """Nothing but chords, apart from a label, directions and words in brackets."""
    in_brackets = False
    for token in line:
        if brackets := [mark for mark in token.lead if mark in "()[]"]:
            in_brackets = brackets[-1] in "(["
        if token.chord:
            is_in_label = in_brackets and token.left and token.left.word.shape == "word"
            if is_in_label or (token.trail == "]" and token.after):
                return False
        elif token.word.shape == "word":
            is_direction = token.folded in lexicon.DIRECTION or re.search(r"\d", token.folded)
            is_aside = in_brackets and token.folded not in _TALK
            if is_alone or "?" in line[-1].trail or not (is_direction or is_aside):
                return False
    return any(token.chord for token in line)


def _is_sung(line: _Line, notation: str | None) -> bool:
    """`La la la`, `Ah` and `A bridge`, under a line of chords in some notation."""
    tokens = [token for token in line if token.chord]
    if not notation or not all(token.is_homonym for token in tokens):
        return False
    if all(token.folded in lexicon.EXCLAMATIONS for token in tokens):
        return True
    if all((token.word.notation == "solfege") != (notation == "solfege") for token in tokens):
        return True
    is_repeated = len(tokens) > 1 and len({token.folded for token in tokens}) == 1
    is_sentence = not tokens[0].is_lower and notation == "solfege"
    has_words = any(t.trail == " " and t.right.word.shape == "word" and t.right for t in tokens)
    return has_words or ((is_repeated or is_sentence) and tokens[-1].is_lower)


def _heading(line: _Line, below: _Line) -> Labels:
    """`Verse A`, `B) G C D`, `A:`, `[A]` over or before bare chords, and `B` over bars."""
    chords = [token for token in line if token.chord]
    if not chords or not re.fullmatch(r"[a-h]\d?", chords[0].folded):
        return
    first, *others = chords
    mark = first.trail.strip(" *'")[:2]
    is_alone = not others and first is line[-1]
    if first is not line[0]:
        is_named = is_alone and first.lead == " " and first.left.folded in lexicon.SECTION
        is_label = is_named and (mark == ":" or (first.folded in "ab" and bool(below)))
    elif _is_bracketed(first):
        is_label = not any(map(_is_bracketed, others)) if others else bool(below)
    elif is_alone and len(below) > 1 and ("|" in below[0].lead or first.lead[:1] in ("*", "#")):
        is_label = "|" not in first.lead and first.lead != below[0].lead
    else:
        is_label = (is_alone and mark == ":") or (mark[:1] == ")" and "(" not in first.lead)
    if is_label:
        yield [first], reasons.SECTION


def _look_alikes(line: _Line, why: str) -> Labels:
    """In lyrics and headings, words and letters are no chords, unless they make a list."""
    for cluster in list(clusters(line)):
        is_listed = len(cluster) > 1 or "," in cluster[0].lead + cluster[0].trail
        is_words = all(token.is_homonym or token.is_lower for token in cluster)
        is_symbol = any(token.word.shape == "symbol" and not token.is_lower for token in cluster)
        is_alphabet = "".join(token.folded for token in cluster) in ("ab", "abc")
        if not is_symbol and (is_words or is_alphabet or not is_listed):
            yield cluster, why


def _definitions(chords: list[Token], text: str) -> Labels:
    """`G 320003` defines a chord for a sheet. With no other chords, they are what is played."""
    defined = [token for token in chords if _FINGERING.match(text, token.end, token.end + 40)]
    if any(token.is_charted and not token.is_homonym for token in {*chords} - {*defined}):
        yield defined, reasons.FINGERING

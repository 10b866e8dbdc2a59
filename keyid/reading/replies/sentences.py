"""A reply as sentences of cues and key names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from keyid.reading.found import Span
from keyid.reading.keys import CHURCH_MODES, SCALE_KINDS, parse_engine_key, parse_key
from keyid.reading.notes import GERMAN_MODE_WORDS, MODE_WORDS, SIGN_WORDS, leading_notes, words
from keyid.reading.replies.blanking import PADDING
from keyid.reading.replies.cues import CUES, LONGEST_PHRASE, NOUNS, Cue
from keyid.reading.signs import plain_signs, unaccented
from keyid.reading.symbols import parse_symbol
from keyid.theory import Key

_WORD = rf"[^\W_](?:[^\W_]|[#♯♭♮𝄪𝄫°\u0300-\u036f\ufe0f{PADDING}]){{0,40}}"
_ELISION = rf"[CD]['’]{PADDING}*(?=\w\w)"  # `C'est` names no note.
_TOKEN = re.compile(rf"{_ELISION}|{_WORD}|[-—–→⇒>,;:|=&/()\[\].!?]")
# What opens an item of a list: a bullet, a number, a table's bar or a plain indent.
_BULLET = re.compile(r"[\s*#]*?(?:[-*•+]\s|\||\d+[.)]\s)| {2,4}(?=\w)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})")
_INITIALS = re.compile(r"[A-Z]\.[A-Z]\b")
_LONGEST_NAME = 6  # In tokens: `B - flat harmonic minor`.
# Notes that are everyday words too.
_HOMONYMS = words("a am do la mi si re ut")
_ARTICLES = words("la mi")
_NAME_WORDS = {*MODE_WORDS, *CHURCH_MODES, *SCALE_KINDS, *SIGN_WORDS}
_BETWEEN_CHORDS = words("- , | → > and y et")


class Name(NamedTuple):
    """`has_mode` is true of `A minor` and `A dorian`, but not of `A` or `Am`, as on a chart."""

    key: Key
    span: Span
    has_mode: bool
    is_scale: bool


Part = Cue | Name


class Sentence(NamedTuple):
    """`is_item` is true throughout an item of a list, and `is_closed` if punctuation ends it."""

    parts: list[Part]
    opens_line: bool
    is_item: bool
    is_question: bool
    is_closed: bool


class _Token(NamedTuple):
    text: str
    folded: str
    span: Span


def sentences(text: str) -> Iterator[Sentence]:
    for line in re.finditer(r".+", text):
        bullet = _BULLET.match(text, *line.span())
        found = _TOKEN.finditer(text, bullet.end() if bullet else line.start(), line.end())
        tokens: list[_Token] = []
        opens_line = True
        for token in found:
            if token[0] not in ".!?" or _is_abbreviation(tokens, token):
                tokens += (_Token(it, it.lower(), token.span()) for it in _plain(token[0]))
            elif tokens:
                yield Sentence(_parts(tokens), opens_line, bool(bullet), token[0] == "?", True)
                tokens, opens_line = [], False
        if tokens:
            yield Sentence(_parts(tokens), opens_line, bool(bullet), False, False)


@lru_cache(maxsize=4096)
def _plain(token: str) -> list[str]:
    return _CAMEL_HUMP.split(unaccented(plain_signs(token)))


def _is_abbreviation(before: list[_Token], stop: re.Match[str]) -> bool:
    """Whether this is a full stop that ends no sentence, as in `0.9`, `e.g.` and `D.A.D.`."""
    following = stop.string[stop.end() : stop.end() + 1]
    if _INITIALS.match(stop.string, max(0, stop.start() - 1)):
        return True
    ending = "".join(token.folded for token in before[-3:])
    return stop[0] == "." and (
        following.islower() or following.isdigit() or ending.endswith(("e.g", "i.e", "vs"))
    )


def _parts(tokens: list[_Token]) -> list[Part]:
    parts: list[Part] = []
    at = 0
    while at < len(tokens):
        ahead = tokens[at : at + _LONGEST_NAME + 1]
        previous = parts[-1] if parts else None
        length, part = _progression(tokens, at) or _name(ahead, previous) or _cue(ahead)
        if isinstance(part, Name) and not part.has_mode and _is_a_thing(tokens, at, at + length):
            part = Cue.CHORD
        # A hyphen within a word parts nothing.
        is_hyphen = ahead[0].text == "-" and at and tokens[at - 1].span[1] == ahead[0].span[0]
        if part is not Cue.FILLER and not is_hyphen:
            parts.append(part)
        at += length
    return parts


def _is_a_thing(tokens: list[_Token], start: int, stop: int) -> bool:
    """`the E symbol` and `the B in the bass` are letters or notes, unlike `the E key`."""
    if not start or stop == len(tokens) or tokens[start - 1].folded != "the":
        return False
    return _cue(tokens[stop : stop + LONGEST_PHRASE])[1] in (Cue.OTHER, Cue.IN)


def _progression(tokens: list[_Token], start: int) -> tuple[int, Cue] | None:
    """A run of chord symbols is one word, which stands for the song."""
    chords, stop = 0, start
    for at in range(start, len(tokens)):
        following = tokens[at + 1].folded if at + 1 < len(tokens) else ""
        if _is_symbol(tokens[at].text) and following not in _NAME_WORDS:
            chords, stop = chords + 1, at + 1
        elif at > stop or not chords or tokens[at].folded not in _BETWEEN_CHORDS:
            break
    # Two may be a key and a chord, as in `it is in G, D is the V`.
    is_run = chords > 2 or (chords == 2 and tokens[start + 1].folded not in _BETWEEN_CHORDS - {"-"})
    return (stop - start, Cue.SONG) if is_run else None


@lru_cache(maxsize=4096)
def _is_symbol(word: str) -> bool:
    return word[:1].isupper() and word.lower() not in _ARTICLES and bool(parse_symbol(word))


def _cue(ahead: Sequence[_Token]) -> tuple[int, Cue]:
    phrase = tuple(token.folded for token in ahead[:LONGEST_PHRASE])
    for length in range(len(phrase), 0, -1):
        if cue := CUES.get(phrase[:length]):
            return length, cue
    if phrase[0] in MODE_WORDS or phrase[0].endswith(("ly", "mente")):
        return 1, Cue.FILLER
    return 1, Cue.CHORD if _is_symbol(ahead[0].text) else Cue.OTHER


def _name(ahead: Sequence[_Token], previous: Part | None) -> tuple[int, Name] | None:
    """The longest key name that the tokens begin with, and how many of them it takes."""
    if not parse_key(ahead[0].text):
        return None
    # The German names of notes include `es`, `as` and `des`.
    is_german = any(it == "german" for _, it, _ in leading_notes(ahead[0].folded))
    if is_german and not any(token.folded in GERMAN_MODE_WORDS for token in ahead[1:3]):
        return None
    for length in range(min(len(ahead), _LONGEST_NAME), 0, -1):
        tokens = ahead[:length]
        name = [token.folded for token in tokens]
        if not all(word.replace("#", "").isalpha() or word == "-" for word in name):
            continue
        if name[-1] == "-" or {"key", "of", "scale", "mode"} & set(name):
            continue
        written = " ".join(token.text for token in tokens).replace(" - ", "-")
        if not (key := parse_engine_key(written)):
            continue
        has_mode = any(word in MODE_WORDS or word in CHURCH_MODES for word in name)
        following = ahead[length].folded if length < len(ahead) else ""
        if _is_everyday_word(tokens, has_mode, previous, following):
            return None
        if not has_mode and (typed := parse_key(written)):
            key = typed.key
        span = tokens[0].span[0], tokens[-1].span[1]
        return length, Name(key, span, has_mode, bool(SCALE_KINDS & set(name[1:])))
    return None


def _is_everyday_word(
    name: Sequence[_Token], has_mode: bool, previous: Part | None, following: str
) -> bool:
    """`in a minor key`, `A major clue`, `la mayor parte`, `I'd`; also the chord `C major 7`."""
    first = name[0]
    if following in ("7", "9", "7th", "seventh"):
        return True
    if len(name) == 1 and not has_mode:
        is_plain = first.folded in _HOMONYMS or len(first.text) == 1
        if first.text.islower() and is_plain:
            return following.isalnum() or previous not in (Cue.IN, Cue.OF)
        opens_clause = previous in (None, Cue.COLON) and following.isalpha()
        return opens_clause and first.folded in _HOMONYMS - {"am"}
    if first.text == "a" and following in NOUNS:  # Also `a minor pentatonic scale`.
        return True
    if first.folded not in _HOMONYMS or len(name) > 2:
        return False
    if first.text == "a":
        return following.isalpha() and (following,) not in CUES
    return following in NOUNS and (first.text.islower() or previous is None)

"""A question in parts, which the hunt builds and tracing makes plainer, one step at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from keyid.bench.diagnosis.failures import Feature
from keyid.bench.marks import same_chords
from keyid.bench.question import Question, chart_of
from keyid.bench.scope import notations
from keyid.reading import KeyName
from keyid.theory import Chord, Key

Item = TypeVar("Item")
# What stands before something, and what stands after it.
Around = tuple[str, str]

BARE: Around = ("", "")
PLAIN_FRAME: Around = ("What key is ", " in?")
# The plain frame for a list that has lines of its own.
_BLOCK_FRAME: Around = ("What key is this in?\n", "")
# The ways to write a chord's notes other than in capital letters with `#` and `b`.
_NOTATIONS = ("solfege", "german", "lowercase", "words", "harte")

FEWEST_CHORDS = 4
# A list of this many chords or sentences is short enough to try without each one.
SHORT = 8
# The space between two sentences goes with the one that is further from the chords.
_SENTENCE_START = re.compile(r"(?<=[.?!] )|(?<=\n)")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?= )|(?=\n)")
_TOKEN = re.compile(r"\w+|[^\w\s]+|\s*[^\S ]\s*| {2,}")


def _surround(text: str, around: Around) -> str:
    return around[0] + text + around[1]


class TypedChord(NamedTuple):
    """A chord as it is typed, with the `separator` before it and a `decoration` around it."""

    chord: Chord
    text: str
    separator: str = " "
    decoration: Around = BARE

    @property
    def notation(self) -> str:
        """The name of the way in which its notes are written; empty if that is plain."""
        return _notation(self.chord, self.text)

    @property
    def suffix(self) -> str:
        """As it is typed, where the notes are written plainly."""
        return self.text.removeprefix(str(self.chord.root)).removesuffix(_slash(self.chord))

    def retyped(self, chord: Chord, suffix: str) -> "TypedChord":
        return self._replace(chord=chord, text=f"{chord.root}{suffix}{_slash(chord)}")


@lru_cache(maxsize=4096)
def _notation(chord: Chord, text: str) -> str:
    if named := [it for it in notations(text) if it in _NOTATIONS]:
        return named[0]
    if text.startswith(str(chord.root)) and text.endswith(_slash(chord)):
        return ""
    return "signs" if set(text) & set("♯♭") else "other"


def _slash(chord: Chord) -> str:
    return f"/{chord.bass}" if chord.bass else ""


def plain_symbol(chord: Chord) -> TypedChord:
    return TypedChord(chord, str(chord))


class Draft(NamedTuple):
    """A question's parts, from the inside out.

    The list of `symbols` is in a `wrap`, such as brackets, within the `frame` of its sentence.
    Other sentences come `before` and `after` that. `keys` is empty if no key is expected.
    """

    symbols: tuple[TypedChord, ...]
    keys: tuple[KeyName, ...] = ()
    wrap: Around = BARE
    frame: Around = PLAIN_FRAME
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def listing(self) -> str:
        text = ""
        for symbol in self.symbols:
            text += (symbol.separator if text else "") + _surround(symbol.text, symbol.decoration)
        return _surround(text, self.wrap)

    @property
    def chords(self) -> tuple[str, ...]:
        return tuple(str(it.chord) for it in self.symbols)

    @property
    def pitches(self) -> set[int]:
        return {pitch for it in self.symbols for pitch in it.chord.pitches}

    def question(self, by_pitch: bool = False) -> Question:
        listing = self.listing
        frame = _BLOCK_FRAME if "\n" in listing and self.frame == PLAIN_FRAME else self.frame
        text = "".join([*self.before, _surround(listing, frame), *self.after])
        return Question(text, self.keys, self.chords, by_pitch=by_pitch)

    def with_symbols(self, symbols: Sequence[TypedChord]) -> "Draft":
        return self._replace(symbols=tuple(symbols))


def draft_of(question: Question, has_text: bool = True) -> Draft | None:
    """The question taken apart; None unless our reader finds the chords that it expects.

    Without `has_text`, as for an engine that takes chords, it is the plain question about them.
    """
    text, chart = question.text, chart_of(question.text)
    read = tuple(map(str, chart.chords))
    if not read or not same_chords(read, question.chords or read):
        return None
    if chart.is_doubted and (question.supplied or question.chords is None):
        return None  # Only our reader says that these are the chords.
    if not has_text:
        return Draft(tuple(map(plain_symbol, chart.chords)), question.keys)
    symbols, position = [], chart.spans[0][0]
    *before, opening = _SENTENCE_START.split(text[:position])
    for chord, (start, stop) in zip(chart.chords, chart.spans, strict=True):
        if start >= position:  # A repeat mark leads back to chords that are already written.
            symbols.append(TypedChord(chord, text[start:stop], text[position:start] or " "))
            position = stop
    closing, *after = _SENTENCE_END.split(text[position:])
    frame = opening, closing
    return Draft(tuple(symbols), question.keys, BARE, frame, tuple(before), (*filter(None, after),))


class Step(NamedTuple):
    """A draft with one `change`. If the engine gets it right, the removed `feature` is to blame."""

    draft: Draft
    change: str
    feature: Feature | None = None


def _feature_of(text: str) -> Feature:
    """Some text beside the chords, by what it is made of."""
    if re.search(r"[^\W\d_]", text) or not text:
        return Feature("wording", text.strip())
    return Feature("punctuation", text.strip()) if text.strip() else Feature("spacing", text)


def _shorter(items: tuple[Item, ...]) -> Iterator[tuple[Item, ...]]:
    """Without a half at either end, then without a quarter, and so on down to single items."""
    size = len(items) // 2
    while size > 1 or (size and len(items) > SHORT):
        yield from (items[size:], items[:-size])
        size //= 2
    if len(items) <= SHORT:
        yield from (items[:place] + items[place + 1 :] for place in range(len(items)))


def fewer_chords(draft: Draft) -> Iterator[Step]:
    symbols = draft.symbols
    for fewer in _shorter(symbols):
        if len(fewer) >= FEWEST_CHORDS:
            feature = Feature("length") if len(symbols) > SHORT else None
            yield Step(draft.with_symbols(fewer), "with fewer chords", feature)


def _no_repeats(draft: Draft) -> Iterator[Step]:
    symbols = draft.symbols
    later = [it for last, it in pairwise(symbols) if it.chord != last.chord]
    if len(later) + 1 < len(symbols):
        once = draft.with_symbols([symbols[0], *later])
        yield Step(once, "with no chord twice in a row", Feature("repeat"))


def _transposed(draft: Draft, fifths: int) -> Draft:
    symbols = [it.retyped(it.chord.shifted(fifths), it.suffix) for it in draft.symbols]
    keys = tuple(KeyName(tonic.shifted(fifths), mode) for tonic, mode in draft.keys)
    return draft.with_symbols(symbols)._replace(keys=keys)


def _plainest_key(draft: Draft) -> Iterator[Step]:
    """To the key with the fewest sharps and flats in its chords, and then in its signature."""
    if any(it.notation for it in draft.symbols):
        return
    first = draft.symbols[0].chord
    tonic, mode = draft.keys[0] if draft.keys else (first.root, None)
    to_no_signature = -Key(tonic, mode or ("minor" if first.has_minor_third else "major")).signature
    notes = {note for it in draft.symbols for note in (it.chord.root, it.chord.bass) if note}

    def accidental_count(fifths: int) -> int:
        return sum(abs(note.shifted(fifths).sharps) for note in notes)

    shifts = [to_no_signature + away for away in (0, 1, -1, 2, -2, 3, -3)]
    if fifths := min(shifts, key=accidental_count):
        feature = Feature("key", str(draft.keys[0]) if draft.keys else "")
        if any(abs(note.sharps) > 1 for note in notes):
            feature = Feature("double")
        yield Step(_transposed(draft, fifths), "in another key", feature)


def _fewer_sentences(draft: Draft) -> Iterator[Step]:
    sentences = draft.before + draft.after
    if len(sentences) == 1:
        alone = draft._replace(before=(), after=())
        yield Step(alone, "without the text around it", _feature_of(sentences[0]))
    elif sentences:
        yield Step(draft._replace(before=(), after=()), "without the text around it")
        shorter = [draft._replace(before=it) for it in _shorter(draft.before)]
        shorter += [draft._replace(after=it) for it in _shorter(draft.after)]
        feature = Feature("length" if len(sentences) > 2 else "wording")
        yield from (Step(it, "with less text", feature) for it in shorter)


def _plain_frame(draft: Draft) -> Iterator[Step]:
    if draft.frame != PLAIN_FRAME:
        feature = Feature("wording", "…".join(draft.frame))
        yield Step(draft._replace(frame=PLAIN_FRAME), "in other words", feature)


def _plain_separators(draft: Draft) -> Iterator[Step]:
    """To a space, or else without one part of a separator such as `, then`."""
    for separator in dict.fromkeys(it.separator for it in draft.symbols[1:] if it.separator != " "):
        shorter = [text for _, (text,) in _without_each_token((separator,))]
        for plainer in [" ", *shorter] if shorter[1:] else [" "]:
            symbols = [
                it._replace(separator=plainer) if it.separator == separator else it
                for it in draft.symbols
            ]
            feature = _feature_of(separator) if plainer == " " else None
            yield Step(draft.with_symbols(symbols), "with other separators", feature)


def _no_decoration(draft: Draft) -> Iterator[Step]:
    if draft.wrap != BARE:
        feature = Feature("punctuation", "…".join(draft.wrap))
        yield Step(draft._replace(wrap=BARE), "with nothing around the list", feature)
    for decoration in dict.fromkeys(it.decoration for it in draft.symbols if it.decoration != BARE):
        symbols = [it._replace(decoration=BARE) for it in draft.symbols]
        feature = Feature("punctuation", "…".join(decoration))
        yield Step(draft.with_symbols(symbols), "with nothing around the chords", feature)


def _plain_notation(draft: Draft) -> Iterator[Step]:
    if used := [it.notation for it in draft.symbols if it.notation]:
        symbols = [it._replace(text=str(it.chord)) if it.notation else it for it in draft.symbols]
        yield Step(draft.with_symbols(symbols), "in plain symbols", Feature("notation", used[0]))


def _chord_by_chord(
    draft: Draft, kind: str, change: str, plainer: Callable[[TypedChord], TypedChord]
) -> Iterator[Step]:
    """Makes all the chords plainer at once, and then each one alone."""
    changed = [it if it.notation else plainer(it) for it in draft.symbols]
    places = [place for place, it in enumerate(draft.symbols) if it != changed[place]]
    values = ["" if kind == "bass" else draft.symbols[place].suffix for place in places]
    if len(places) > 1:
        feature = Feature(kind, values[0] if len(set(values)) == 1 else "")
        yield Step(draft.with_symbols(changed), change, feature)
    for place, value in zip(places[:SHORT], values, strict=False):
        symbols = [*draft.symbols[:place], changed[place], *draft.symbols[place + 1 :]]
        yield Step(draft.with_symbols(symbols), change, Feature(kind, value))


def _no_bass(draft: Draft) -> Iterator[Step]:
    def plainer(symbol: TypedChord) -> TypedChord:
        return symbol.retyped(symbol.chord.on(symbol.chord.root), symbol.suffix)

    return _chord_by_chord(draft, "bass", "without the bass", plainer)


def _triads(draft: Draft) -> Iterator[Step]:
    def plainer(symbol: TypedChord) -> TypedChord:
        chord = symbol.chord
        triad = Chord.triad(chord.root, "minor" if chord.has_minor_third else "major")
        return symbol.retyped(triad.on(chord.root, chord.bass), triad.suffix)

    return _chord_by_chord(draft, "suffix", "with a major or minor triad instead", plainer)


def _plain_spelling(draft: Draft) -> Iterator[Step]:
    def plainer(symbol: TypedChord) -> TypedChord:
        return symbol.retyped(symbol.chord, symbol.chord.suffix)

    return _chord_by_chord(draft, "suffix", "with the chord spelled another way", plainer)


Stage = Callable[[Draft], Iterator[Step]]

# From the coarsest change to the finest.
STAGES: tuple[Stage, ...] = (
    fewer_chords, _no_repeats, _plainest_key, _fewer_sentences, _plain_frame, _plain_separators,
    _no_decoration, _plain_notation, _no_bass, _triads, _plain_spelling,
)  # fmt: skip


def _without_each_token(texts: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for place, text in enumerate(texts):
        for token in _TOKEN.finditer(text):
            start, rest = text[: token.start()], text[token.end() :]
            if token[0].isalnum():
                rest = rest.removeprefix(" ")
            elif start[-1:] != " " and rest[:1] != " ":
                rest = f" {rest}"
            yield token[0], (*texts[:place], start + rest, *texts[place + 1 :])


def without_a_word(draft: Draft) -> Iterator[Step]:
    """Without each word or sign in turn. These may be bad English, so they only find a trigger."""
    if len(draft.before + draft.after) > 1:
        return
    frame = () if draft.frame == PLAIN_FRAME else draft.frame
    shorter = [
        *((token, draft._replace(before=it)) for token, it in _without_each_token(draft.before)),
        *((token, draft._replace(frame=(a, b))) for token, (a, b) in _without_each_token(frame)),
        *((token, draft._replace(after=it)) for token, it in _without_each_token(draft.after)),
    ]
    for token, without in shorter:
        change = "without one word" if token.isalnum() else "without one sign"
        yield Step(without, change, _feature_of(token))


def contrast_steps(draft: Draft) -> Iterator[Step]:
    """Changes to try for a contrast where nothing plainer passes."""
    if draft.keys and (mode := draft.keys[0].mode):
        tonic = plain_symbol(Key(draft.keys[0].tonic, mode).tonic_triad)
        yield Step(draft.with_symbols([tonic, *draft.symbols]), "with the tonic chord in front")
        yield Step(draft.with_symbols([*draft.symbols, tonic]), "with the tonic chord at the end")
    if not any(it.notation for it in draft.symbols):
        yield Step(_transposed(draft, 2), "in another key")


def features(draft: Draft) -> set[Feature]:
    """All that tracing could find to be the trigger of this draft's failure."""
    stages = (*STAGES, without_a_word)
    return {step.feature for stage in stages for step in stage(draft) if step.feature}

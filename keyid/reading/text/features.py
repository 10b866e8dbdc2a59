"""The features by which a series is judged: its shape, the words around it, and what is played."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.mentions import pitches
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context
from keyid.theory import Chord

# Features by name, each with whether a series has it.
Signs = Mapping[str, object]

_NEAR = 4
_TOPICS = {
    **dict.fromkeys(lexicon.LINE | lexicon.INTERVAL, "lines"),
    **dict.fromkeys(lexicon.SECTION | lexicon.SONG | lexicon.OVER, "playing"),
    **dict.fromkeys(lexicon.CHORDS | lexicon.PROGRESSION, "chords"),
    **dict.fromkeys(lexicon.ONE_CHORD, "one chord"),
    **dict.fromkeys(lexicon.ABOUT_NOTES | lexicon.INSTRUMENT | lexicon.STRING, "notes"),
    **dict.fromkeys(lexicon.SCALE, "scales"),
    **dict.fromkeys(lexicon.KEY | lexicon.RELATIVE | lexicon.MODULATE, "keys"),
}


class Features:
    """Describes each series of a text, given those that have been judged to be played."""

    def __init__(self, found: list[Series], context: Context) -> None:
        self._found, self._context = found, context
        self._previous = {second: first for first, second in pairwise(found)}
        self._played: set[Series] = set()
        self._played_names: set[object] = set()
        self._played_moves: set[object] = set()
        self._longest_played = 0
        self._last_rich = max((it.first.start for it in found if _is_rich(it)), default=None)
        self._text = [name for name, is_there in self._of_text().items() if is_there]
        self._openings = Counter(map(_opening, found))
        self._has_capitals = any(not series.first.is_lower for series in found)
        self._has_lines = any(series.is_charted for series in found)
        self._chord_notes = set(map(pitches, _named_chords(found)))
        # For each move from chord to chord, the length of the longest series that makes it.
        self._longest_with = {move: len(it) for it in sorted(found, key=len) for move in _moves(it)}

    def in_order(self) -> list[Series]:
        """Lists come first, then pairs, then lone chords, which are judged by what is played."""
        return sorted(self._found, key=lambda series: -min(_rank(series), 3))

    def play(self, series: Series) -> None:
        self._played.add(series)
        self._played_names.update(map(_name, series.chords))
        self._played_moves.update(_moves(series))
        self._longest_played = max(self._longest_played, _rank(series))

    def is_played(self, chord: Chord) -> bool:
        return _name(chord) in self._played_names

    def settings(self, series: Series) -> list[str]:
        """The columns of the table of weights that apply to a series."""
        if len(series) > 2:
            kind = "letters" if series.is_bare else "list"
        else:
            kind = "beside" if self._longest_played > 2 else "alone"
        columns = ["any", "line" if series.is_charted else kind]
        return [*columns, "question"] if self._context.is_brief else columns

    def of(self, series: Series) -> list[str]:
        signs = {**_shape(series), **_layout(series), **self._among_others(series)}
        if len(series) > 2 and series.is_bare:
            signs |= _intervals(series.chords)
        for name, frames in cues.OF_A_SERIES.items():
            signs[name] = frames.fit(series.first, series.last)
        present = [name for name, is_there in signs.items() if is_there]
        return [*present, *sorted({*_words_around(series)}), *self._text]

    def _of_text(self) -> Signs:
        words = self._context.words
        tokens = [token for it in self._found for token in it.tokens if not token.is_small_word]
        names = {token.folded for token in tokens}
        return {
            "always": True,
            "text has one series": len(self._found) == 1,
            "text names one chord": len(names) < 2,
            "text names many chords": len(names) > 2,
            "text asks for a key": words & lexicon.WHICH and words & lexicon.KEY,
            "text is not about music": not words & lexicon.MUSIC,
            **{f"text is about {_TOPICS[word]}": True for word in sorted(words & _TOPICS.keys())},
        }

    def _among_others(self, series: Series) -> Signs:
        is_known = list(map(self.is_played, series.chords))
        moves = _moves(series)
        previous = self._previous.get(series)
        follows = previous in self._played
        is_parallel = previous and _opening(previous) == _opening(series)
        is_close = previous and previous.last in series.first.preceding(2 * _NEAR)
        roots = frozenset(chord.root.pitch for chord in series.chords)
        is_quoted = moves and all(self._longest_with[move] > len(series) for move in moves)
        is_outshone = self._last_rich is not None and not _is_rich(series)
        return {
            "one of several that open alike": self._openings[_opening(series)] > 2
            and series.first.lead != " ",
            "small letters among capitals": series.first.is_lower and self._has_capitals,
            "lines of chords stand apart from it": self._has_lines and not series.is_charted,
            "comes first": not previous,
            "nothing is played yet": not self._played,
            "a pair is played": self._longest_played == 2,
            "its chords are already played": all(is_known),
            "its chords are already played, and it is presented": all(is_known)
            and series.is_presented,
            "its chords are all new": self._played and not any(is_known),
            "its moves are already played": moves and moves <= self._played_moves,
            "part of a longer series": is_quoted,
            "a richer list stands beside it": is_outshone,
            "a richer list follows": is_outshone and series.first.start < (self._last_rich or 0),
            "the notes of a named chord": series.is_bare and roots in self._chord_notes,
            "as long as the series before": previous and len(previous) == len(series) > 2,
            "follows a played series": follows,
            "close after a played series": follows and is_close,
            "close after an unplayed series": not follows and is_close,
            "opens like the played series before": follows and is_parallel,
            "opens like the unplayed series before": not follows and is_parallel,
        }


def _shape(series: Series) -> Signs:
    tokens, chords = series.tokens, series.chords
    typed = [token.folded for token in tokens]
    is_code = all(token.is_code or token.is_homonym for token in tokens)
    return {
        f"length {min(len(series), 7)}": True,
        "bare letters": series.is_bare,
        "written as keys are": all(token.is_written_key for token in tokens),
        "can only be chords": any(t.word.shape == "symbol" and not t.word.is_key for t in tokens),
        "could be labels": is_code,
        "has a minor chord": any(chord.has_minor_third for chord in chords),
        "could be words": all(token.is_homonym for token in tokens),
        "has a small word": any(token.is_small_word for token in tokens),
        "has an unlikely chord": any(token.word.shape == "unlikely" for token in tokens),
        "small letters": all(token.is_lower for token in tokens),
        "solfege": series.first.word.notation == "solfege",
        "every degree in turn": len(series) > 5 and {*_steps(chords)} == {1},
        "ends as a key is written": series.last.is_written_key and not series.first.is_written_key,
        "the alphabet": typed in (["a", "b"], ["a", "b", "c"]),
        "one name over and over": len(series) > len({*chords}) == 1,
        "returns to a chord": len(series) > len({*chords}) > 1,
        "parted by commas or words": len(series) > 1 and series.is_loose,
        "parted by bars or dashes": any(token.is_barred for token in tokens),
        "run together": any(not token.lead for token in tokens[1:] if token.before),
        "linked by and": series.links & lexicon.AND,
        "linked by or": series.is_choice,
        "linked by then": series.links & lexicon.THEN,
    }


def _layout(series: Series) -> Signs:
    first, last = series.first, series.last
    return {
        "on a line of chords": series.is_charted,
        "opens a line": not first.previous or first.previous.row < first.row,
        "opens a sentence": not first.before,
        "ends a sentence": not last.after,
        "on the first line": first.row == 0,
        "spelled out": last.after.label == reasons.NOTE,
        **{f"after {mark}": True for mark in first.lead[-3:] if mark in ":=(,-&/"},
        **{f"before {mark}": True for mark in last.trail[:3] if mark in ":=(,-&/?"},
    }


def _intervals(chords: list[Chord]) -> Signs:
    """How the roots lie: notes run in scales and thirds, and chords keep near one key."""
    fifths = [chord.root.fifths for chord in chords]
    steps = _steps(chords)
    semitones = {(second.root.pitch - first.root.pitch) % 12 for first, second in pairwise(chords)}
    return {
        "a scale": _is_scale(chords),
        "mostly steps": 2 * sum(step in (1, 6) for step in steps) > len(steps),
        "stacked thirds": {*steps} == {2},
        "the circle of fifths": len(chords) > 4 and {*steps} in ({3}, {4}),
        "chromatic": semitones in ({1}, {11}),
        f"roots span {min(max(fifths) - min(fifths), 6)} fifths": True,
        "five different chords or more": len({*chords}) > 4,
    }


def _steps(chords: list[Chord]) -> list[int]:
    """How many letters each root lies above the one before."""
    return [4 * (second.root.fifths - first.root.fifths) % 7 for first, second in pairwise(chords)]


def _is_scale(chords: list[Chord]) -> bool:
    """Whether five roots or more run by seconds and the odd third, for an octave at most."""
    ways = _steps(chords), _steps(chords[::-1])
    return len(chords) > 4 and any(max(w) < 3 and sum(w) < 8 and w.count(1) > 1 for w in ways)


def _words_around(series: Series) -> Iterator[str]:
    first, last, lead_in = series.first, series.last, series.lead_in
    for word in lead_in[:_NEAR]:
        yield from (f"after {table}" for table in lexicon.tables_with(word))
    for token in last.following(_NEAR):
        yield from (f"before {table}" for table in lexicon.tables_with(token.folded))
    if first.left.may_be_noun:
        yield "just after a noun"
    if last.right.may_be_noun:
        yield "just before a noun"
    if topic := next((_TOPICS[word] for word in lead_in if word in _TOPICS), None):
        yield f"the last topic was {topic}"


def _named_chords(found: list[Series]) -> Iterator[Chord]:
    return (chord for it in found if len(it) < 3 or not it.is_bare for chord in it.chords)


def _rank(series: Series) -> int:
    """A series' length. A line of chords counts as a list, however short it is."""
    return max(len(series), 3) if series.is_charted else len(series)


def _is_rich(series: Series) -> bool:
    return len(series) > 2 and not series.is_bare


def _opening(series: Series) -> tuple[str, str]:
    return series.first.before.folded.strip("0123456789"), series.first.lead


def _moves(series: Series) -> set[object]:
    return set(pairwise(map(_name, series.chords)))


def _name(chord: Chord) -> tuple[int, bool]:
    """A chord as commentary names it, which may call `Am7` just `Am`."""
    return chord.root.pitch, chord.has_minor_third

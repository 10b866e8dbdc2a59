"""The features by which a series is judged: its shape, the words around it, and what is played."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context
from keyid.theory import Chord

# Features by name, each with whether a series has it.
Signs = Mapping[str, object]
# The root's pitch and whether the third is minor. Commentary may call `Am7` just `Am`.
Name = tuple[int, bool]

_NEAR = 4
# The kinds of word that count when they stand near a series, by their names in the weights.
_CUE_WORDS = {
    "a": lexicon.INDEFINITE,
    "chord": lexicon.ONE_CHORD,
    "chords": lexicon.CHORDS,
    "could": lexicon.CONSIDER,
    "harmonica": lexicon.INSTRUMENT,
    "in": lexicon.IN,
    "is": lexicon.BE,
    "key": lexicon.KEY,
    "melody": lexicon.NOTE,
    "modulate": lexicon.MODULATE,
    "notes": lexicon.ABOUT_NOTES,
    "or": lexicon.OR,
    "over": lexicon.OVER,
    "play": lexicon.PLAY,
    "progression": lexicon.PROGRESSION,
    "relative": lexicon.RELATIVE,
    "riff": lexicon.LINE,
    "says": lexicon.OPINION,
    "scale": lexicon.SCALE,
    "song": lexicon.SONG,
    "the": lexicon.DETERMINER,
    "then": lexicon.NEXT,
    "verse": lexicon.SECTION,
    "which": lexicon.WHICH,
    "works": lexicon.BEHAVE,
}


class Features:
    """Describes each series of a text, given those that have been judged to be played."""

    def __init__(self, found: list[Series], context: Context) -> None:
        self._found, self._context = found, context
        self._previous = {second: first for first, second in pairwise(found)}
        self.played: set[Series] = set()
        self._played_names: set[Name] = set()
        self._played_moves: set[tuple[Name, Name]] = set()
        self._longest_played = 0
        self._last_rich_start = max((it.first.start for it in found if _is_rich(it)), default=-1)
        self._lists = [series for series in found if _rank(series) == 3]
        self._has_capitals = any(not series.first.is_lower for series in found)
        self._has_lines = any(series.is_charted for series in found)
        names = {token.folded for it in found for token in it.tokens if not token.is_small_word}
        self._names_one_chord = len(names) < 2
        # For each move from chord to chord, the length of the longest series that makes it.
        self._longest_with = {move: len(it) for it in sorted(found, key=len) for move in _moves(it)}

    def in_order(self) -> list[Series]:
        """Lists come first, then pairs, then lone chords, which are judged by what is played."""
        return sorted(self._found, key=lambda series: -_rank(series))

    def play(self, series: Series) -> None:
        self.played.add(series)
        self._played_names.update(map(_name, series.chords))
        self._played_moves.update(_moves(series))
        self._longest_played = max(self._longest_played, _rank(series))

    def is_played(self, chord: Chord) -> bool:
        return _name(chord) in self._played_names

    def is_quoted(self, series: Series) -> bool:
        """Whether every move that it makes from chord to chord is already played."""
        return len(series) > 1 and _moves(series) <= self._played_moves

    def sizes(self, series: Series) -> dict[tuple[str, str], float]:
        """The features of a series, under each column of the weights that applies to it."""
        signs = {
            **_shape(series),
            **_layout(series),
            **self._in_the_text(series),
            **self._after_the_previous(series),
            **self._beside_the_played(series),
        }
        names = [*(name for name, is_there in signs.items() if is_there), *_cue_words(series)]
        return {(column, name): 1 for column in self._columns(series) for name in names}

    def _columns(self, series: Series) -> list[str]:
        if series.is_charted:
            kind = "line"
        elif len(series) > 2:
            kind = "letters" if series.is_bare else "list"
        else:
            kind = "beside" if self._longest_played > 2 else "alone"
        return ["any", kind, "question"] if self._context.is_brief else ["any", kind]

    def _in_the_text(self, series: Series) -> Signs:
        moves = _moves(series)
        is_excerpt = moves and all(self._longest_with[move] > len(series) for move in moves)
        is_unmusical = self._context.words.isdisjoint(lexicon.MUSIC)
        is_outshone = self._last_rich_start >= 0 and not _is_rich(series)
        return {
            "always": True,
            "the only list": self._lists == [series],
            "text names one chord": self._names_one_chord,
            "text is not about music": is_unmusical,
            "could be labels, and text is not about music": is_unmusical and _are_labels(series),
            "small letters among capitals": series.first.is_lower and self._has_capitals,
            "lines of chords stand apart from it": self._has_lines and not series.is_charted,
            "part of a longer series": is_excerpt,
            "a richer list stands beside it": is_outshone,
            "a richer list follows": is_outshone and series.first.start < self._last_rich_start,
        }

    def _after_the_previous(self, series: Series) -> Signs:
        if not (previous := self._previous.get(series)):
            return {"comes first": True}
        other = "a played series" if previous in self.played else "an unplayed series"
        return {
            "follows a played series": previous in self.played,
            "as long as the series before": len(previous) == len(series) > 2,
            f"close after {other}": previous.last in series.first.preceding(2 * _NEAR),
            f"opens like {other} before it": _opening(previous) == _opening(series),
        }

    def _beside_the_played(self, series: Series) -> Signs:
        are_played = [self.is_played(chord) for chord in series.chords]
        return {
            "nothing is played yet": not self.played,
            "a pair is played": self._longest_played == 2,
            "its chords are already played": all(are_played),
            "its chords are all new": self.played and not any(are_played),
            "its moves are already played": self.is_quoted(series),
        }


def _shape(series: Series) -> Signs:
    tokens, chords = series.tokens, series.chords
    fifths = [chord.root.fifths for chord in chords]
    are_natural = [chord.root.sharps == 0 for chord in chords]
    return {
        f"length {min(len(series), 7)}": True,
        "bare letters": series.is_bare,
        "only sharps or flats": len(series) > 1 and series.is_bare and not any(are_natural),
        "written as keys are": all(token.is_written_key for token in tokens),
        "could be labels": _are_labels(series),
        "could be words": all(token.is_homonym for token in tokens),
        "the alphabet": series.is_alphabet,
        "has a minor chord": any(chord.has_minor_third for chord in chords),
        "has a small word": any(token.is_small_word for token in tokens),
        "small letters": all(token.is_lower for token in tokens),
        "every degree in turn": lists_every_degree(series),
        "one name over and over": len(series) > len(set(chords)) == 1,
        "returns to a chord": len(series) > len(set(chords)) > 1,
        # Notes run in scales and thirds, while major chords keep close on the circle of fifths.
        "a scale": is_scale(series),
        "stacked thirds": series.is_row_of_letters and set(_steps(chords)) == {2},
        f"roots span {min(max(fifths) - min(fifths), 6)} fifths": series.is_row_of_letters,
    }


def _layout(series: Series) -> Signs:
    first, last = series.first, series.last
    return {
        "on a line of chords": series.is_charted,
        "on the first line": first.row == 0,
        "ends a sentence": not last.after,
        "just after a noun": first.left.may_be_noun,
        "just before a noun": last.right.may_be_noun,
        "spelled out": last.after.label == reasons.NOTE,
        "offered as an answer": cues.GUESSED.fit(first, last),
        "presented as a part": series.is_presented,
        "its key is asked": cues.ASKED_ABOUT.fit(first, last),
        "called notes": cues.CALLED_NOTES.fit(first, last),
        "parted by commas or words": len(series) > 1 and series.is_loose,
        "linked by or": series.is_choice,
        "linked by then": series.links & lexicon.THEN,
        **{f"after {mark}": True for mark in first.lead[-3:] if mark in ":=(,-&/"},
        **{f"before {mark}": True for mark in last.trail[:3] if mark in ":=(,-&/?"},
    }


def _cue_words(series: Series) -> Iterator[str]:
    earlier = series.lead_in[:_NEAR]
    later = [token.folded for token in series.last.following(_NEAR)]
    for name, words in _CUE_WORDS.items():
        if not words.isdisjoint(earlier):
            yield f"after <{name}>"
        if not words.isdisjoint(later):
            yield f"before <{name}>"


def is_scale(series: Series) -> bool:
    """Whether five letters or more run by seconds and the odd third, for an octave at most."""
    ways = _steps(series.chords), _steps(series.chords[::-1])
    is_run = any(set(way) <= {1, 2} and sum(way) < 8 for way in ways)
    return series.is_bare and len(series) > 4 and is_run


def lists_every_degree(series: Series) -> bool:
    """Whether it climbs through a key's chords, as `C Dm Em F G Am` does."""
    return len(series) > 5 and set(_steps(series.chords)) == {1}


def _steps(chords: list[Chord]) -> list[int]:
    """How many letters each root lies above the one before."""
    return [4 * (second.root.fifths - first.root.fifths) % 7 for first, second in pairwise(chords)]


def _rank(series: Series) -> int:
    """1 for a lone chord, 2 for a pair, and 3 for a list or a line of chords."""
    return 3 if series.is_charted else min(len(series), 3)


def _are_labels(series: Series) -> bool:
    """Whether its names are such as other things have: `B`, `G7`, `C#`."""
    return all(token.is_code or token.is_homonym for token in series.tokens)


def _is_rich(series: Series) -> bool:
    """Whether it is a list that cannot be a row of notes."""
    return len(series) > 2 and not series.is_bare


def _opening(series: Series) -> tuple[str, str]:
    """The word and the punctuation before it. `Verse 1:` opens as `Verse 2:` does."""
    return series.first.before.folded.strip("0123456789"), series.first.lead


def _moves(series: Series) -> set[tuple[Name, Name]]:
    return set(pairwise(map(_name, series.chords)))


def _name(chord: Chord) -> Name:
    return chord.root.pitch, chord.has_minor_third

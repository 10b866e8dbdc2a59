"""A tour of the lesson: its five worked questions and its four exercises.

A step only sets the scene. What it shows is whatever the engines answer.
"""

from typing import NamedTuple

from textual.content import Content

from keyid.engines.engine import GaVersion
from tui.paint import STYLES
from tui.widgets.bars import Bar, key_label

# The suite that holds every step's question.
SUITE = "textbook"

_PINNED = GaVersion("a826864")
_MAIN = GaVersion("6baf32e")


def _main_with(*patches: str) -> GaVersion:
    return _MAIN._replace(patches=patches)


class Step(NamedTuple):
    """A question, two versions of GA to compare on it, and what to look at."""

    title: str
    chords: str
    text: str
    before: GaVersion = _PINNED
    after: GaVersion = _MAIN
    view: str = "Ask"


STEPS = [
    Step(
        "Question 1: two spellings of one key",
        "Db Gb Ab Db",
        "The question is in flats, so see how each commit spells its first key. Top holds two "
        "keys, each twice, and F3 shows what a model is told of them.",
    ),
    Step(
        "Question 2: the ending is lost",
        "C D G C",
        "Compare Chords with the question, whose last chord is what brings it home. Ctrl+L hands "
        "both commits the whole list, to show what they would make of it.",
    ),
    Step(
        "Question 3: seventh chords",
        "F#m7 B7 Emaj7",
        "Between the two commits, the pattern for a chord learnt about digits. See what each one "
        "reads under Chords, and how many keys tie when little is left.",
    ),
    Step(
        "Question 4: a sharp before a space",
        "F#m Bm C# F#m",
        "Two roots have a sharp, but only one has a letter after it. See under Reading what "
        "becomes of the other, even where the first key comes out right.",
    ),
    Step(
        "Question 5: a partial match beats the top",
        "C#m7b5 F#7 Bm",
        "Main ranks keys by matches plus cadence, but groups them by matches alone. Compare its "
        "counts under Top with those under Partial.",
    ),
    Step(
        "Exercise 1: keep the sharp",
        "B E F# B",
        r"The patch sharps ends a chord with (?!\w), since \b never follows a # before a space. "
        "Cells that changed are reversed, and a chord read rightly may still give a wrong key.",
        _MAIN,
        _main_with("sharps"),
        "Grid",
    ),
    Step(
        "Exercise 2: keep repeated chords",
        "C D G C",
        "With the patch repeats, the last C earns the cadence, but Top still goes by matches. "
        "The patch groups fills it by score, so see who is left there.",
        _main_with("repeats"),
        _main_with("repeats", "groups"),
    ),
    Step(
        "Exercise 3: the relative key",
        "C#m7 F#7 Bmaj7",
        "For a relative, main takes the first key with the same pitches, however it is spelled. "
        "The patch relatives takes degree 6 of a major scale, or 3 of a minor.",
        _MAIN,
        _main_with("relatives"),
    ),
    Step(
        "Exercise 4: break the tie by spelling",
        "Db Gb Ab Db",
        "On a tie, the patch spelling prefers the tonic that is written like the first chord. "
        "Now type C# F# G# C#, and press Ctrl+F so that it keeps its sharps.",
        _MAIN,
        _main_with("spelling"),
    ),
]


class TourBar(Bar):
    """The words of the step on show, whose `place` in `STEPS` is None outside the tour."""

    place: int | None = None

    def show(self, place: int | None) -> None:
        self.place, self.display = place, place is not None
        if place is None:
            return
        step = STEPS[place]
        keys = [key_label("Shift+F7", "Back", "step(-1)")] if place else []
        if place + 1 < len(STEPS):
            keys.append(key_label("F7", "Next", "step(1)"))
        keys.append(key_label("Esc", "End", "end_tour"))
        title = (f"{step.title} ", STYLES["strong"])
        self.update(Content.assemble(title, *keys, "\n", step.text))

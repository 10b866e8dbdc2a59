import pytest

from keyid.bench.diagnosis.mistakes import in_words, mistakes
from keyid.bench.diagnosis.outcomes import chord_outcomes
from keyid.bench.files import question_from
from keyid.bench.marks import mark
from keyid.bench.measures.accuracy import Share, accuracy, first_chord_baseline, miss
from keyid.bench.measures.contradictions import contradictions
from keyid.bench.measures.diffs import change_between, differences, successive
from keyid.bench.measures.grids import grids, outside
from keyid.bench.replay import Replay
from keyid.bench.run import Result
from keyid.bench.saved import dump
from keyid.engines import load_engine
from keyid.engines.answer import Answer, key_named
from keyid.reading import parse_key
from tests.support import questions_in, run_of


def answer(chords, top=""):
    return Answer("", "test", tuple(chords.split()), top=tuple(filter(None, top.split(", "))))


@pytest.mark.parametrize(
    ("key", "chords", "read", "top", "expected"),
    [
        ("Bb major", "B♭Δ7 F", "Bbmaj7 F Bbmaj7", "Bb major", "="),
        ("C major", "C9", "C7", "C major", "r"),
        ("C major", "C/E", "C", "C major", "r"),
        ("C major", "C G", "G C", "C major", "r"),
        ("Db major", "Db", "C#", "Db major", "r"),
        ("C major", "C", "C ???", "C major", "r"),
        ("Db major", "Db", "Db", "C# major, Db major", "~"),
        ("Db major", "Db", "Db", "C# major", "x"),
        ("A minor | C major", "Am", "Am", "C Major", "="),
        ("A", "A5", "A5", "A minor", "="),
        ("C major", "C", "C", "no idea", "x"),
        ("", "C G", "C G", "F# minor", "="),
        ("", "none", "", "", "="),
        ("", "none", "Am", "A minor", "r"),
        ("", "", "C", "C major", "·"),
    ],
)
def test_marks(key, chords, read, top, expected):
    assert mark(question_from("?", key, chords), answer(read, top)) == expected


def test_our_reader_supplies_missing_chords_and_is_then_not_measured():
    run = run_of("F# B C# :: F# major", "6baf32e", "keyid")
    assert run.questions[0].supplied
    assert [accuracy(run, it).reading for it in run.engines] == [(0, 1), (0, 0)]


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        *[(*move, "worse") for move in ("=~", "~x", "~r", "x!", "·!")],
        *[(*move, "mended") for move in ("~=", "r=", "!=")],
        *[(*move, "changed") for move in ("xr", "rx", "x~", "!x", "!·", "·=")],
        ("x", "x", None),
    ],
)
def test_a_move_between_marks(before, after, kind):
    assert change_between(question_from("?"), Result(before), Result(after)) == kind


def test_a_diff_puts_worse_first_and_includes_unmarked_questions():
    run = run_of("Dm G C\nC Am F G :: C major\nF G Am :: A minor\nAm Dm", "a826864", "6baf32e")
    [diff] = successive(run)
    assert [(it.kind, it.place) for it in diff.changes[:3]] == [
        ("worse", 2),
        ("mended", 1),
        ("changed", 0),
    ]
    assert diff.moves == {("·", "·"): 2, ("~", "="): 1, ("=", "~"): 1}


def test_a_change_to_the_relative_keys_alone_is_counted_and_named():
    [diff] = successive(run_of("B E F#7 B\nC F G C", "6baf32e", "6baf32e+relatives"))
    [change] = diff.changes
    [difference] = change.differences
    assert (change.kind, diff.parts("changed")) == ("changed", {"relative keys": [0]})
    assert "Ab minor for B major" in difference.before
    assert "G# minor for B major" in difference.after


def test_a_change_to_the_partial_list_alone_is_counted():
    before, after = (Result("=", top=("C major",), partial=it) for it in ((), ("G major",)))
    assert change_between(question_from("?"), before, after) == "changed"
    assert differences(before, after) == [("partial list", "none", "G major")]


def test_relatives_and_contradictions_are_saved_and_replayed(folder):
    content = "B E F#7 B\nC#m7b5 F#7 Bm :: B minor"
    run = run_of(content, "6baf32e")
    (folder / "run.json").write_text(dump(run, ""))
    assert run_of(content, Replay("6baf32e", "run.json")).results == run.results


def test_a_right_answer_whose_lists_contradict_each_other_keeps_its_mark_and_says_so():
    results = run_of("C#m7b5 F#7 Bm :: B minor\nDb Gb Ab", "6baf32e", "fixed").results
    contradicted, with_twins = results["6baf32e"]
    assert contradicted.mark == "=" and "is in both lists" in contradicted.caveat
    assert with_twins.caveat is None and results["fixed"][0].caveat is None


def test_only_a_group_that_asks_once_per_key_is_a_row():
    questions = questions_in(
        "== both\n@major {I V}\n@minor {i V}\n"
        "== twice\n@major {I V}\n@major {I IV}\n== few\nC :: C major"
    )
    found = grids(questions)
    assert [(grid.mode, [row.group for row in grid.rows]) for grid in found] == [
        ("major", ["both"]),
        ("minor", ["both"]),
    ]
    assert outside(questions, found) == list(range(30, 61))


@pytest.mark.parametrize(
    ("chords", "read", "top", "stage", "detail"),
    [
        ("Db F#", "Db F", "", "accidental", "F# read as F"),
        ("Db Gb", "C# Gb", "", "respelled", "Db read as C#"),
        ("F#m7 B7", "F#", "", "suffix", "F#m7 read as F#, B7 dropped"),
        ("C/E", "C E", "", "bass", "C/E read as C E"),
        ("Ab Bb", "G# A#", "", "respelled", "Ab read as G#, Bb read as A#"),
        ("Db", "A Db", "", "invented", "A invented"),
        ("Db Gb", "Gb Db", "", "order", "the chords are read out of order"),
        ("Db Gb Db Ab", "Gb Db Ab", "", "dropped", "Db dropped"),
        ("Db Gb/Bb", "Db Bb", "", "accidental", "Gb/Bb read as Bb"),
        ("Db", "Db", "C# major", "twin", "the enharmonic twin, C# major, is first"),
        ("Db", "Db", "A# minor", "relative", "the relative key, A# minor, is first"),
        ("Db", "Db", "Ab major", "other", "another key, Ab major, is first"),
    ],
)
def test_the_stage_at_fault(chords, read, top, stage, detail):
    question, given = question_from("?", "Db major", chords), answer(read, top)
    found = mistakes(question, Result(mark(question, given), given.chords, given.top))
    assert (found[0].stage, in_words(found)) == (stage, detail)


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        (("r", "C major"), ("x", "G major"), "key lost"),
        (("r", "C major"), ("r", "G major"), "key lost"),
        (("r", "F major"), ("x", "G major"), "changed"),
    ],
)
def test_a_right_key_that_is_lost_is_flagged_whatever_the_marks(before, after, kind):
    results = (Result(mark, top=(key,)) for mark, key in (before, after))
    assert change_between(question_from("C F G", "C major"), *results) == kind


def test_what_became_of_each_chord_in_the_sentence():
    question = "A song in C F# CM7 C/E G G"
    seen = chord_outcomes(load_engine("6baf32e").identify(question))
    assert [(question[slice(*span)], verdict) for span, verdict, _ in seen] == [
        ("A", "invented"),
        ("C", "read"),
        ("F#", "misread"),
        ("CM7", "dropped"),
        ("C/E", "misread"),
        ("G", "read"),
        ("G", "ignored"),
    ]


@pytest.mark.parametrize(
    ("engine", "question", "kinds"),
    [
        ("6baf32e", "C Am F G", set()),
        ("6baf32e", "Db Gb Ab", {"twin-rivals"}),
        ("6baf32e", "C#m7b5 F#7 Bm", {"partial-better", "both-lists", "better-unlisted"}),
        ("6baf32e+repeats", "C D G C", {"both-lists", "better-unlisted"}),
        # G major is partial with more matches, but the top is exactly the best score.
        ("fixed", "C D G C", set()),
        ("keyid", "C D G C", set()),
    ],
)
def test_contradictions(engine, question, kinds):
    assert {it.kind for it in contradictions(load_engine(engine).identify(question))} == kinds


@pytest.mark.parametrize(
    ("first", "expected", "kind"),
    [
        ("C# major", "Db major", None),
        ("C minor", "C", None),
        ("G major", "C major", "fifth"),
        ("F major", "C major", "fifth"),
        ("A minor", "C major", "relative"),
        ("C minor", "C major", "parallel"),
        ("G minor", "C major", "other"),
    ],
)
def test_errors_are_classed_by_pitch(first, expected, kind):
    assert miss(key_named(first), [parse_key(expected)]) == kind


def test_the_interval_is_wilsons():
    assert Share(81, 100).interval == pytest.approx((72.2, 87.5), abs=0.05)
    assert Share(0, 10).interval == pytest.approx((0, 27.75), abs=0.01)


def test_the_first_chord_baseline():
    assert first_chord_baseline(run_of("textbook", "fixed").questions).keys == (60, 90)


@pytest.mark.parametrize("silence", ["lists_chords", "was_asked"])
def test_no_chord_is_called_dropped_by_an_engine_that_did_not_say_what_it_read(silence):
    assert chord_outcomes(Answer("C F G", "mine", top=("C major",), **{silence: False})) == []

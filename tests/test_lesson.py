"""Every table and figure of the lesson, held to the values that it printed."""

from collections import Counter

import pytest

from keyid.bench.diagnosis.audits import audit_relatives, symbol_table
from keyid.bench.diagnosis.findings import diagnose
from keyid.bench.files import load
from keyid.bench.patches import cause_of, study_patches
from keyid.bench.runner import Runner
from keyid.engines import load_engine
from keyid.engines.messages import prompt_data, tool_result
from tests.support import questions_in, rows, run_of, runner

PINNED, MAIN = load_engine("a826864"), load_engine("6baf32e")


def marks(run, engine):
    return "".join(result.mark for result in run.results[engine])


def test_six_template_lines_expand_to_the_textbook():
    templates = "".join(
        f"== {numerals}\n@{mode} What key is {{{numerals}}} in?\n"
        for mode, progressions in [
            ("major", ["I IV V I", "I II V I", "ii7 V7 Imaj7"]),
            ("minor", ["i iv V i", "iiø7 V7 i", "i VI III VII"]),
        ]
        for numerals in progressions
    )
    assert questions_in(templates) == load("textbook").questions
    assert len(load("textbook").questions) == 90


@pytest.mark.parametrize("row", rows("recorded/textbook-marks.tsv"), ids=lambda row: row["engine"])
def test_every_cell_of_the_grids(row):
    engine, *progressions = row.values()
    assert marks(run_of("textbook", engine), engine) == "".join(progressions).replace(" ", "")


@pytest.mark.parametrize(
    ("engine", "totals", "partial_above_top"),
    [
        ("a826864", [12, 21, 11, 46], 0),
        ("6baf32e", [50, 13, 11, 16], 2),
        ("fixed", [90, 0, 0, 0], 0),
        ("keyid", [90, 0, 0, 0], 0),
    ],
)
def test_the_totals_under_the_grids(engine, totals, partial_above_top):
    run = run_of("textbook", engine)
    assert list(run.totals(engine).values()) == totals
    audits = diagnose(runner(engine), run.questions, run.results[engine]).audits
    assert (audits.partial_better.failed, audits.partial_better.checked > 0) == (
        partial_above_top,
        True,
    )


def test_the_tool_agrees_with_the_skill_on_99_questions():
    questions = load("textbook").questions + load("examples").questions
    assert len(questions) == 99
    for question in questions:
        answer = PINNED.identify(question.text)
        result = tool_result(answer)
        assert tuple(result["recognizedChords"]) == answer.chords
        assert tuple(it["key"] for it in result["topCandidates"]) == answer.top
        assert tuple(it["key"] for it in result["partialMatches"]) == answer.partial


def test_the_example_prompts():
    printed = [
        ("C Am F G", 4, "A minor, C major", "C major, A minor"),
        ("Dm G C", 3, "A minor, C major", "C major, A minor"),
        ("Am F G E", 3, "A minor, C major", "A minor, C major"),
        ("G D Em C", 4, "E minor, G major", "G major, E minor"),
        ("A E F#m D", 4, "A major, F# minor", "A major, F# minor"),
        ("C F G", 3, "A minor, C major", "C major, A minor"),
        ("D A Bm G", 4, "B minor, D major", "D major, B minor"),
        ("Dm G C", 3, "A minor, C major", "C major, A minor"),
        ("C Am F G", 4, "A minor, C major", "C major, A minor"),
    ]
    for question, (chords, matches, *tops) in zip(load("examples").questions, printed, strict=True):
        for engine, top in zip((PINNED, MAIN), tops, strict=True):
            answer = engine.identify(question.text)
            assert (" ".join(answer.chords), ", ".join(answer.top)) == (chords, top)
            first = answer.ranking[0]
            assert (first.matches, first.total) == (matches, len(answer.chords))


SYMBOLS = """\
C: C major; C major|Cm: Cm minor; Cm minor|Cdim: Cdim diminished; Cdim diminished
Caug: Caug major; Caug major|C+: C major; C major|C°: C major; C major|Cmin: ; Cmin minor
C#: C major; C major|C#m: C#m minor; C#m minor|Db: Db major; Db major|F#: F major; F major
F#7: F# major; F#7 dominant|B♭: B major; B major|F♯: F major; F major|C7: ; C7 dominant
Cm7: ; Cm7 minor|Cmaj7: ; Cmaj7 major|CM7: ; |CΔ7: ; |Cm7b5: ; Cm7b5 minor|Cø7: ; |\
Cdim7: ; Cdim7 diminished|C6: ; C6 major|C9: ; C9 major|Csus4: ; Csus4 major|Cadd9: ; Cadd9 major
C7#9: ; C7#9 dominant|C/E: C E major major; C E major major"""


def test_the_table_of_28_symbols():
    table = [
        f"{old.symbol}: " + "; ".join(" ".join(it.reads + it.counts_as) for it in (old, new))
        for old, new in zip(symbol_table(Runner(PINNED)), symbol_table(Runner(MAIN)), strict=True)
    ]
    assert table == SYMBOLS.replace("\n", "|").split("|")


def in_full(answer):
    counts = {key.key: f"{key.matches}/{key.total}" for key in answer.ranking}
    partial = ", ".join(f"{key} {counts[key]}" for key in answer.partial)
    return f"{' '.join(answer.chords)}; {counts[answer.key]}: {', '.join(answer.top)}; {partial}"


FIVE_QUESTIONS = {
    "Db Gb Ab Db": [
        "Db Gb Ab; 3/3: A# minor, Bb minor, C# major, Db major; "
        "Ab major 2/3, D# minor 2/3, Eb minor 2/3",
        "Db Gb Ab; 3/3: C# major, Db major, A# minor, Bb minor; "
        "Ab major 2/3, F# major 2/3, Gb major 2/3",
        "Db Gb Ab Db; 3/3: C# major, Db major, A# minor, Bb minor; "
        "Ab major 2/3, F# major 2/3, Gb major 2/3",
    ],
    "C D G C": [
        "C D G; 3/3: E minor, G major; A minor 2/3, B minor 2/3, C major 2/3",
        "C D G; 3/3: G major, E minor; C major 2/3, D major 2/3, A minor 2/3",
        "C D G C; 2/3: C major, D major, A minor, B minor; A minor 2/3, B minor 2/3, A major 1/3",
    ],
    "F#m7 B7 Emaj7": [
        "F#; 1/1: A# minor, Ab minor, B major, Bb minor, C# major, Cb major, D# minor, Db major, "
        "Eb minor, F# major, G# minor, Gb major; ",
        "F#m7 B7 Emaj7; 3/3: E major, C# minor; F# minor 2/3, A major 2/3, B major 1/3",
    ],
    "F#m Bm C# F#m": [
        "F#m Bm C; 2/3: A major, B minor, D major, E minor, F# minor, G major; "
        "A minor 1/3, C major 1/3, C# minor 1/3",
        "F#m Bm C; 2/3: F# minor, A major, D major, G major, B minor, E minor; "
        "C major 1/3, E major 1/3, F major 1/3",
        "F#m Bm C# F#m; 2/3: F# minor, A major, D major, B minor; "
        "Ab major 1/3, C# major 1/3, Db major 1/3",
    ],
    "C#m7b5 F#7 Bm": [
        "C# F# Bm; 2/3: A# minor, Bb minor, C# major, D# minor, Db major, Eb minor, F# major, "
        "Gb major; A major 1/3, Ab major 1/3, Ab minor 1/3",
        "C#m7b5 F#7 Bm; 1/3: B minor, C# minor, D major, E major, G major, E minor; "
        "G# minor 2/3, C# minor 1/3, D major 1/3",
    ],
}


@pytest.mark.parametrize(("chords", "printed"), FIVE_QUESTIONS.items(), ids=FIVE_QUESTIONS)
def test_five_questions_in_full_and_as_a_list(chords, printed):
    question = f"What key is {chords} in?"
    answers = [PINNED.identify(question), MAIN.identify(question), MAIN.identify_as_list(question)]
    assert list(map(in_full, answers[: len(printed)])) == printed


@pytest.mark.parametrize("engine", [PINNED, MAIN])
def test_six_wrong_relatives(engine):
    audit = audit_relatives(Runner(engine))
    assert audit.checked == 30
    assert [failure.got for failure in audit.failures] == [
        "A# minor → Db major",
        "B major → Ab minor",
        "C# major → Bb minor",
        "D# minor → Gb major",
        "F# major → Eb minor",
        "G# minor → Cb major",
    ]


PROMPT = """\
── TOP MATCHES (all tied at the highest score) ──
• A# minor  (3/3 chords diatonic)
  Relative key : Db major
  Diatonic set : A#m, B#dim, C#, D#m, E#m, F#, G#
• Bb minor  (3/3 chords diatonic)
  Relative key : Db major
  Diatonic set : Bbm, Cdim, Db, Ebm, Fm, Gb, Ab
• C# major  (3/3 chords diatonic)
  Relative key : Bb minor
  Diatonic set : C#, D#m, E#m, F#, G#, A#m, B#dim
• Db major  (3/3 chords diatonic)
  Relative key : Bb minor
  Diatonic set : Db, Ebm, Fm, Gb, Ab, Bbm, Cdim

── PARTIAL MATCHES ──
• Ab major  (2/3 chords diatonic)
• D# minor  (2/3 chords diatonic)
• Eb minor  (2/3 chords diatonic)"""


def test_the_prompt_block():
    assert prompt_data(PINNED.identify("What key is Db Gb Ab Db in?")) == PROMPT


def test_the_four_exercises():
    run = run_of("textbook", "6baf32e", "6baf32e+sharps")
    assert [90 - run.totals(engine)["r"] for engine in run.results] == [74, 90]
    second = load_engine("6baf32e+repeats+groups").identify("C D G C")
    assert (second.top, second.partial[:2]) == (("C major",), ("G major", "E minor"))
    assert audit_relatives(runner("6baf32e+relatives")).failed == 0
    assert load_engine("6baf32e+spelling").identify("Db Gb Ab Db").key == "Db major"
    assert load_engine("6baf32e+spelling").identify("C# F# G# C#").key == "C major"
    assert load_engine("6baf32e+spelling+sharps").identify("C# F# G# C#").key == "C# major"


def test_the_exercises_leave_six_wrong_and_roots_mends_them():
    study = study_patches(run_of("textbook", "6baf32e"))
    assert (len(study.left), study.left_causes) == (6, {(("roots",),): list(study.left)})
    assert [[*marks.values()].count("=") for marks in study.steps.values()] == [50, 84, 90, 90]


def test_the_causes_on_the_textbook():
    run = run_of("textbook", "6baf32e")
    wrong = [
        it
        for it, result in zip(run.questions, run.results["6baf32e"], strict=True)
        if result.mark != "="
    ]
    causes = (" or ".join(map("+".join, cause_of(MAIN.traits.ga, it))) for it in wrong)
    assert Counter(causes) == {
        "sharps": 10,
        "repeats": 8,
        "spelling or roots": 7,
        "roots": 6,
        "sharps+repeats": 4,
        "repeats+spelling or repeats+roots": 3,
        "sharps+spelling or sharps+roots": 2,
    }

from itertools import count, groupby

import pytest
from msgspec.structs import replace

from keyid.bench.diagnosis.failures import Feature
from keyid.bench.files.text import line_for
from keyid.bench.hunt import hunt
from keyid.bench.hunt.recipes import FACTORS, PLAIN, draft_for
from keyid.bench.marks import FAILING
from keyid.bench.runner import Runner, patched
from keyid.bench.scope import needs
from keyid.engines import load_engine
from keyid.reading import parse_symbol
from keyid.theory import Key, Note
from tests.benchmarks.hunting import FAULTS, crash, findings_for, relative, retyping
from tests.support import Altered, questions_in, runner

PLAGAL = FAULTS["a plagal ending gives the relative"]
A_MAJOR = Key(Note.named("A"), "major")


def kinds(finding):
    return [feature.kind for feature in finding.trigger]


@pytest.mark.parametrize(
    ("fault", "budget", "family", "trigger"),
    [
        ("M9 and M13 are read as minor", 600, "misread", ["suffix"]),
        ("a tab crashes it", 600, "failed", ["spacing"]),
        ("add9 on a flat root loses the flat", 600, "misread", ["key", "suffix"]),
        ("a plagal ending gives the relative", 300, "key", []),
        ("only 16 chords are read", 300, "unread", ["length"]),
    ],
)
def test_a_planted_fault_is_one_finding_beside_a_question_that_passes(
    fault, budget, family, trigger
):
    [finding] = findings_for(FAULTS[fault], budget)
    assert (finding.cause.family, kinds(finding)) == (family, trigger)
    engine = runner(Altered(FAULTS[fault]))
    assert all(engine.result(it.question).mark in FAILING for it in finding.failures)
    assert engine.result(finding.example.contrast.question).mark == "="


def test_a_common_fault_does_not_hide_a_rare_one():
    loses_sharps, loses_the_two = retyping("#", ""), retyping("sus2", "sus4")
    found = findings_for(lambda it: loses_the_two(loses_sharps(it)), 500)
    assert {"F#", "Fsus2"} <= {it.gist.subject for one in found for it in one.failures}
    assert len({tuple(kinds(it)) for it in found}) == len(found) > 1


def test_an_unsteady_engine_is_not_blamed_on_a_trigger():
    [finding] = findings_for(FAULTS["one answer in ten loses a chord"], 300)
    assert (finding.trigger, finding.example.expected) == ((), "one answer")


def test_a_steady_fault_is_found_in_an_unsteady_engine():
    calls, fault = count(1), FAULTS["a slash chord leaves no key"]
    found = findings_for(lambda it: fault(it) if next(calls) % 17 else crash(it), 300)
    assert {it.trigger for it in found} == {(), (Feature("bass"),)}


def test_an_answer_that_depends_on_earlier_questions_is_called_unsteady():
    engine = Altered(lambda it: relative(it) if len(engine.calls) > 200 else it)
    engine.restart = engine.calls.clear
    found = hunt([Runner(engine)], 600).diagnoses["mine"].findings
    faults = [it for it in found if not it.cause.is_convention]
    assert [it.example.expected for it in faults] == ["one answer"]


def test_a_hunt_of_ga_names_the_patch_that_mends_each_example():
    engine = runner("6baf32e")
    found = hunt([engine], 1000).diagnoses["6baf32e"].findings
    assert {"sharps", "repeats", "symbols"} <= {patch for it in found for patch in it.cause.patches}
    for finding in found:
        question = finding.example.question
        if patches := finding.cause.patches:
            assert patched(engine.traits.ga, *patches).result(question).mark == "="
        else:
            assert patched(engine.traits.ga, "repeats").result(question).mark != "="


def test_twins_are_a_convention_and_right_by_pitch():
    def in_sharps(answer):
        return replace(answer, top=tuple(it.replace("Bb major", "A# major") for it in answer.top))

    assert [it.cause.is_convention for it in findings_for(in_sharps, 300)] == [True]
    by_pitch = hunt([runner(Altered(in_sharps))], 300, by_pitch=True).diagnoses["mine"]
    assert not any(it.cause.is_convention for it in by_pitch.failures)


@pytest.mark.parametrize("listed", [dict.fromkeys, lambda it: (chord for chord, _ in groupby(it))])
def test_an_engine_need_not_list_repeats(listed):
    assert findings_for(lambda it: replace(it, chords=tuple(listed(it.chords))), 150) == []


def test_an_engine_is_judged_only_on_what_it_gives():
    assert findings_for(PLAGAL, 150, gives="chords") == []
    assert findings_for(lambda it: replace(it, chords=("C",)), 150, gives="key") == []


def test_an_engine_that_takes_chords_gets_plain_symbols():
    engine = Altered(takes="chords")
    hunt([Runner(engine)], 200)
    assert all(str(parse_symbol(it)) == it for call in engine.calls for it in call.split(" "))


def test_a_hunt_keeps_to_the_skip_and_still_asks_sheets():
    skip = ("prose", "punctuation", "unicode", "slash", "jazz", "solfege")
    engine = Altered(skip=skip)
    hunt([Runner(engine)], 200)
    used = set().union(*map(needs, engine.calls))
    assert used.isdisjoint(skip) and "sheets" in used


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize("budget", [1, 7, 60])
def test_the_budget_counts_every_call(budget, jobs):
    engine, steps = Altered(FAULTS["sus2 is read as sus4"], jobs=jobs), []
    hunt([Runner(engine)], budget, step=steps.append)
    assert 0.8 * budget <= len(engine.calls) <= sum(steps) <= budget


def test_a_seed_fixes_the_questions_whatever_the_jobs():
    def asked(seed, jobs):
        return hunt([Runner(Altered(PLAGAL, jobs=jobs))], 100, seed).run.questions

    assert asked(1, 1) == asked(1, 4) != asked(2, 1)


def test_each_engine_has_a_result_for_every_question():
    run, diagnoses = hunt([runner("6baf32e"), runner(Altered())], 200)
    assert len(run.results["mine"]) == len(run.results["6baf32e"]) == len(run.questions) > 200
    assert 0 < len(run.questions) - run.totals("mine")["-"] <= 200
    marks = {run.results["6baf32e"][place].mark for place in diagnoses["6baf32e"].searched}
    assert marks and marks <= {"~", "x", "r"}


def test_every_option_gives_a_question_that_reads_back_from_a_file():
    recipes = [{**PLAIN, name: it} for name, factor in FACTORS.items() for it in factor.options]
    questions = [draft.question() for draft in map(draft_for, recipes) if draft]
    read_back = questions_in("\n".join(map(line_for, questions)))
    assert [it[:3] for it in read_back] == [it[:3] for it in questions]


def test_every_expected_key_of_a_plain_progression_is_one_that_our_engine_considers():
    engine = load_engine("keyid")
    for key in (A_MAJOR, A_MAJOR.parallel):
        for progression in FACTORS["progression"].options:
            draft = draft_for({**PLAIN, "key": key, "progression": progression})
            if draft and draft.keys:
                assert str(key) in engine.identify(draft.question().text).top


@pytest.mark.parametrize(
    ("choices", "text"),
    [
        ({"separator": "-", "minor": "-7=m7"}, "What key is C A-7 F G in?"),
        ({"separator": " / ", "bass": "third"}, "What key is C Am F/A G in?"),
        ({"notation": "lowercase", "key": A_MAJOR}, "What key is A F#m D E in?"),
        ({"notation": "lowercase", "frame": "Is {} major or minor?"}, "What key is c am f g in?"),
        ({"frame": "{}", "closing": " A short answer is fine."}, "C Am F G"),
        (
            {"frame": "What is the key of {}?", "decoration": ("some", '"{}"'), "place": "first"},
            'What key is "C" Am F G in?',
        ),
    ],
)
def test_what_could_be_read_two_ways_is_made_plain(choices, text):
    assert draft_for({**PLAIN, **choices}).question().text == text


@pytest.mark.parametrize(
    "choices",
    [
        {"closing": " Capo 2."},
        {"major": "5"},
        {"major": "6", "progression": "ii V I | ii° V i"},
        {"progression": "vi IV I V | i VI III VII"},
    ],
)
def test_a_key_that_could_be_disputed_is_not_expected(choices):
    assert draft_for(PLAIN).keys
    assert not draft_for({**PLAIN, **choices}).keys

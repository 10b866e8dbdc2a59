import re
from itertools import count, groupby, islice, product
from random import Random
from zlib import crc32

import pytest
from keyid.bench.hunt.cases import case_of
from keyid.bench.hunt.clashes import settled
from keyid.bench.hunt.dealing import deal
from msgspec.structs import replace

from keyid.bench.files.text import line_for
from keyid.bench.hunt import hunt
from keyid.bench.hunt.recipes import CHOICES, PLAIN
from keyid.bench.runner import Runner
from keyid.engines import Answer, load_engine
from keyid.engines.answer import key_named
from keyid.reading import parse_symbol
from tests.support import Altered, questions_in, runner

identify = load_engine("keyid").identify


def findings(engine, budget=800, **options):
    asker = runner(engine)
    return hunt([asker], budget, **options).diagnoses[asker.name].findings


def titles(engine, budget=800, **options):
    return [it.cause.title for it in findings(engine, budget, **options)]


def rewriting(pattern, replacement):
    return lambda answer: identify(re.sub(pattern, replacement, answer.question))


def rereading(change):
    return lambda answer: identify(" ".join(change(answer.chords, answer.question)))


def naming_the_relative(is_hit):
    def alter(answer):
        if not (answer.key and is_hit(answer)):
            return answer
        return replace(answer, top=(str(key_named(answer.key).relative),))

    return alter


def is_over_its_second(symbol):
    chord = parse_symbol(symbol)
    return chord.bass == chord.root.shifted(2)


def degrees(answer):
    return [re.match(r"[b#]?[IViv]+°?(/[IViv]+)?", it)[0] for it in answer.numerals]


def failure(answer):
    return Answer(answer.question, "mine", error="It crashed.", failed=True)


LOSES_A_FLAT = rewriting(r"([A-G])b(add9)", r"\1\2")
FAILS_ON_PLAGAL = naming_the_relative(lambda it: degrees(it)[-2:] == ["IV", "I"])
PLANTED = {
    "A chord directly before a question mark is dropped": rewriting(r"\b[A-G][\w#/]*\?", "?"),
    "A chord with the suffix “add9” on a flat root loses its flat": LOSES_A_FLAT,
    "A chord over a sharp bass loses its sharp": rereading(
        lambda chords, _: [re.sub(r"(/[A-G])#$", r"\1", it) for it in chords]
    ),
    "A chord with “sus2” is read as another kind of chord": rewriting("sus2", "sus4"),
    "A chord past the first 256 characters is dropped": lambda it: identify(it.question[:256]),
    "A chord past the first 16 chords is dropped": rereading(lambda chords, _: chords[:16]),
    "A chord at place 2 of the list is dropped when the question has the word “please”": rereading(
        lambda chords, text: chords[:1] + chords[2:] if "please" in text.lower() else chords
    ),
    "The relative key comes first when the progression ends on IV I": FAILS_ON_PLAGAL,
    "A chord anywhere after a blank line is dropped": rewriting(
        r"(?s)(?<=[A-G#bm\d])\n\n[A-G](?![a-z]{3}| [a-z]{4}).*", ""
    ),
    "A chord over its second gets the wrong bass": rereading(
        lambda chords, _: [it.partition("/")[0] if is_over_its_second(it) else it for it in chords]
    ),
    "A chord directly before an ellipsis is dropped": rewriting(
        r"(?<![\w/])[A-G][\w#♯♭/]*(?=\.\.\.|…)", ""
    ),
    "A chord that has the slash bass of the one before gets the wrong bass": rereading(
        lambda chords, _: re.sub(
            r"(/[A-G][#b]*) ([^ /]+)\1(?= |$)", r"\1 \2", " ".join(chords)
        ).split()
    ),
    "The engine fails when every chord is one with no third": lambda it: (
        failure(it) if it.chords and all(re.fullmatch(r"\w[#b]?5", c) for c in it.chords) else it
    ),
    "The engine fails when the question has the word “identify”": lambda it: (
        failure(it) if "identify" in it.question.lower() else it
    ),
    "The engine fails when the question has a tab": lambda it: (
        failure(it) if "\t" in it.question else it
    ),
}


@pytest.mark.parametrize("title", PLANTED)
def test_a_planted_fault_is_found_once_and_its_trigger_named(title):
    assert titles(Altered(PLANTED[title])) == [title]


NARROW = {
    "over a slash bass directly before a closing bracket": (r"/[A-G][#b♯♭]?(?=[])])", ""),
    "with the suffix “M9” or “M13” is": (r"(?<=[A-G#b♯♭])M(9|13)", r"m\1"),
    "with a suffix that ends in a digit directly before a semicolon": (r"\b[A-G][\w#]*\d;", ";"),
}


@pytest.mark.parametrize("words", NARROW)
def test_a_trigger_is_neither_wider_nor_longer_than_the_fault(words):
    [title] = titles(Altered(rewriting(*NARROW[words])), 2000)
    assert title.startswith(f"A chord {words}")


def test_every_common_key_meets_the_commonest_chords():
    cases = [case_of(settled(it)) for it in islice(deal(CHOICES, 0), 1800)]
    met = {
        (it.recipe.mode, it.recipe.signature, parse_symbol(symbol).suffix)
        for it in cases
        if it.question.keys
        for symbol in it.question.chords
    }
    usual = ("7", "m7", "maj7", "m9", "sus4", "dim", "m7b5", "aug")
    assert set(product(("major", "minor"), range(-4, 5), usual)) <= met


def test_a_wrong_key_that_needs_an_opening_and_an_ending_names_both():
    engine = Altered(
        naming_the_relative(lambda it: degrees(it)[:1] + degrees(it)[-2:] == ["iv", "V", "i"])
    )
    assert titles(engine, 2000) == [
        "The relative key comes first when the progression starts on iv and ends on V i"
    ]


@pytest.mark.parametrize("seed", range(3))
def test_our_engine_gets_no_finding(seed):
    assert titles("keyid", 2000, seed=seed) == []


def test_the_faults_of_6baf32e_are_rediscovered_from_outside():
    live = Altered(lambda it: load_engine("6baf32e").identify(it.question))
    found = {it.cause.title: it for it in findings(live, 2000)}
    lost_sharp = (
        "A chord (with no suffix on a sharp root|whose symbol ends in a sharp) loses its sharp"
    )
    assert any(re.fullmatch(lost_sharp, it) for it in found)
    assert any(re.fullmatch("A chord with .*“.* is dropped", it) for it in found)
    assert any(re.match("A chord is invented .* the article “A”", it) for it in found)
    assert [it.cause.is_convention for it in found.values()][-2:] == [False, True]


def test_a_common_fault_does_not_hide_a_rare_one():
    loses_sharps = rewriting(r"(?<=[A-G])#", "")
    found = titles(Altered(lambda it: LOSES_A_FLAT(loses_sharps(it))), 1500)
    assert "A chord with a sharp on its root or bass loses its sharp" in found
    assert "A chord with the suffix “add9” on a flat root loses its flat" in found


def test_the_example_is_a_plain_question_and_a_control_is_given():
    [finding] = findings(Altered(LOSES_A_FLAT))
    assert finding.example.question.text == "What key is Fadd9 Dm Bbadd9 C in?"
    assert finding.example.actual == "F major, from Fadd9 Dm Badd9 C"
    assert re.search("as in “What key is .* in\\?”, it is right", finding.cause.explanation)


def test_a_lost_repeat_is_a_convention_and_marks_no_answer_wrong():
    [finding] = findings(
        Altered(rewriting(r"\b([A-G]m?) \1 \1 \1\b(?![#/(°+-])", r"\1 \1 \1")), 1500
    )
    assert "four times in a row" in finding.cause.title
    assert finding.cause.is_convention and not finding.places


@pytest.mark.parametrize("listed", [dict.fromkeys, lambda it: (chord for chord, _ in groupby(it))])
def test_an_engine_need_not_list_repeats(listed):
    assert titles(Altered(lambda it: replace(it, chords=tuple(listed(it.chords)))), 400) == []


def test_an_unsteady_engine_is_not_blamed_on_a_trigger():
    random = Random(0)
    flaky = rereading(lambda chords, _: chords[1:] if random.random() < 0.2 else chords)
    assert titles(Altered(flaky)) == ["One question gets different answers"]


def test_a_steady_fault_is_found_in_an_unsteady_engine():
    calls = count(1)
    engine = Altered(lambda it: LOSES_A_FLAT(it) if next(calls) % 17 else failure(it))
    assert titles(engine, 1500) == [
        "A chord with the suffix “add9” on a flat root loses its flat",
        "One question gets different answers",
    ]


def test_failures_that_share_nothing_get_no_trigger():
    found = titles(Altered(lambda it: it if crc32(it.question.encode()) % 8 else failure(it)))
    assert found == ["The engine fails, with no trigger found"]


def test_twins_are_a_convention_and_right_by_pitch():
    def in_sharps(answer):
        return replace(answer, top=tuple(it.replace("Gb major", "F# major") for it in answer.top))

    [finding] = findings(Altered(in_sharps), 600)
    assert finding.cause.title == "A key is named by its enharmonic twin when the key is Gb major"
    assert finding.cause.is_convention
    assert findings(Altered(in_sharps), 300, by_pitch=True) == []


def test_an_engine_is_judged_only_on_what_it_gives():
    assert titles(Altered(FAILS_ON_PLAGAL, gives="chords"), 400) == []
    assert titles(Altered(lambda it: replace(it, chords=("C",)), gives="key"), 400) == []


def test_an_engine_that_takes_chords_gets_plain_symbols():
    engine = Altered(FAILS_ON_PLAGAL, takes="chords")
    assert titles(engine) == ["The relative key comes first when the progression ends on IV I"]
    assert all(str(parse_symbol(it)) == it for call in engine.calls for it in call.split(" "))


@pytest.mark.parametrize("jobs", [1, 4])
@pytest.mark.parametrize("budget", [1, 7, 60, 333])
def test_the_budget_counts_every_call(budget, jobs):
    engine, steps = Altered(rereading(lambda chords, _: chords[:3]), jobs=jobs), []
    hunt([Runner(engine)], budget, step=steps.append)
    assert 0.8 * budget <= len(engine.calls) <= sum(steps) <= budget


def test_a_seed_fixes_the_questions_whatever_the_jobs():
    def asked(seed, jobs):
        return hunt([Runner(Altered(LOSES_A_FLAT, jobs=jobs))], 300, seed).run.questions

    assert asked(1, 1) == asked(1, 4) != asked(2, 1)


def test_each_engine_has_a_result_for_every_question():
    run, diagnoses = hunt([runner("6baf32e"), runner(Altered())], 200)
    assert len(run.results["mine"]) == len(run.results["6baf32e"]) == len(run.questions) > 200
    assert 0 < len(run.questions) - run.totals("mine")["-"] <= 200
    marks = {run.results["6baf32e"][place].mark for place in diagnoses["6baf32e"].causes}
    assert marks and marks <= {"~", "x", "r"}


def test_every_option_is_dealt_and_every_question_reads_back_from_a_file():
    recipes = [settled(it) for it in islice(deal(CHOICES, 0), 6000)]
    for name, choice in CHOICES.items():
        assert {getattr(it, name) for it in recipes} == set(choice.options), name
    questions = [case_of(it).question for it in recipes[:1000]]
    read_back = questions_in("\n".join(map(line_for, questions)))
    assert [it[:3] for it in read_back] == [it[:3] for it in questions]


@pytest.mark.parametrize(
    "choices",
    [
        {"separator": "-", "minor": "-7"},
        {"separator": "/", "bass": "third"},
        {"names": "small", "progression": "I IV V I | i iv V i"},
        {"case": "upper", "major": "M7"},
        {"names": "words", "separator": ", ", "frame": "What is the key of {}?"},
        {"names": "small", "frame": "Is {} major or minor?"},
        {"midway": ". The chorus goes ", "place": "last"},
        {"major": "M", "progression": "I IV V I | i iv V i"},
        {"frame": "In welcher Tonart steht {}?", "signature": 2},
        {
            "frame": "Qual é o tom de {}?",
            "names": "small",
            "mode": "minor",
            "progression": "ii V I | ii° V i",
        },
    ],
)
def test_what_could_be_read_two_ways_is_not_asked(choices):
    assert case_of(PLAIN._replace(**choices)) is None


@pytest.mark.parametrize(
    "choices",
    [
        {"closing": " Capo 2."},
        {"ending": "V IV | V iv", "pickup": "IV | iv"},
        {"major": "5"},
        {"major": "6", "progression": "ii V I | ii° V i"},
        {"vamp": 40, "minor": "m7"},
        {"progression": "vi IV I V | i VI III VII"},
    ],
)
def test_a_key_that_could_be_disputed_is_not_expected(choices):
    assert case_of(PLAIN).question.keys
    assert not case_of(PLAIN._replace(**choices)).question.keys


def test_our_reader_takes_no_plus_sign_for_an_arrow():
    assert identify("What key is <C Am F G+> in?").chords == ("C", "Am", "F", "Gaug")

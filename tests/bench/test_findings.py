import re
import shlex

import pytest
from msgspec.structs import replace

from keyid.bench.diagnosis import findings
from keyid.bench.diagnosis.blame import blame
from keyid.bench.diagnosis.causes import cause_named
from keyid.bench.diagnosis.consistency import by_chords
from keyid.bench.diagnosis.drafts import draft_of
from keyid.bench.diagnosis.failures import failures_of, first_key
from keyid.bench.files import load, question_from
from keyid.bench.patches import cause_of, study_patches
from keyid.bench.run import Result
from keyid.bench.runner import Runner, patched, run_file
from keyid.engines import Answer, Traits, load_engine
from keyid.engines.answer import key_named
from keyid.engines.ga import PATCHES, Patch
from report.document import words
from report.renderers.issues import render_issue, render_issues
from tests.benchmarks.hunting import FAULTS, relative
from tests.support import Altered, report_of, run_of, runner

MAIN = load_engine("6baf32e").traits.ga


def diagnosis(source, engine):
    run = run_of(source, engine)
    return findings.diagnose(runner(engine), run.questions, *run.results.values())


def in_file(source, engine):
    return [finding for finding in diagnosis(source, engine).findings if finding.places()]


def fail(answer):
    return Answer(answer.question, "mine", error="The engine raised KeyError.", failed=True)


def test_a_failure_that_no_patch_mends_says_so():
    assert cause_of(MAIN, question_from("A song with C F G", "C major", "C F G")) == ()


def test_one_finding_for_each_cause_by_its_wrong_answers_and_conventions_last():
    found = diagnosis("textbook", "6baf32e").findings
    assert [(it.cause.patches, len(it.places()), it.cause.is_convention) for it in found] == [
        (("sharps",), 16, False),
        (("repeats",), 15, False),
        (("groups",), 0, False),
        (("symbols",), 0, False),
        (("relatives",), 0, False),
        ((), 0, False),
        (("spelling", "roots"), 18, True),
    ]
    assert len({place for finding in found for place in finding.places()}) == 40
    assert found[1].example.question.text == "What key is C D G C in?"


@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("B♭ Gm E♭ F :: Bb major", ["symbols"]),
        ("Am that C Am :: ; C Am", ["invented"]),
        ("C7 F7 G7 :: C major", ["tie"]),
        ("Db Gb Ab :: Db major", ["twin"]),
        ("E F# B E :: E major", ["repeats", "sharps"]),
        ("F# E F# :: F# major", ["ambiguous", "sharps"]),
        ("Am I right that B E F# B is bright? :: B major; B E F# B", ["invented", "sharps"]),
    ],
)
def test_the_root_causes_of_a_wrong_answer(line, causes):
    run = run_of(line, "6baf32e")
    assert sorted(blame(*run.questions, *run.results["6baf32e"], run.engines["6baf32e"])) == causes


@pytest.mark.parametrize("engine", ["a826864", "6baf32e"])
@pytest.mark.parametrize("suite", ["textbook", "harmony", "phrasings", "symbols"])
def test_each_reproducer_is_whole_and_fails_as_it_says(suite, engine):
    for finding in in_file(suite, engine):
        question, gist = finding.example.question, finding.example.gist
        result = runner(engine).result(question)
        assert result.mark != "="
        if gist.verb == "gives":
            assert gist.object == result.top[0]
        if patches := finding.cause.patches:
            mended = patched(runner(engine).traits.ga, *patches).result(question)
            assert (mended.chords, mended.top[:1]) != (result.chords, result.top[:1])


def test_a_patch_added_by_the_recipe_is_found_whatever_its_stage(monkeypatch):
    change = Patch("score", "the cadence is ignored", "Weigh it", "a test", {"cadence_weight": 2})
    monkeypatch.setitem(PATCHES, "cadence", change)
    question = question_from("Dm G C", "C major").with_chords()
    assert cause_of(load_engine("a826864").traits.ga, question) == (("cadence",),)
    [finding] = in_file("Dm G C :: C major", "a826864")
    assert (finding.cause.title, finding.cause.patches) == ("The cadence is ignored", ("cadence",))


def test_a_reproducer_becomes_a_plain_question():
    line = "Please, what key is B E F# B in, if you know? :: B major"
    [finding] = in_file(line, "6baf32e+repeats+roots")
    assert finding.example.question.text == "What key is B E F# B in?"
    assert finding.example.gist == ("F#", "is read as", "F")


def test_a_fault_of_wording_keeps_its_sentence_whole():
    line = "Hello there. Am I right that C F G C has one key? Thanks a lot. :: C major"
    [finding] = in_file(line, "fixed")
    assert finding.example.question.text == "Am I right that C F G C has one key?"


def test_tracing_a_wrong_key_keeps_chords_that_have_that_key():
    line = "My song goes C Am Dm F Em Am Bdim F Dm G7 C today :: C major"
    [finding] = in_file(line, Altered(lambda it: relative(it) if "Bdim" in it.chords else it))
    question = finding.example.question
    assert "Bdim" in question.chords and len(question.chords) < 11
    assert load_engine("keyid").identify(question.text).top == ("C major",)


def test_nothing_is_cut_where_our_reader_disagrees_with_the_file():
    [finding] = in_file("So, C F G :: ; D E", Altered(lambda it: replace(it, chords=("D",))))
    assert (finding.example.question.text, finding.example.contrast) == ("So, C F G", None)


def test_a_large_file_is_searched_in_a_fixed_sample(monkeypatch):
    monkeypatch.setattr(findings, "_MOST_SEARCHED", 10)
    monkeypatch.setattr(findings, "_SAMPLE", 10)
    first, second = (diagnosis("textbook", "6baf32e") for _ in range(2))
    assert (first.is_sample, first.wrong, len(first.searched)) == (True, 40, 10)
    assert first.searched == second.searched


def test_a_patch_alone_and_taken_out():
    content = "B E F# B :: B major\nC D G C :: G major"
    effects = {it.patch: it for it in study_patches(run_of(content, "6baf32e")).effects}
    moved = {
        patch: [(diff.number("mended"), diff.number("worse")) for diff in effects[patch][1:]]
        for patch in ("sharps", "repeats", "groups")
    }
    assert moved == {
        "sharps": [(1, 0), (0, 1)],
        "repeats": [(0, 1), (1, 0)],
        "groups": [(0, 0), (0, 0)],
    }


def test_our_engine_passes_every_audit():
    audits = diagnosis("textbook", "keyid").audits
    assert [(it.problem, it.failed) for it in audits if it.failed or not it.checked] == []


def test_the_other_of_two_accepted_keys_is_a_convention():
    major = Altered(lambda it: replace(it, top=("C major",)) if it.chords[0] == "Am" else it)
    found = in_file("Am F C G :: A minor\nAm Dm E7 Am :: A minor", major)
    assert [(it.cause.is_convention, it.places()) for it in found] == [(False, [1]), (True, [0])]


def test_consistency_is_checked_on_the_files_own_phrasings():
    content = "C Am F G\nIs C Am F G sad?\nTonight: C Am F G"
    moody = Altered(
        lambda it: (
            replace(it, top=("F minor",), partial=(), ranking=()) if "sad" in it.question else it
        )
    )
    found = diagnosis(content, moody)
    assert (found.audits.other_phrasings.checked, found.audits.other_phrasings.failed) == (3, 1)
    assert [it.example.question.text for it in found.findings] == ["Is C Am F G sad?"]


def test_the_one_right_answer_is_never_the_one_accused():
    def mostly_wrong(answer):
        return (
            answer
            if answer.key == "A major"
            else replace(answer, top=(answer.ranking[0].relative,), partial=(), ranking=())
        )

    audit = diagnosis("C F G C\nG C D G\nA D E A", Altered(mostly_wrong)).audits.other_keys
    assert [it.question.text for it in audit.failures] == ["C F G C", "G C D G"]


def test_audits_do_not_pass_an_engine_that_gives_them_nothing():
    bare = Altered(lambda it: Answer(it.question, "mine", top=it.top[:1], lists_chords=False))
    found = diagnosis("textbook", bare)
    assert [name for name, it in found.audits._asdict().items() if it.checked] == [
        "other_keys",
        "other_phrasings",
    ]
    assert found.findings == []


def test_an_engine_that_names_no_key_is_not_called_consistent():
    audits = diagnosis("textbook", Altered(lambda it: Answer(it.question, "mine"))).audits
    assert audits.other_keys.checked == audits.other_phrasings.checked == 0


@pytest.mark.parametrize(
    ("trigger", "audit"),
    [("♭", "symbols"), ("Quelle", "other_phrasings"), ("A#m D#m E#m", "relatives")],
)
def test_a_crash_on_an_audits_question_fails_that_audit(trigger, audit):
    found = diagnosis(
        "C F G C :: C major", Altered(lambda it: fail(it) if trigger in it.question else it)
    )
    assert [name for name, it in found.audits._asdict().items() if it.failed] == [audit]
    [finding] = found.findings
    assert finding.cause.family == "failed" and trigger in finding.example.question.text


def test_a_parsers_finding_expects_no_key():
    parser = Altered(lambda it: Answer(it.question, "mine", it.chords[:2]), gives="chords")
    [finding] = in_file("C F G7 :: C major", parser)
    assert (finding.example.expected, finding.example.got) == ("C F G", "C F")


def test_a_tag_that_our_engine_doubts_too_is_not_held_against_an_engine():
    song = question_from("D G A D G A D", "C major")._replace(title="Wrongly tagged").with_chords()
    assert list(blame(song, runner("fixed").result(song), runner("fixed").traits)) == ["tag"]


def test_a_reading_that_we_doubt_is_neither_taken_apart_nor_compared():
    doubted = question_from("C Fmaj77 G C", "C major").with_chords()
    assert doubted.is_doubted and draft_of(doubted) is None
    assert draft_of(question_from(doubted.text, "C major", "C G C"))
    results = [Result("·", top=("C major",))] * 2
    assert by_chords([doubted, question_from(doubted.text)], results) == []


def test_traces_ask_their_questions_together_and_within_the_budget(monkeypatch):
    engine = Runner(Altered(lambda it: load_engine("6baf32e").identify(it.question)))
    run, calls = run_file(load("harmony"), [engine]), engine.engine.calls
    rounds, probe = set(), engine.probe
    monkeypatch.setattr(engine, "probe", lambda it: rounds.add(len(calls)) or probe(it))
    calls.clear()
    findings.diagnose(engine, run.questions, run.results["mine"])
    assert 4 * len(rounds) < len(calls) <= findings.MOST_EXTRA_CALLS


def test_a_finding_is_shown_on_the_files_own_chords_where_two_faults_meet():
    findings = in_file("E B/D# C#m A :: E major", "6baf32e+roots")
    [finding] = [it for it in findings if it.cause.patches == ("symbols",)]
    assert len(findings) == 2
    assert ("B/D#", "is read as", "B D") in [it.gist for it in finding.failures if it.is_shown]


def test_a_capo_songs_reproducer_expects_the_key_of_its_chords():
    song = question_from("G C/E D G", "A major")._replace(title="Capo", capo=2).with_chords()
    engine = runner("6baf32e+repeats")
    [failure] = failures_of(song, engine.result(song), engine.traits)
    assert (failure.question.expected_keys, failure.question.capo) == ("G major", 0)


def test_by_pitch_a_lost_bass_is_still_told_as_one():
    question = question_from("Am7 Am7/C", "", "Am7 Am7/C")._replace(by_pitch=True)
    assert list(blame(question, Result("r", ("Am7", "Am7")), Traits())) == ["bass"]


def test_an_engine_that_wants_two_chords_is_not_said_to_skip_every_symbol():
    def choosy(answer):
        refusal = Answer(answer.question, "mine", error="Give two chords.", lists_chords=False)
        return answer if answer.chords[1:] else refusal

    found = diagnosis("C F G C :: C major", Altered(choosy))
    assert (found.findings, found.audits.symbols.checked) == ([], 28)


@pytest.mark.parametrize(
    ("text", "read", "causes"),
    [
        ("A song goes Abm Bbb Eb", "A Abm Eb", ["dropped", "invented"]),
        ("A song goes Db Ab", "A Db", ["dropped", "invented"]),
        ("A song goes Db Ab", "Db A", ["accidental"]),
        ("A song goes Ab Db", "A Db", ["accidental"]),
    ],
)
def test_the_article_is_not_taken_for_a_misreading_of_a_later_chord(text, read, causes):
    question = question_from(text, "", text.removeprefix("A song goes "))
    assert sorted(blame(question, Result("r", tuple(read.split())), Traits())) == causes


def test_a_reproducer_has_one_accepted_key_if_any_has():
    content = "A song goes Am F C G :: A minor\nA song goes Dm Gm A7 Dm :: D minor"
    [finding] = in_file(content, "fixed")
    assert finding.places() == [1, 0]


def test_an_inconsistency_shows_both_answers_of_one_progression():
    engine = Altered(lambda it: relative(it) if it.key == "D major" else it)
    [finding] = diagnosis("C F G C\nD G A D\nAm Dm E Am", engine).findings
    odd, usual = finding.example, finding.example.contrast
    assert (odd.question.text, odd.got) == ("D G A D", "B minor")
    assert (usual.question.text, usual.got) == ("C F G C", "C major")


def cause(chords, expected, given):
    question = question_from(chords, expected, chords)
    [name] = blame(question, Result("x", question.chords, (given,)), Traits())
    return name


@pytest.mark.parametrize(
    ("chords", "expected", "given", "name"),
    [
        ("C F G Am", "C major", "A minor", "ambiguous"),
        ("G F C G", "G major", "C major", "ambiguous"),
        ("C D G C", "C major", "G major", "ambiguous"),
        ("Am G F G", "A minor", "G major", "ambiguous"),
        ("Dm G C", "C major", "D minor", "other"),
        ("Am Dm G C", "C major", "A minor", "relative"),
        ("Cmaj7 Am F G", "C major", "C minor", "parallel"),
        ("F#m7 B7 Emaj7", "E major", "A# minor", "other"),
    ],
)
def test_a_key_that_a_musician_could_hear_is_no_bug(chords, expected, given, name):
    assert cause(chords, expected, given) == name


@pytest.mark.parametrize("engine", ["a826864", "6baf32e", "fixed"])
@pytest.mark.parametrize("suite", ["textbook", "harmony"])
def test_what_a_finding_says_of_the_first_key_holds_for_all_its_answers(suite, engine):
    asker = runner(engine)
    names = ("relative", "parallel", "ambiguous", "tie")
    causes = {cause_named(name, asker.traits): name for name in names}
    found = diagnosis(suite, engine).findings
    for name, failure in [(causes.get(it.cause), one) for it in found for one in it.failures]:
        if name and failure.is_shown:
            answer = asker.answer(failure.question.text)
            given, expected = key_named(answer.key), first_key(failure.question)
            assert given != expected
            assert name != "relative" or given.sound == expected.relative.sound
            assert name != "parallel" or given.sound == expected.parallel.sound
            assert name != "tie" or answer.ranking[0].score == answer.ranking[1].score


def test_relative_and_other_keys_are_one_finding_that_claims_neither():
    wrong = {"C major": "A minor", "D major": "F# minor"}
    engine = Altered(
        lambda it: replace(it, top=(wrong.get(it.key, it.key),), partial=(), ranking=())
    )
    [finding] = in_file("C F G C :: C major\nD G A D :: D major", engine)
    assert finding.cause.title == cause_named("other", Traits()).title
    assert not finding.cause.explanation and not finding.cause.remedy


@pytest.mark.parametrize(
    ("text", "chords", "result", "name"),
    [
        ("Am I in C Am F?", "C Am F", Result("r", ("Am", "C", "Am", "F")), "invented"),
        ("Am I in C Am F?", "C Am F", Result("r", ("Am", "C", "F")), "invented"),
        ("C Am F", "C Am F", Result("r", ("F", "Am", "C")), "order"),
        ("C Am F", "C Am F", Result("r", error="Unknown chord"), "refused"),
        ("C Am F", "C Am F", Result("!", error="It raised KeyError."), "failed"),
        ("C C/E F", "C C/E F", Result("r", ("C", "F")), "dropped"),
        ("C C/E F", "C C/E F", Result("r", ("C", "C", "F")), "bass"),
    ],
)
def test_a_symptom_is_what_was_seen(text, chords, result, name):
    [failure] = failures_of(question_from(text, "", chords), result, Traits())
    assert failure.cause == cause_named(name, Traits())


def test_a_trigger_names_the_word_and_not_the_punctuation_beside_it():
    line = "Hello, (all). Am I right, (or not), that C F G C is happy? :: C major"
    [finding] = in_file(line, Altered(FAULTS["the word Am is a chord"]))
    assert [feature.kind for feature in finding.trigger] == ["wording"]


@pytest.mark.parametrize("suite", ["phrasings", "symbols"])
def test_each_issue_has_a_short_title_and_commands_that_show_it(suite):
    report = report_of(suite, "6baf32e")
    for writeup in report.writeups("6baf32e"):
        issue = render_issue(report, writeup)
        assert len(issue.partition("\n")[0].removeprefix("# ")) <= 120
        assert not re.search(r"\d+ more", words(writeup.title))
        example = writeup.finding.example
        asked = [it.question.text for it in (example, example.contrast) if it]
        commands = list(map(shlex.split, re.findall(r"```sh\n(.*?)\n```", issue, re.DOTALL)))
        assert [(it[:3], it[-1]) for it in commands] == [
            (["keyid", "-e", "6baf32e"], it) for it in asked
        ]


def test_an_issue_shows_the_librarys_own_call_and_what_it_was_handed():
    engine = Altered(
        FAULTS["a plagal ending gives the relative"], takes="chords", reproduce="key({input})"
    )
    [issue] = render_issues(report_of("It goes C G F C :: C major", engine)).values()
    assert 'key(["C", "G", "F", "C"])' in issue and "| `C G F C` | `C major` | `A minor` |" in issue


def test_an_arguable_key_is_a_finding_but_no_issue():
    report = report_of(
        "C F G Am :: C major",
        Altered(lambda it: relative(it) if it.chords == ("C", "F", "G", "Am") else it),
    )
    assert [it.finding.cause.is_convention for it in report.writeups("mine")] == [True]
    assert render_issues(report) == {}


def test_a_fault_of_one_suffix_is_not_lost_among_other_wrong_keys():
    def by_the_first_chord(answer):
        first = answer.chords[0].replace("maj7", "m")
        return replace(answer, top=(first.rstrip("7"),), partial=(), ranking=())

    content = "Dm G C :: C major\nFmaj7 G C :: C major\nCmaj7 F G C :: C major"
    found = in_file(content, Altered(by_the_first_chord))
    assert [(it.cause.family, it.places()) for it in found] == [("key", [0, 1]), ("mode", [2])]


def test_a_separator_is_cut_down_to_the_part_that_matters():
    engine = Altered(FAULTS["a seventh before a comma is lost"])
    [finding] = in_file("C, then F, then G7, then C :: C major", engine)
    assert finding.trigger == (("punctuation", ","), ("suffix", "7"))

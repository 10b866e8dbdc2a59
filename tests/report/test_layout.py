import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from keyid.bench.baselines import compare
from keyid.bench.files import question_from
from keyid.bench.question import QuestionFile
from keyid.bench.runner import run_file
from keyid.display.styled import printable
from keyid.engines import ENGINES
from keyid.engines.ga import PATCHES
from report.document import words
from report.model import Report
from report.output import render
from report.renderers.brief import GITHUB_LIMIT, render_markdown
from report.renderers.html import render_html
from report.renderers.issues import render_issues
from report.renderers.summary import render_summary
from report.renderers.text_grid import in_columns
from tests.report.pages import Page, as_github_shows
from tests.report.samples import regressed_report
from tests.support import Altered, questions_in, report_of, run_of, runner

_PIECES = ["<script>", "</code>", "`", "``", "|", "\\", "@octocat", "#11", "6baf32e", "**", "\n"]
_PIECES += ["[a](b)", "http://example.org", '"', "&amp;", "\x1b", "\ud800", " ", "C#", "G7", "{{"]
hostile = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=8).map("".join)


def report_on(text):
    questions = [question_from(f"F# B {text}", "F# major", "F# B", f"group {text}", f"id {text}")]
    file = QuestionFile(f"name {text}.txt", f"name {text}", questions)
    runners = [runner("6baf32e"), runner("keyid")]
    return Report(run_file(file, runners), runners)


def rendered(report, kind):
    [data] = render(report, kind, Path("report")).values()
    return data.decode()


@settings(max_examples=15)
@given(hostile)
def test_users_text_stays_text_in_every_format(text):
    report = report_on(text)
    page = Page(rendered(report, "html"))
    assert page.tags.count("script") == 1
    assert printable(f"F# B {text}") in page.text
    for shown in map(as_github_shows, [rendered(report, "md"), *render_issues(report).values()]):
        assert not {"script", "s"} & set(shown.tags)
        links = shown.values("href")
        assert all(link.startswith("https://github.com/GuitarAlchemist/") for link in links)
        # The remedy for a lost sharp names two parts of a pattern.
        prose = shown.prose.replace(r"\w", "").replace(r"\b", "")
        assert not re.search(r"[@#`|\\<]|6baf32e|http", prose)
    assert json.loads(rendered(report, "json"))["questions"][0]["question"] == f"F# B {text}"
    assert len(ElementTree.fromstring(rendered(report, "junit")).findall(".//testcase")) == 2
    assert [it.text for it in questions_in(rendered(report, "failures"))] == [f"F# B {text}"]


@pytest.fixture(scope="module")
def textbook():
    return report_of("textbook", *ENGINES)


def test_the_markdown_has_the_findings_the_grids_and_what_was_mended(textbook):
    markdown = render_markdown(textbook)
    shown = as_github_shows(markdown)
    assert all(words(it.title) in shown.text for it in textbook.writeups("6baf32e"))
    assert "I IV V I      6baf32e  ~  ~  ~  =  =  =  =  =  =  =  =  =  r  r  r" in markdown
    assert markdown.count("| Mended |") == 38 + 40
    assert not re.search(r"[@#`|]|a826864|6baf32e", shown.prose)


@pytest.mark.parametrize("engines", [ENGINES, [f"a826864+{patch}" for patch in PATCHES]])
def test_the_issue_always_fits_and_says_what_it_left(engines):
    markdown = render_markdown(report_of("harmony", *engines))
    assert len(markdown) <= GITHUB_LIMIT
    assert "left to the html" in markdown.lower()
    assert markdown.count("<details>") == markdown.count("</details>")
    assert "Regenerate with" in markdown.splitlines()[-1]


@pytest.mark.parametrize("worse", [200, 1500])
def test_what_got_worse_has_all_the_room_of_an_issue(worse):
    report = regressed_report(worse + 60, mended=60)
    markdown = render_markdown(report)
    rows, size = markdown.count("| Worse |"), len(markdown.encode())
    assert size <= GITHUB_LIMIT
    assert words(report.writeups("mine")[0].title) in as_github_shows(markdown).text
    if rows < worse:
        assert size > GITHUB_LIMIT - 140 and "| Mended |" not in markdown
        assert f"{1560 - rows:,} of the 1,560 changes" in markdown


def test_a_summary_lists_what_got_worse_before_what_another_engine_mended():
    content = "@major {I IV V I}"

    def engines(*wrong):
        off = {name: lambda it: replace(it, top=("A minor",)) for name in wrong}
        return [Altered(off.get(name, lambda it: it), name) for name in ("one", "two")]

    report = report_of(content, *engines("two"))
    report.comparisons = [compare(report.run, run_of(content, *engines("one")))]
    summary = render_summary([report])
    assert summary.count("Worse for `two`") == 15
    assert summary.rindex("Worse for") < summary.index("Mended for")


def test_a_count_from_a_sample_says_so(monkeypatch):
    monkeypatch.setattr("keyid.bench.diagnosis.findings._MOST_SEARCHED", 10)
    monkeypatch.setattr("keyid.bench.diagnosis.findings._SAMPLE", 10)
    report = report_of("textbook", "6baf32e")
    for page in (as_github_shows(render_markdown(report)), Page(render_html(report))):
        assert "sample of 10 of its 40 wrong answers" in page.text


def test_questions_outside_a_grid_get_a_table_and_supplied_chords_a_note():
    report = report_of("What about C F G? :: C", *ENGINES)
    for text in (Page(render_html(report)).text, render_markdown(report)):
        assert "Our own reader supplied them" in text
        assert re.search("Questions (at a glance|in no grid)", text)


def test_a_sheet_that_cannot_be_shrunk_is_given_in_full():
    report = report_of('@json "G  D\\nRain" :: ; G D Em', "6baf32e")
    assert "keyid -e 6baf32e 'G  D\nRain'\n```" in next(iter(render_issues(report).values()))


def test_each_issue_file_tells_what_is_wrong_and_where(textbook):
    issues = render_issues(textbook)
    assert len(issues) == 7
    for name, text in issues.items():
        assert re.fullmatch(r"\d\d-[a-z-]+\.md", name)
        assert text.startswith("# ") and len(text) < GITHUB_LIMIT
        assert all(it in text for it in ("keyid -e 6baf32e ", "Expected", "/blob/"))
    first = next(iter(issues.values()))
    assert "Tonal/KeyIdentificationService.cs#L325" in first and "/issues/771" in first


def test_an_issue_fits_however_long_its_questions():
    line = "@json " + json.dumps("Ab " * 3000 + "x" * 900) + " :: ; Ab Eb"
    for text in render_issues(report_of("\n".join([line] * 12), "6baf32e")).values():
        assert len(text) < GITHUB_LIMIT


def test_nothing_speaks_of_ga_when_no_engine_is_gas():
    deaf = Altered(lambda it: replace(it, top=("C major",), partial=(), ranking=()), version="1.4")
    report = report_of("textbook", deaf)
    for text in (render_markdown(report), *render_issues(report).values()):
        assert not re.search("GA|Guitar|[Pp]atch|not run", text)
        assert "version `1.4`" in text


def test_model_labelled_suites_say_so(textbook):
    assert "model-labelled" in render_markdown(report_of("examples", "fixed"))
    assert "model-labelled" not in render_markdown(textbook)


def test_columns_line_up_beside_wide_characters():
    assert in_columns([[["月亮"], ["C"]], [["Moon!"], ["D"]]]) == ["月亮   C", "Moon!  D"]

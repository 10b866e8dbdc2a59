import re
from dataclasses import replace as with_fields
from pathlib import Path

import pytest
from msgspec.structs import replace

from keyid.bench.run import NOT_ASKED
from keyid.engines import ENGINES, Answer
from keyid.engines.answer import Reply
from report.counts import Subset
from report.output import render
from report.renderers.html import OnlyFilter, render_html, render_index
from report.sections import cards
from tests.report.pages import Page
from tests.report.samples import SHEET, gated_report, model_report, regressed_report
from tests.support import Altered, report_of


def body_of(report):
    return render_html(report).partition("<body>")[2]


def card_in(html, number):
    return re.search(rf'<article id="q{number}".*?</article>', html, re.DOTALL)[0]


def text_of(html):
    return " ".join(Page(html.replace("><", "> <")).text.split())


def shown_in(html):
    return [int(number) for number in re.findall(r'<article id="q(\d+)"', html)]


@pytest.fixture(scope="module")
def textbook():
    return report_of("textbook", *ENGINES)


def test_every_link_leads_somewhere_and_nothing_is_fetched(textbook):
    page = Page(render_html(textbook))
    links = {link for link in page.values("href") if link != "data:,"}
    inside = {link for link in links if link.startswith("#")}
    assert {f"#q{number}" for number in range(1, 91)} <= inside
    assert inside <= {f"#{name}" for name in page.values("id")}
    assert all(it.startswith("https://github.com/GuitarAlchemist/") for it in links - inside)
    assert len(page.values("id")) == len(set(page.values("id")))
    assert not page.values("src")


def test_the_page_opens_on_the_totals_the_findings_and_the_grids(textbook):
    sections = re.findall(r'<section id="(\w+)"', body_of(textbook))
    assert sections[:4] == ["marks", "notes", "findings", "grids"]


def test_an_answer_names_its_finding_and_its_patch(textbook):
    card = card_in(body_of(textbook), 13)
    assert 'href="#f2-1"' in card and "Mended by sharps" in text_of(card)


def test_each_finding_carries_its_issue(textbook):
    carried = Page(render_html(textbook)).values("data-issue")
    files = render(textbook, "issues", Path("out"))
    assert carried[: len(files)] == [data.decode() for data in files.values()]
    assert len(carried) == sum(len(textbook.writeups(engine)) for engine in ENGINES)


def test_a_page_links_to_its_index_only_if_there_is_one():
    report = report_of("C F G :: C", "keyid")
    assert "index.html" not in Page(render_html(report)).values("href")
    report.has_index = True
    assert "index.html" in Page(render_html(report)).values("href")


def test_a_page_with_too_little_room_keeps_the_failures_and_says_so(monkeypatch):
    monkeypatch.setattr(cards, "_MOST_ANSWERS", 40)
    content = "== easy\n@major {I IV V}\n== hard\n@major {I II V I}\n==\n" + "C F G :: C\n" * 30
    html = body_of(report_of(content, "6baf32e+sharps+spelling"))
    shown = shown_in(html)
    assert set(range(16, 31)) <= set(shown)
    assert f"The saved run has the other {60 - len(shown)}." in html
    assert set(map(int, re.findall(r'href="#q(\d+)"', html))) == set(shown)


def test_what_got_worse_is_kept_before_all_else(monkeypatch):
    monkeypatch.setattr(cards, "_MOST_ANSWERS", 10)
    shown = shown_in(body_of(regressed_report(50, mended=20)))
    assert shown == list(range(21, 21 + len(shown))) and len(shown) >= 5


def test_two_counts_of_one_name_keep_their_own_questions():
    only = OnlyFilter(set(range(9)))
    first, second, again = (only.offer(Subset("Route a", it)) for it in ([1], [2, 5], [1]))
    assert first.query == again.query != second.query
    assert [it.numbers for it in only.by_heading()[""]] == [{"": [2]}, {"": [3, 6]}]


def test_a_gated_page_says_what_failed_and_what_each_answer_was():
    html = body_of(gated_report())
    text = text_of(html)
    assert "Gate failed: 1 mark got worse than in the baseline, and 1 misread question lost" in text
    assert "Gate passed" not in text
    assert "mine 1.4" in text and "on key and chords" in text
    assert "A mark is worse when" in text
    assert "Worse than baseline, which had = C major" in text_of(card_in(html, 1))
    assert "Key lost since baseline, which had r D major" in text_of(card_in(html, 2))
    assert 'class="mark right"' not in card_in(html, 2)


@pytest.mark.parametrize("report", [gated_report, model_report])
def test_nothing_speaks_of_ga_or_of_audits_that_did_not_run(report):
    assert not re.search("GA|Guitar|[Pp]atch|not run", body_of(report()))


def test_a_model_is_shown_with_its_replies_counts_and_routes():
    html = body_of(model_report())
    text = text_of(html)
    assert 'Not &lt;b&gt;A minor&lt;/b&gt;, but <mark class="is-read">C major</mark>.' in html
    assert "The engine was right, and the model spoiled it 2" in text
    assert "Route small-talk" in text_of(card_in(html, 3))
    assert "Varies D minor; F major" in text_of(card_in(html, 4))
    assert "is-dropped" not in html and "Audits" not in text


def test_a_question_that_was_not_asked_is_not_shown_as_misread():
    silent = Altered(lambda it: Answer(it.question, "mine", was_asked=False))
    card = card_in(body_of(report_of("C F G :: C", silent)), 1)
    assert 'data-mark="-"' in card and "Not asked" in card and "dropped" not in card


def test_the_page_asks_an_engine_nothing_that_the_run_did_not():
    report = report_of("C F G :: C", engine := Altered())
    report.run.results["mine"][0] = NOT_ASKED
    report.diagnosis("mine")
    engine.calls.clear()
    assert "Not asked" in body_of(report) and engine.calls == []


def test_a_sheet_has_its_numerals_roles_and_stated_key():
    card = card_in(body_of(report_of(SHEET, "keyid")), 1)
    text = text_of(card)
    assert "Am7 ii7 hall" in text
    assert "E7 secondary dominant" in text and "two-five" in card
    assert "the lower in" not in text and "Stated D major: the chords disagree" in text
    assert 'class="sentence"' not in card


def test_a_change_of_key_is_marked_where_it_comes():
    card = card_in(body_of(report_of("C F G C " * 8 + "E A B E " * 8, "keyid")), 1)
    assert re.findall("<em>(.*?)</em>", card) == ["C major", "E major"]


def test_a_very_long_question_is_cut_and_the_page_says_so():
    html = body_of(report_of("C Am F G " * 11_000 + ":: C", "keyid"))
    assert len(html) < 200_000
    assert "only the beginning of these 98,999 characters is shown" in html


def test_a_very_long_reply_keeps_the_words_that_were_read():
    text = "Hmm. " * 20_000 + "C major"
    said = Reply(text, ((len(text) - 7, len(text)),))
    html = body_of(report_of("C F G :: C", Altered(lambda it: replace(it, reply=said))))
    assert len(html) < 50_000
    assert "99,000 characters are left out" in html and ">C major</mark></blockquote>" in html


def test_what_a_live_engine_sends_stays_text():
    evil = '"><script>\ud800\n'
    said = Reply(evil, route=evil)
    fields = {"top": (evil,), "reasons": (evil,), "roles": (evil,) * 3, "numerals": (evil,) * 3}
    engine = Altered(lambda it: replace(it, reply=said, **fields), version=evil)
    html = render_html(report_of("C F G :: C", engine))
    assert Page(html.encode().decode()).tags.count("script") == 1


def test_the_index_has_one_verdict_and_the_failed_suite_first(textbook):
    gated = gated_report()
    gated.run = with_fields(gated.run, file=gated.run.file._replace(stem="a #1?"))
    html = render_index([textbook, gated], has_pages=True).partition("<body>")[2]
    assert "Gate failed: 1 of 2 suites failed: a #1?." in text_of(html)
    pages = [link.partition("#")[0] for link in Page(html).values("href")]
    assert list(dict.fromkeys(pages)) == ["a%20%231%3F.html", "textbook.html"]


def test_an_index_without_pages_has_no_links_and_asks_no_engine():
    report = gated_report()
    calls = len(report.runners[0].engine.calls)
    assert Page(render_index([report, report], has_pages=False)).values("href") == ["data:,"]
    assert len(report.runners[0].engine.calls) == calls

import re
from dataclasses import replace as with_fields

import pytest
from msgspec.structs import replace

from keyid.bench.baselines import compare
from keyid.bench.diagnosis.findings import Diagnosis
from keyid.bench.files import load
from keyid.bench.run import NOT_ASKED
from keyid.bench.runner import Runner, run_file
from keyid.engines import ENGINES, Answer
from keyid.engines.answer import Reply
from report import selection, short_rows
from report.counts import Subset
from report.html import render_html, render_index
from report.model import Report
from report.only_filter import OnlyFilter
from tests.report.pages import Page
from tests.report.samples import SHEET, gated_report, model_report, regressed_report, report_on
from tests.support import Altered, report_of, run_of, runner


def body_of(report):
    return render_html(report).partition("<body>")[2]


def card_in(html, number):
    return re.search(rf'<article id="q{number}".*?</article>', html, re.DOTALL)[0]


def text_of(html):
    return " ".join(Page(html.replace("><", "> <")).text.split())


def shown_in(html):
    return [int(number) for number in re.findall(r'<article id="q(\d+)"', html)]


def in_short(html):
    rows = re.search('<template id="short-rows">(.*?)</template>', html, re.DOTALL)[1]
    return [int(row.partition("\t")[0]) for row in rows.splitlines()]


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


def test_the_findings_come_first_and_an_answer_names_its_cause_and_patch(textbook):
    html = body_of(textbook)
    opening = text_of(html.partition('id="grids"')[0])
    assert opening.index("for GuitarAlchemist at 6baf32e") < opening.index("at a826864")
    for said in ("16 wrong answers", "keyid -e 6baf32e 'What key is", "GA issue 771"):
        assert said in opening
    assert "Cause A sharp at the end of a chord is lost Patch Mended by sharps" in text_of(
        card_in(html, 13)
    )


def test_a_page_over_budget_keeps_failures_and_says_so(monkeypatch):
    monkeypatch.setattr(selection, "_BUDGET", 25_000)
    content = "== easy\n@major {I IV V}\n== hard\n@major {I II V I}\n==\n" + "C F G :: C\n" * 30
    html = body_of(report_of(content, "6baf32e+sharps+spelling"))
    shown = shown_in(html)
    assert set(range(16, 31)) <= set(shown)
    assert sorted(shown + in_short(html)) == list(range(1, 61))
    assert f"shows {len(shown)} questions in full and the rest in short" in html
    assert set(map(int, re.findall(r'href="#q(\d+)"', html))) == set(shown)


def test_what_got_worse_is_kept_though_no_whole_grid_row_fits(monkeypatch):
    monkeypatch.setattr(selection, "_BUDGET", 10_000)
    content = "== a\n@major {I IV V I}\n== b\n@major {ii V I}"
    broken = Altered(lambda it: replace(it, top=("A minor",)) if it.key == "E major" else it)
    report = report_on(content, Runner(broken))
    report.comparisons = [compare(report.run, run_of(content, Altered()))]
    assert shown_in(body_of(report)) == [12, 27]


def test_what_got_worse_past_every_budget_is_kept_before_all_else(monkeypatch):
    monkeypatch.setattr(selection, "_BUDGET", 10_000)
    monkeypatch.setattr(short_rows, "_BUDGET", 66_000)
    html = body_of(regressed_report(1300, mended=200))
    kept = shown_in(html) + in_short(html)
    assert set(range(201, 1301)) <= set(kept) and len(kept) < 1300
    assert "1300\tSong_1299: C F G C\tC\t\tx F major (before: = C major)" in html.replace(
        "\xa0", " "
    )
    text = text_of(html)
    assert f"It leaves out the other {1300 - len(kept)}" in text
    assert "See all 1,100 that got worse" in text and ">Mended</td>" not in html


def test_users_text_stays_text_in_short(monkeypatch):
    monkeypatch.setattr(selection, "_BUDGET", 0)
    html = render_html(report_of('@json "</template><script>\\t\\nC F G" :: C', "keyid"))
    assert in_short(html) == [1] and Page(html).tags.count("script") == 1


def test_two_counts_of_one_name_keep_their_own_questions():
    only = OnlyFilter(range(9))
    first, second, again = (only.offer(Subset("Route a", it)) for it in ([1], [2, 5], [1]))
    assert first.query == again.query != second.query
    assert [it.gaps for it in only.by_heading()[""]] == ['{"":[2]}', '{"":[3,3]}']


def test_a_gated_page_says_what_failed_and_what_each_answer_was():
    html = body_of(gated_report())
    text = text_of(html)
    assert "Gate failed: 1 mark got worse than in the baseline, and 1 misread question lost" in text
    assert "Gate passed" not in text
    assert "mine 1.4 judged on key and chords" in text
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
    report.known = {"mine": Diagnosis("mine", 0, {}, [])}
    engine.calls.clear()
    assert "Not asked" in body_of(report) and engine.calls == []


def test_a_sheet_has_its_numerals_roles_and_stated_key():
    card = card_in(body_of(report_of(SHEET, "keyid")), 1)
    text = text_of(card)
    assert re.search(r"Am7 ii7 \S+ hall", text)
    assert "E7 secondary dominant" in text and "two-five" in card
    assert "the lower in D major" in text and "Stated D major: the chords disagree" in text
    assert 'class="sentence"' not in card


def test_a_change_of_key_is_marked_where_it_comes():
    card = card_in(body_of(report_of("C F G C " * 8 + "E A B E " * 8, "keyid")), 1)
    assert re.findall("<em>(.*?)</em>", card) == ["C major", "E major"]


def test_a_songbook_has_the_doubted_tags_first_and_then_titles(tmp_path):
    for file, title, key in [(1, "Zebra", "C"), (2, "Moon", "Eb"), (3, "apple", "C")]:
        song = f"{{title: {title}}}\n{{key: {key}}}\n[C]a [F]b [G7]c [C]d [Hx{file}]e"
        (tmp_path / f"{file}.cho").write_text(song)
    runners = [runner("keyid")]
    html = body_of(Report(run_file(load(str(tmp_path)), runners), runners))
    assert shown_in(html) == [2, 3, 1]
    assert "keyid doubts 1 of 3 key tags" in text_of(html) and "Findings" not in html
    assert "<summary>Symbols left out: 3</summary>" in html


def test_a_very_long_question_is_cut_and_the_page_says_so():
    html = body_of(report_of("C Am F G " * 11_000 + ":: C", "keyid"))
    assert len(html) < 200_000
    assert "Only the beginning of these 98,999 characters is shown" in html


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

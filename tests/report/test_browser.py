"""The page's state and keyboard in Chromium and Firefox, and its layout in Chromium."""

import os
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pytest

from report.output import render
from report.renderers.html import render_html, render_index
from tests.browser import CHROMIUM, FIREFOX, chromium, chromium_tab, firefox_tab
from tests.report.samples import (
    SHEET,
    gated_report,
    model_report,
    patchy_report,
    songs_report,
)
from tests.support import report_of

MENDED = "Mended since a826864"
COUNT = "document.querySelector('output').value"
FOCUSED = "document.activeElement.ariaLabel"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"
# Long enough for the page to have scrolled, and then corrected itself.
PAINTED = "(async () => { for (const _ of Array(3)) await new Promise(requestAnimationFrame) })()"
# For each count: its words, its number, and the rows that are shown once it is followed.
# Nothing is displayed meanwhile, which spares the browser a layout for each.
COUNTS = r"""[...document.querySelectorAll("a[data-filters]")].flatMap((link) => {
  document.body.style.display = "none";
  const number = link.textContent.replace(",", "").match(/\d+/);
  if (!number || /^#(findings|baseline)/.test(link.hash)) return [];
  link.click();
  const rows = [...document.querySelector(".target").querySelectorAll("article, li, tbody tr")];
  const shown = rows.filter((it) => !it.closest("[hidden], .why"));
  return [[link.textContent, Number(number), shown.length]];
})"""
# The first row of each of the lesson's grids.
GRIDS = """== I IV V I
@major What key is {I IV V I} in?
== i iv V i
@minor What key is {i iv V i} in?"""


def miscounted(counts):
    assert len(counts) > 3
    return [(words, rows) for words, number, rows in counts if number != rows]


def needs(program, name):
    is_missing = not program and not os.environ.get("KEYID_REQUIRE_BROWSER")
    return pytest.mark.skipif(is_missing, reason=f"the page is tested in {name}, not on PATH")


@pytest.fixture(scope="module")
def grids():
    return report_of(GRIDS, "a826864", "6baf32e", "fixed")


@pytest.fixture(scope="module")
def urls(grids, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    grids.has_index = True
    pages = {
        "q": render_html(grids),
        "gated": render_html(gated_report()),
        "model": render_html(model_report()),
        "sheet": render_html(report_of(SHEET, "6baf32e", "keyid")),
        "songs": render_html(songs_report(tmp_path_factory.mktemp("songs"))),
        "patchy": render_html(patchy_report()),
        "index": render_index([grids], has_pages=True),
    }
    for name, html in pages.items():
        (folder / f"{name}.html").write_bytes(html.encode())
    return {name: (folder / f"{name}.html").as_uri() for name in pages}


def seen(tab, expression):
    tab.evaluate(PAINTED)
    return tab.evaluate(expression)


def each(selector, expression):
    """Of the elements that are not hidden."""
    shown = f"[...document.querySelectorAll({selector!r})].filter((it) => !it.closest('[hidden]'))"
    return f"{shown}.map((it) => {expression})"


def top_of(tab, selector):
    return seen(tab, f"document.querySelector({selector!r}).getBoundingClientRect().top")


def has_landed_on(tab, selector):
    return 40 < top_of(tab, selector) < 70


def state(tab):
    """What the controls say, and how many questions are really shown."""
    filters = seen(tab, "[...new FormData(document.forms.filters)]")
    return {name: it for name, it in filters if it}, len(tab.evaluate(each("article", "it.id")))


class TestState:
    @pytest.fixture(
        scope="class",
        params=[
            pytest.param(chromium_tab, id="chromium", marks=needs(CHROMIUM, "Chromium")),
            pytest.param(firefox_tab, id="firefox", marks=needs(FIREFOX, "Firefox")),
        ],
    )
    def tab(self, request):
        with request.param() as tab:
            yield tab

    @pytest.fixture(autouse=True)
    def visit(self, tab, urls):
        def visit(name="q", address=""):
            tab.open("about:blank")
            tab.open(urls[name] + address)
            tab.evaluate(PAINTED)

        return visit

    def test_filters_narrow_together_and_outlive_a_reload(self, tab, visit):
        visit()
        tab.choose("[name=engine]", "6baf32e")
        tab.choose("[name=mark]", "=")
        assert seen(tab, COUNT) == "16 of 30 questions, for 6baf32e"
        tab.choose("[name=only]", MENDED)
        tab.choose("[name=group]", "I IV V I")
        tab.click("h1")
        tab.type("/g f c")
        wanted = {"engine": "6baf32e", "mark": "=", "only": MENDED, "group": "I IV V I"}
        assert state(tab) == (wanted | {"text": "g f c"}, 1)
        tab.reload()
        assert state(tab) == (wanted | {"text": "g f c"}, 1)
        tab.click("[type=reset]")
        assert seen(tab, f"[{COUNT}, location.hash]") == ["30 of 30 questions", "#questions"]

    def test_back_undoes_a_choice_or_all_that_was_typed(self, tab, visit):
        visit()
        tab.choose("[name=mark]", "~")
        tab.click("[name=text]")
        tab.type("Cb Fb")
        assert state(tab) == ({"mark": "~", "text": "Cb Fb"}, 1)
        tab.back()
        assert state(tab) == ({"mark": "~"}, 16)
        tab.back()
        assert state(tab) == ({}, 30)

    def test_back_from_another_page_finds_the_list_as_the_controls_say(self, tab, visit, urls):
        visit()
        tab.choose("[name=mark]", "~")
        tab.open(urls["index"])
        tab.back()
        assert state(tab) == ({"mark": "~"}, 16)

    @pytest.mark.parametrize("address", ["#q5", "#q5?engine=6baf32e&mark=%3D"])
    def test_a_reload_lands_on_the_question(self, tab, visit, address):
        visit(address=address)
        assert has_landed_on(tab, "#q5")
        tab.reload()
        assert has_landed_on(tab, "#q5")
        assert tab.evaluate("location.hash") == address

    def test_a_cell_reaches_a_hidden_question_and_back_returns_to_the_cell(self, tab, visit):
        visit(address="#grids?engine=6baf32e&text=nothing+has+this")
        cell = ".grid [data-engine='6baf32e'] [href='#q13']"
        before = top_of(tab, cell)
        tab.click(cell)
        assert has_landed_on(tab, "#q13")
        assert state(tab) == ({"engine": "6baf32e"}, 30)
        tab.back()
        assert state(tab) == ({"engine": "6baf32e", "text": "nothing has this"}, 0)
        assert top_of(tab, cell) == pytest.approx(before, abs=2)
        assert tab.evaluate(FOCUSED).startswith("I IV V I in B major, 6baf32e")

    def test_every_count_leads_to_that_many_questions(self, tab, visit):
        visit("gated")
        assert miscounted(tab.evaluate(COUNTS)) == []

    def test_choosing_an_engine_shows_only_that_engine(self, tab, visit):
        visit()
        tab.choose("[name=engine]", "a826864")
        assert set(seen(tab, each("[data-engine]", "it.dataset.engine"))) == {"a826864"}
        assert tab.evaluate(each("#findings > details", "it.open")) == [True]

    def test_the_engine_control_is_one_press_from_the_search(self, tab, visit):
        visit()
        tab.type("/")
        tab.press("Tab")
        assert tab.evaluate("document.activeElement.name") == "engine"

    def test_choosing_an_engine_in_the_menu_keeps_the_place(self, tab, visit):
        visit(address="#patches")
        tab.choose("#engine", "fixed")
        assert has_landed_on(tab, "#patches")
        assert tab.evaluate("location.hash") == "#patches?engine=fixed"
        assert state(tab) == ({"engine": "fixed"}, 30)

    @pytest.mark.parametrize("clipboard", ["async (text) => { window.copied = text }", "null"])
    def test_a_finding_is_copied_as_its_issue(self, tab, visit, grids, clipboard):
        visit(address="#f2-1")
        tab.evaluate(f"void (navigator.clipboard.writeText = {clipboard})")
        tab.click("#f2-1 .copy")
        copied = seen(tab, "window.copied ?? document.activeElement.value")
        assert copied == next(iter(render(grids, "issues", Path("out")).values())).decode()

    def test_a_link_to_a_folded_finding_opens_it(self, tab, visit):
        visit(address="#f1-2")
        assert has_landed_on(tab, "#f1-2")

    def test_the_text_finds_words_in_any_order_whatever_their_punctuation(self, tab, visit):
        visit(address="#questions")
        for text, found, missed in [
            ("Dm, (Gm)", "q22", "q1"),
            ("B♭-E♭-F", "q6", "q8"),
            ("minor: F♯m Bm C#", "q26", "q8"),
            ("sharps+spelling", "q13", "q8"),
            ("F", "q8", "q10"),
        ]:
            tab.evaluate(f"void (location.hash = '#questions?text={quote(text)}')")
            shown = seen(tab, each("article", "it.id"))
            assert found in shown and missed not in shown, text

    def test_songs_are_sorted_found_by_artist_and_opened(self, tab, visit):
        visit("songs")
        titles = each("summary > b", "it.textContent")
        tab.click(".columns button")
        assert seen(tab, titles) == ["apple", "Loop", "Moon", "Untagged", "Zebra"]
        tab.click(".columns button")
        assert seen(tab, titles)[0] == "Zebra"
        tab.type("/bjork")
        assert seen(tab, titles) == ["Moon"]
        visit("songs", "#questions?text=acdc")
        [number] = tab.evaluate(each("article", "it.id"))
        visit("songs", f"#{number}")
        assert tab.evaluate(each("[open] > summary > b", "it.textContent")) == ["Zebra"]

    def test_what_got_worse_can_be_filtered_for(self, tab, visit):
        visit("gated")
        tab.choose("[name=only]", "Worse than baseline")
        assert seen(tab, each("article", "it.id")) == ["q1"]

    def test_an_address_that_means_nothing_here_shows_everything(self, tab, visit):
        visit(address="#q999?engine=gone&mark=%E0&only=%22")
        assert state(tab) == ({}, 30)

    def test_a_grid_is_one_tab_stop_and_arrows_move_in_it(self, tab, visit):
        visit(address="#grids")
        tab.press("Tab")
        assert tab.evaluate(FOCUSED) == (
            "I IV V I in Cb major, a826864: expected key in the top list, not first; "
            "it says Ab minor"
        )
        for key, name in [
            ("ArrowLeft", "I IV V I in Cb major, a826864"),
            ("ArrowRight", "I IV V I in Gb major, a826864"),
            ("ArrowDown", "I IV V I in Gb major, 6baf32e"),
            ("End", "I IV V I in C# major, 6baf32e"),
            ("ArrowUp", "I IV V I in C# major, a826864"),
            ("Home", "I IV V I in Cb major, a826864"),
            ("Tab", "i iv V i in Ab minor, a826864"),
        ]:
            tab.press(key)
            assert tab.evaluate(FOCUSED).startswith(name)
        tab.press("Enter")
        assert has_landed_on(tab, "#q16")

    def test_arrows_pass_over_the_engines_that_are_hidden(self, tab, visit):
        visit(address="#grids?engine=fixed")
        tab.press("Tab")
        tab.press("ArrowDown")
        tab.press("ArrowRight")
        assert tab.evaluate(FOCUSED).startswith("I IV V I in Gb major, fixed")

    def test_the_theme_is_remembered(self, tab, visit):
        visit()
        first = tab.evaluate(BACKGROUND)
        tab.click("#theme")
        switched = seen(tab, BACKGROUND)
        tab.reload()
        assert seen(tab, BACKGROUND) == switched != first

    def test_the_index_leads_into_a_filtered_page_and_back(self, tab, visit, urls):
        visit("index")
        tab.open(tab.evaluate("document.querySelector('.bar [href^=q].misread').href"))
        assert state(tab) == ({"engine": "a826864", "mark": "r"}, 9)
        assert tab.evaluate("document.querySelector('#top a').href") == urls["index"]


@needs(CHROMIUM, "Chromium")
class TestLayout:
    @pytest.fixture(scope="class")
    def open_page(self, urls):
        errors = []
        with chromium() as browser:

            @cache
            def page_with(**options):
                page = browser.new_page(offline=True, **options)
                page.on("pageerror", lambda error: errors.append(error))
                return page

            def open_page(name="q", width=1440, height=900, **options):
                page = page_with(**options)
                page.goto("about:blank")
                page.set_viewport_size({"width": width, "height": height})
                page.goto(urls[name])
                return page

            yield open_page
        assert errors == []

    @pytest.mark.parametrize("name", ["q", "songs", "patchy", "model"])
    def test_every_count_is_a_link_to_that_many_rows(self, open_page, name):
        assert miscounted(open_page(name).evaluate(COUNTS)) == []

    def test_the_grids_begin_on_the_first_screen(self, open_page):
        page = open_page()
        assert [it.bounding_box()["y"] < 800 for it in page.locator(".grid").all()] == [True, True]

    def test_the_whole_menu_is_in_reach_on_a_phone(self, open_page):
        page = open_page(width=360, height=700)
        page.click("nav [href='#questions']")
        boxes = [it.bounding_box() for it in page.locator("nav > *").all()]
        assert all(it["x"] + it["width"] <= 360 and 0 <= it["y"] < 100 for it in boxes)
        assert page.locator("#questions h2").bounding_box()["y"] > max(it["y"] for it in boxes)

    def test_without_javascript_links_work_and_no_dead_control_is_shown(self, open_page):
        page = open_page(java_script_enabled=False)
        assert page.locator("select:visible, input:visible, button:visible").count() == 0
        page.click(".bar a")
        assert page.url.endswith("#questions")
        page.click('.grid a[href="#q13"]')
        assert page.locator("#q13 [data-engine='6baf32e'] .is-misread").inner_text() == "F#"

    def test_the_theme_follows_the_system(self, open_page):
        page = open_page()
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(BACKGROUND) == "rgb(20, 23, 28)"

    @pytest.mark.parametrize("name", ["q", "gated", "model", "sheet", "index", "songs"])
    def test_nothing_overflows_a_phone(self, open_page, name):
        page = open_page(name, width=360, height=700)
        page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def test_a_numeral_stands_between_its_chord_and_its_word(self, open_page):
        column = open_page("sheet").locator(".sheet span", has_text="window")
        column.scroll_into_view_if_needed()
        chord, numeral, word = (column.locator(it).first.bounding_box() for it in "biq")
        assert chord["x"] == numeral["x"] == word["x"]
        assert chord["y"] < numeral["y"] < word["y"]

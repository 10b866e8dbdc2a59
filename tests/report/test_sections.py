"""The table of sections, and the values in their blocks."""

import pytest

from keyid.display.styled import plain
from keyid.engines import ENGINES
from report.contents import CONTENTS, sections_of
from report.document import words
from report.renderers import brief, html, terminal
from tests.report.samples import gated_report, songs_report
from tests.support import Altered, report_of


def blocks_of(report, section):
    return {it.id: it.blocks for it in sections_of(report, "page")}[section]


def rows_of(table):
    return [list(map(words, row)) for row in table.rows]


def card_of(report, place=0):
    [chapter] = blocks_of(report, "questions")
    return chapter.blocks[0].cards[place]


def test_no_two_sections_of_one_report_share_an_id():
    places = [(entry.id, topic) for entry in CONTENTS for topic in entry.topics]
    assert len(places) == len(set(places))


def test_once_the_sections_are_computed_no_renderer_asks_an_engine(monkeypatch):
    report = report_of("@major {I II V I}", *ENGINES)
    for medium in ("page", "markdown", "terminal"):
        sections_of(report, medium)
    monkeypatch.setattr("keyid.engines.Engine.identify", lambda *_: pytest.fail("it was asked"))
    assert html.render_html(report) and brief.render_markdown(report)
    assert terminal.report_lines([report])


def test_the_terminal_costs_a_live_engine_no_further_call():
    report = report_of("C F G :: D", engine := Altered())
    terminal.report_lines([report])
    assert engine.calls == ["C F G"]


def test_a_diff_names_the_part_that_changed():
    report = report_of("B E F#7 :: B", "6baf32e", "6baf32e+relatives")
    [diff] = blocks_of(report, "diffs")[0].blocks
    assert words(diff.title).endswith("1 otherwise changed (relative keys in 1)")
    [[part, _, before, after]] = rows_of(diff.blocks[0])
    assert part == "Relative keys"
    assert "Ab minor for B major" in before and "G# minor for B major" in after
    [remark] = card_of(report).responses[1].remarks
    assert "Ab minor for B major" in words(remark.phrase)


def test_a_baselines_setbacks_come_first_and_are_the_last_to_be_cut():
    [table] = blocks_of(gated_report(), "baseline")[0].blocks[-1].blocks
    assert [row[0] for row in rows_of(table)] == ["Worse", "Key lost", "Mended"]
    assert table.urgent == 2


def test_contradicting_lists_keep_their_mark_and_are_told_everywhere():
    report = report_of("@minor {iiø7 V7 i}", "6baf32e", "fixed")
    place = [it.text for it in report.run.questions].index("C#m7b5 F#7 Bm")
    main, fixed = card_of(report, place).responses
    assert (main.mark, fixed.mark) == ("=", "=")
    assert [words(it.phrase) for it in main.remarks] == [
        report.run.results["6baf32e"][place].caveat
    ]
    [grid] = blocks_of(report, "grids")
    assert [row[place].has_caveat for row in grid.bands[0].rows.values()] == [True, False]
    assert "contradict each other" in brief.render_markdown(report)


def test_a_songbook_is_a_list_of_songs_with_one_verdict_each(tmp_path):
    report = songs_report(tmp_path)
    assert [it.id for it in sections_of(report, "page")] == ["tags", "notes", "questions"]
    [songs] = blocks_of(report, "questions")
    assert [(it.title, dict(it.facts)["Verdict"]) for it in songs.cards] == [
        ("Moon", "doubted"),
        ("Loop", "near tie"),
        ("apple", "agrees"),
        ("Zebra", "agrees"),
        ("Untagged", "untagged"),
    ]
    assert [it.remarks[0].tone for card in songs.cards[:2] for it in card.responses] == [
        "wrong",
        "tied",
    ]
    printed = "\n".join(map(plain, terminal.report_lines([report])))
    for text in (html.render_html(report), brief.render_markdown(report), printed):
        assert "keyid doubts 1 of 4 key tags" in text and "6baf32e" not in text


@pytest.mark.parametrize("engines", [ENGINES, ["6baf32e", "keyid"]])
def test_a_song_keeps_its_sheet_and_named_engines_are_compared(tmp_path, engines):
    report = songs_report(tmp_path, engines)
    assert ("marks" in [it.id for it in sections_of(report, "page")]) == (engines is not ENGINES)
    page = html.render_html(report)
    assert "<q>Verse</q>" in page and "<b>F </b><i>IV</i><q>window, </q>" in page


def test_songs_beyond_the_room_for_sheets_are_still_listed(tmp_path, monkeypatch):
    monkeypatch.setattr("report.sections.cards._MOST_ANSWERS", 2)
    _, songs = blocks_of(songs_report(tmp_path), "questions")
    assert [bool(it.responses[0].analysis) for it in songs.cards] == [
        True,
        True,
        False,
        False,
        False,
    ]

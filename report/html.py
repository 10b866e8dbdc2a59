"""The report as one HTML file that needs nothing else, and the index of several."""

import os
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import islice
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from keyid.bench.diagnosis.relay import routes
from keyid.bench.marks import FAILING, MEANINGS
from keyid.bench.measures.diffs import SETBACKS
from keyid.display import circle, explained
from keyid.display.styled import one_line, printable
from report import checks, excerpts, fifths, sections
from report.cards import cards, styles_in
from report.counts import Count, Subset
from report.document import Table, counted, words
from report.model import Report
from report.notes import about_engines, notes_on_the_run
from report.only_filter import OnlyFilter
from report.selection import select
from report.short_rows import short_rows
from report.summary import gate_word
from report.verdict import reason, verdict

# The text filter reaches any other group.
_MOST_GROUPS = 3_000
_CLASSES = {
    "=": "right",
    "~": "tied",
    "x": "wrong",
    "r": "misread",
    "·": "open",
    "!": "failed",
    "-": "unasked",
}


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@lru_cache(maxsize=4096)
def _once(macro: Callable[[Hashable], str], value: Hashable) -> str:
    """A songbook shows the same few chords and numerals a hundred thousand times."""
    return macro(value)


def _finding_id(report: Report, engine: str, number: int) -> str:
    return f"f{report.engines.index(engine) + 1}-{number}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("report"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Folding constants costs more, as the templates are compiled, than it ever saves.
        optimized=False,
    )
    environment.filters |= {"one_line": one_line, "number": "{:,}".format, "counted": counted}
    environment.filters["words"] = words
    environment.filters["in_url"] = lambda name: quote(os.fsencode(name))
    environment.tests["table"] = lambda block: isinstance(block, Table)
    environment.tests["count"] = lambda part: isinstance(part, Count)
    environment.globals |= {
        "CLASSES": _CLASSES,
        "FAILING": FAILING,
        "MEANINGS": MEANINGS,
        "SETBACKS": SETBACKS,
        "Count": Count,
        "Subset": Subset,
        "checks": checks,
        "circle": circle,
        "excerpts": excerpts,
        "explained": explained,
        "fifths": fifths,
        "finding_id": _finding_id,
        "once": _once,
        "gate_word": gate_word,
        "reason": reason,
        "sections": sections,
        "styles_in": styles_in,
    }
    return environment


def _only_filter(report: Report, on_the_page: Sequence[int]) -> OnlyFilter:
    """With the options that no count leads to. The page adds the rest as it is rendered."""
    only = OnlyFilter(on_the_page)
    for engine in report.engines:
        diffs = [diff for diff in report.all_diffs if diff.after == engine]
        if worse := [place for diff in diffs for place in diff.places(*SETBACKS)]:
            only.offer(Subset("Got worse, or lost its key", worse, engine, "Changes"))
        for route, marks in islice(routes(report.run, engine).items(), sections.MOST_ROWS):
            only.offer(Subset(f"Route {route}" if route else "No route", marks, engine, "Routes"))
    return only


def render_html(report: Report) -> str:
    run, study = report.run, report.patch_study
    diagnoses = list(map(report.diagnosis, report.engines))
    selection = select(report)
    short = short_rows(report, selection.rest)
    on_the_page = [*selection.places, *short]
    groups = dict.fromkeys(run.questions[place].group for place in on_the_page)
    page = _environment().get_template("page.html.j2")
    return page.render(
        report=report,
        run=run,
        unit=run.file.unit,
        marks=sections.marks_in(*report.totals.values()),
        about_engines=about_engines(run),
        notes=notes_on_the_run(report),
        models=list(sections.model_sections(run)),
        findings={engine: report.writeups(engine) for engine in report.engines},
        grids=selection.grids,
        # A hunt steers by what it has found, so its share of right answers measures nothing.
        accuracy=not report.is_hunt and sections.accuracy_section(run, report.accuracies),
        patches=study and checks.patches_section(run, study),
        audits=checks.audits_section(diagnoses),
        audit_details=checks.audit_details(diagnoses),
        others=sections.questions_table(run, selection.others, report.outside_grids),
        cards=cards(report, selection.places),
        shown=set(selection.places),
        doubted={doubt.place for doubt in report.doubts},
        short_rows=list(short.values()),
        groups=[group for group in groups if group][:_MOST_GROUPS],
        only=_only_filter(report, on_the_page),
    )


def render_index(reports: Sequence[Report], has_pages: bool) -> str:
    """Without pages it has no findings, since the search for them may cost an engine's calls."""
    page = _environment().get_template("index.html.j2")
    return page.render(
        reports=reports,
        has_pages=has_pages,
        verdict=verdict(reports),
        marks=sections.marks_in(*(it for report in reports for it in report.totals.values())),
    )

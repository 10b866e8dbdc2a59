"""Which files a run writes, and which earlier ones it makes outdated."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from keyid.bench.hunt import HUNT
from keyid.bench.question import QuestionFile, check_stems
from keyid.bench.runner import Progress
from keyid.bench.saved import SavedRun, dump, failed_name, would_lose_answers
from report import keeping
from report.keeping import Draft, Written
from report.model import Report
from report.renderers.brief import render_markdown
from report.renderers.failures import render_failures
from report.renderers.html import render_html, render_index
from report.renderers.issues import render_issues
from report.renderers.junit import render_junit
from report.renderers.summary import render_summary


class _Format(NamedTuple):
    """`render` gives a file's text, or the files of a folder by name."""

    ending: str
    render: Callable[[Report], str | dict[str, str]]


FORMATS = {
    "html": _Format(".html", render_html),
    "md": _Format(".md", render_markdown),
    "json": _Format(".json", lambda report: dump(report.run, report.command)),
    "issues": _Format("-issues", render_issues),
    "failures": _Format("-failures.txt", render_failures),
    "junit": _Format(".xml", render_junit),
}
USUAL_FORMATS = ("html", "md", "json")
_INDEX, _SUMMARY = "index.html", "summary.md"
_OVERVIEW_TITLE = re.compile(rb"keyid report on \d+ suite")
_PASSED = re.compile(rb"Gate passed")


def render(report: Report, kind: str, path: Path) -> dict[Path, bytes]:
    """The files of one format."""
    rendered = FORMATS[kind].render(report)
    if isinstance(rendered, str):
        return {path: keeping.sealed(rendered, path.suffix)}
    return {path / name: keeping.sealed(text, ".md") for name, text in rendered.items()}


def _is_ours_with(words: re.Pattern[bytes], path: Path) -> bool:
    return keeping.is_ours(path) and bool(words.search(path.read_bytes()))


@dataclass(frozen=True)
class Output:
    """A folder of reports. Call `check` before asking, then `render`, then `write`.

    `inputs` are never replaced. One of the `baselines` is replaced only by a run that renews it.
    """

    folder: Path
    kinds: Sequence[str] = USUAL_FORMATS
    inputs: Sequence[Path] = ()
    baselines: Sequence[SavedRun] = ()
    has_overviews: bool = False

    def check(self, files: Sequence[QuestionFile]) -> None:
        check_stems(files)
        paths = [self.folder / _INDEX, self.folder / _SUMMARY] if self.has_overviews else []
        for file in files:
            for kind in self._kinds_for(is_hunt=file is HUNT):
                path = self._path(file, kind)
                # The issues have no names yet, so only their folder can be checked.
                paths.append(path / "an issue" if kind == "issues" else path)
        for path in paths:
            keeping.check(path, self.inputs)

    def render(self, reports: Sequence[Report], step: Progress = lambda steps: None) -> list[Draft]:
        """All that is to be written or deleted. Nothing on disk changes yet."""
        passed = all(report.passed for report in reports)
        drafts: list[Draft] = []
        for report in reports:
            drafts += self._drafts(report, passed)
            step(1)
        # A suite that is named like an overview keeps its own report.
        taken = {draft.path for draft in drafts}
        return drafts + [draft for draft in self._overviews(reports) if draft.path not in taken]

    def write(self, drafts: Sequence[Draft]) -> Written:
        """A baseline gives way only to a run with all its engines, or one would go unguarded."""
        spared, reasons = list(self.inputs), []
        for path, baseline in self.baselines:
            runs = (it.run for it in drafts if it.data and keeping.is_among(it.path, [path]))
            if not (successor := next(runs, None)):
                spared.append(path)
            elif left_out := [name for name in baseline.engines if name not in successor.engines]:
                spared.append(path)
                reasons.append(f"The baseline {path} also guards {', '.join(left_out)}.")
        paths, notes = keeping.write(self.folder, drafts, spared)
        return Written(paths, reasons + notes)

    def _kinds_for(self, is_hunt: bool) -> list[str]:
        """A hunt's questions are in no file yet, so its failures are always written as one."""
        return list(dict.fromkeys([*self.kinds, "failures"] if is_hunt else self.kinds))

    def _path(self, file: QuestionFile, kind: str) -> Path:
        return self.folder / f"{file.stem}{FORMATS[kind].ending}"

    def _drafts(self, report: Report, passed: bool) -> Iterator[Draft]:
        """`passed` is the verdict on all the reports together."""
        run, kinds = report.run, self._kinds_for(report.is_hunt)
        for kind in kinds:
            path = self._path(run.file, kind)
            if kind == "json" and not passed and self._outranks(path, report):
                path = failed_name(path)
            files = render(report, kind, path)
            yield from (Draft(name, data, run) for name, data in files.items())
            if kind == "issues":
                issues = sorted(path.glob("[0-9][0-9]*-*.md"))
                yield from (Draft(name, None) for name in issues if name not in files)
        if passed and "json" in kinds:
            yield Draft(failed_name(self._path(run.file, "json")), None, run)
        elif passed and report.gates:
            yield Draft(failed_name(self._path(run.file, "json")), None)
        elif not report.passed:
            pages = (self._path(run.file, kind) for kind in ("html", "md") if kind not in kinds)
            yield from (Draft(page, None) for page in pages if _is_ours_with(_PASSED, page))

    def _outranks(self, path: Path, report: Report) -> bool:
        """Whether the run saved there keeps its place against one that failed."""
        if keeping.is_among(path, (saved.path for saved in self.baselines)):
            return True
        run = report.run
        return bool(run.broken_engines) and keeping.is_ours(path) and would_lose_answers(path, run)

    def _overviews(self, reports: Sequence[Report]) -> Iterator[Draft]:
        """Those of an earlier run are renewed too, or they would go on giving its verdict."""
        index, summary = self.folder / _INDEX, self.folder / _SUMMARY
        if self.has_overviews or _is_ours_with(_OVERVIEW_TITLE, index):
            text = render_index(reports, has_pages="html" in self.kinds)
            yield Draft(index, keeping.sealed(text, index.suffix))
        if self.has_overviews or _is_ours_with(_OVERVIEW_TITLE, summary):
            yield Draft(summary, keeping.sealed(render_summary(reports), summary.suffix))

"""The `keyid-report` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from keyid import console
from keyid.bench.baselines import assign_baselines, compare
from keyid.bench.files import SUITES, load, relative_name
from keyid.bench.hunt import HUNT, hunt
from keyid.bench.parsers.suite import CHORDS, chord_suite
from keyid.bench.question import QuestionFile
from keyid.bench.replay import Replay
from keyid.bench.runner import Runner
from keyid.bench.saved import SavedRun
from keyid.display.styled import Piece, show
from keyid.engines import ENGINES
from keyid.errors import KeyidError
from keyid.lineup import open_engines
from report.asking import ask_all, is_slow, keeping_answers, progress_bar, runners_for
from report.document import counted
from report.keeping import Written
from report.model import Report
from report.options import parse_options
from report.output import Output
from report.renderers import terminal

_MOST_PATHS_SHOWN = 6


def _load(name: str, runners: Sequence[Runner]) -> list[QuestionFile]:
    """A file named `all` wins over the shipped suites, as one named for a suite does."""
    parsers = [runner for runner in runners if runner.traits.takes == "symbol"]
    for_parsers = [chord_suite()] if parsers else []
    if name == CHORDS and parsers:
        return for_parsers
    if name == "all" and not os.path.isfile(name):  # noqa: PTH113 (never raises)
        return for_parsers if parsers == runners else [*map(load, SUITES), *for_parsers]
    return [load(name)]


def _load_all(options: Namespace, runners: Sequence[Runner]) -> list[QuestionFile]:
    """The files, and then the hunt. Every file's faults are told at once."""
    files: list[QuestionFile] = []
    faults = []
    for name in dict.fromkeys(options.files):
        try:
            files += [file for file in _load(name, runners) if file not in files]
        except KeyidError as error:
            faults.append(str(error))
    if faults:
        raise KeyidError("\n".join(faults))
    if options.by_pitch:
        files = [file.by_pitch() for file in files]
    return [*files, HUNT] if options.hunt else files


def _check_usage(
    files: Sequence[QuestionFile], runners: Sequence[Runner], options: Namespace
) -> None:
    has_marks = any(question.is_marked for file in files for question in file.questions)
    if options.fail_under is not None and not has_marks and not options.hunt:
        raise KeyidError("--fail-under needs questions that expect a key or chords")
    if options.hunt and (rivals := [it for it in files[:-1] if it.stem.casefold() == HUNT.stem]):
        raise KeyidError(f"{rivals[0].name} and --hunt would write the same reports")
    used = {runner for file in files for runner in runners_for(file, runners)}
    idle = [runner for runner in runners if runner not in used] if options.engines else []
    if idle and idle[0].traits.takes == "symbol":
        raise KeyidError(f"{idle[0].name} is a chord parser; its suite is `{CHORDS}`")
    if idle:
        raise KeyidError(
            f'`{CHORDS}` is for keyid, and for parsers, whose engine file has takes = "symbol"; '
            f"{idle[0].name} is neither"
        )
    for file in files:
        if not runners_for(file, runners):
            raise KeyidError(f"{file.name}: none of these engines can answer it")


def _arguments(baselines: Sequence[SavedRun], is_hunt: bool, options: Namespace) -> Iterator[str]:
    """The options that regenerate one report."""
    if is_hunt:
        yield from ("--hunt", str(options.hunt), "--seed", str(options.seed or 0))
    elif options.repeat > 1:
        yield from ("--repeat", str(options.repeat))
    if options.by_pitch:
        yield "--by-pitch"
    for baseline in baselines:
        yield from ("--baseline", relative_name(baseline.path))
    if options.fail_under is not None:
        yield from ("--fail-under", f"{options.fail_under:g}")


def _hunt(runners: Sequence[Runner], options: Namespace) -> Report:
    for runner in runners:
        if runner.makes_calls:
            calls = counted(options.hunt, "call")
            console.warn(f"{runner.name} will get up to {calls} in the hunt.")
    with progress_bar("Hunting", options.hunt * len(runners), True) as step:
        run, diagnoses = hunt(runners, options.hunt, options.seed or 0, options.by_pitch, step)
    return Report(run, runners, known=diagnoses)


def _reports(
    files: Sequence[QuestionFile],
    runners: Sequence[Runner],
    baselines: Sequence[Sequence[SavedRun]],
    options: Namespace,
) -> list[Report]:
    """Asks the engines, and compares each run with its baselines."""
    runs = ask_all([file for file in files if file is not HUNT], runners)
    reports = [Report(run, runners_for(run.file, runners)) for run in runs]
    if options.hunt:
        reports.append(_hunt(runners_for(HUNT, runners), options))
    for report, saved in zip(reports, baselines, strict=True):
        if options.baselines:
            report.comparisons = [
                compare(report.run, run, relative_name(path) if saved[1:] else "baseline", runners)
                for path, run in saved
            ]
        report.floor = options.fail_under
        report.arguments = list(_arguments(saved, report.is_hunt, options))
        report.has_index = len(reports) > 1
        report.together = reports
    return reports


def _write(output: Output, reports: Sequence[Report], runners: Sequence[Runner]) -> Written:
    is_long = is_slow([report.run.file for report in reports], runners)
    with progress_bar("Finding causes and writing", len(reports), is_long) as step:
        return output.write(output.render(reports, step))


def _written_lines(written: Written, folder: Path) -> list[str]:
    paths = written.paths
    if len(paths) <= _MOST_PATHS_SHOWN:
        return [*(f"Wrote {path}" for path in paths), *written.notes]
    more = counted(len(paths) - 1, "more file")
    return [f"Wrote {paths[0]} and {more} in {folder}", *written.notes]


def _run(runners: Sequence[Runner], options: Namespace) -> int:
    files = _load_all(options, runners)
    _check_usage(files, runners, options)
    baselines = assign_baselines(options.baselines, files, [runner.name for runner in runners])
    replayed = [path for it in runners if isinstance(it.engine, Replay) for path in it.engine.paths]
    output = Output(
        options.output,
        options.format,
        inputs=[*map(Path, options.files), *replayed],
        baselines=[saved for of_a_file in baselines for saved in of_a_file],
        has_overviews=len(files) > 1,
    )
    output.check(files)
    is_gated = bool(options.baselines) or options.fail_under is not None
    with keeping_answers(runners, options.output, options.resume, is_gated):
        reports = _reports(files, runners, baselines, options)
        if is_gated and not any(report.gates for report in reports):
            raise KeyidError("no gate can pass, since the engine skips every question")
        written = _write(output, reports, runners)
    lines = [*terminal.report_lines(reports), [], *terminal.cost_lines(runners)]
    lines += [[Piece(line)] for line in _written_lines(written, options.output)]
    show([*lines, *terminal.verdict_lines(reports)], sys.stdout)
    return 0 if all(report.passed for report in reports) else 1


def _command(argv: Sequence[str] | None) -> int:
    options = parse_options(argv)
    specs = options.engines or list(ENGINES)
    with open_engines(specs, timeout=options.timeout, on_trouble=console.warn) as engines:
        return _run([Runner(engine, options.repeat) for engine in engines], options)


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _command(argv))

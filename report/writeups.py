"""A finding in words, as blocks that the issue files, the reports and the TUI all lay out."""

import json
import re
import shlex
import textwrap
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from keyid.bench.diagnosis.audits import Audit
from keyid.bench.diagnosis.blame import ends_with_cadence
from keyid.bench.diagnosis.causes import GAP
from keyid.bench.diagnosis.failures import Failure, Feature, first_key
from keyid.bench.diagnosis.findings import TEXT, Diagnosis, Finding, gather, wrong_places
from keyid.bench.parsers.failures import on_c
from keyid.bench.question import Question
from keyid.bench.run import Run
from keyid.display.styled import one_line
from keyid.engines import Traits
from keyid.engines.ga import PATCHES
from keyid.engines.ga.sources import issue_link, source_links
from keyid.engines.live.placeholders import chords_in
from keyid.reading import parse_symbol
from keyid.reading.symbols import parse_symbols
from keyid.theory.roles import analyse
from report.counts import PageLink, Subset, count
from report.document import (
    Block,
    Bullets,
    Chapter,
    Paragraph,
    Part,
    Phrase,
    Table,
    Verbatim,
    code,
    joined,
    linked,
    sentence,
    words,
)
from report.sections.audits import audit_checks, audit_failures

LONGEST_TITLE = 120

_LONGEST_HEADLINE = 80
_LONGEST_VALUE = 20
_LONGEST_SLUG = 60
_LONGEST_COMMAND = 6000
_MOST_NUMERALS = 12
_MOST_OPEN_ROWS = 10
_MOST_ROWS = 80
# GA shows these to the model, and not in its list of keys.
_SEEN_IN_THE_PROMPT = {"groups", "relatives"}

# For each kind of feature, the words before its one value, and those for several values.
_TRIGGERS = {
    "suffix": ("with the suffix ", "with some suffixes"),
    "bass": ("", "with a slash bass"),
    "double": ("", "with a double sharp or flat"),
    "key": ("in ", "in some keys"),
    "repeat": ("", "with a repeated chord"),
    "length": ("", "in a long question"),
    "wording": ("with ", "with some wordings"),
    "punctuation": ("with ", "with some punctuation"),
    "spacing": ("with ", "with some spacing"),
    "notation": ("", "in some notations"),
}
_NOTATIONS = {
    "solfege": "in solfège",
    "german": "with German note names",
    "lowercase": "in lower case",
    "words": "with chords in words",
    "harte": "in Harte's notation",
    "signs": "with ♯ or ♭",
}


class Suite(NamedTuple):
    """One file's run, with what was found of one engine in it."""

    run: Run
    diagnosis: Diagnosis


class Subject(NamedTuple):
    """The engine that a finding is about. `spec` is what follows `-e`, if that may be shown."""

    name: str
    traits: Traits
    spec: str | None

    @property
    def phrase(self) -> Phrase:
        if version := self.traits.ga:
            phrase: list[Part] = ["GuitarAlchemist at ", code(version.commit)]
            if version.patches:
                phrase += [" with ", *joined([[code(it)] for it in version.patches])]
            return phrase
        if self.traits.version:
            return [code(self.name), " version ", code(self.traits.version)]
        return [code(self.name)]


class Writeup(NamedTuple):
    """A finding's `title`, the `tags` beside it and the `blocks` under it.

    `subset` is the answers in this suite that the finding affects. Of the suites that show the
    finding, the one with the stem `home` writes its issue file.
    """

    finding: Finding
    engine: Subject
    title: Phrase
    tags: list[Phrase]
    blocks: list[Block]
    subset: Subset
    home: str = ""

    @property
    def slug(self) -> str:
        plain = re.findall("[a-z0-9]+", self.subset.name.lower().replace("'", ""))
        return textwrap.shorten(" ".join(plain), _LONGEST_SLUG, placeholder="").replace(" ", "-")


def write_up(
    run: Run, diagnosis: Diagnosis, spec: str | None = None, together: Sequence[Suite] = ()
) -> list[Writeup]:
    """The findings that show in one suite, gathered across all the suites that ran `together`."""
    name, stem = diagnosis.engine, run.file.stem
    traits = run.engines[name]
    engine = Subject(name, traits, spec if traits.is_live else spec or name)
    suites = together or [Suite(run, diagnosis)]
    findings = gather(
        failure._replace(suite=suite.run.file.stem)
        for suite in suites
        for failure in suite.diagnosis.failures
    )
    writeups = []
    for finding in findings:
        if any(failure.suite == stem for failure in finding.failures):
            writeup = describe(finding, engine, stem)
            blocks = list(writeup.blocks)
            if reach := _reach(finding, suites, stem):
                blocks.append(Chapter(["Where it shows"], [Bullets(reach)]))
            writeups.append(writeup._replace(blocks=blocks, home=_home(finding, suites)))
    return writeups


def describe(finding: Finding, engine: Subject, stem: str = "") -> Writeup:
    """The writeup of one finding, without the chapter on where it shows."""
    cause = finding.cause
    subset = Subset(words(_headline(finding)), finding.places(stem), engine.name, "Causes")
    tags: list[Phrase] = []
    if subset.places:
        noun = "refusal" if cause == GAP else "answer" if cause.is_convention else "wrong answer"
        tags.append([count(subset, "{} " + noun + "{s}")])
    elif any(failure.audit for failure in finding.failures):
        tags.append(["Found by an audit"])
    if cause.is_convention:
        tags.append(["A matter of convention"])
    tags += [["Patch ", code(patch)] for patch in cause.patches]
    blocks: list[Block] = [Paragraph([cause.explanation])] if cause.explanation else []
    if engine.traits.ga and finding.example.cause.is_symptom:  # Or a patch would be the cause.
        blocks.append(Paragraph(["The answer is wrong even with all of keyid's patches."]))
    blocks.append(Chapter(["To reproduce"], list(_reproduction(finding, engine))))
    if cause == GAP:
        blocks.append(Chapter(["What is refused, by notation"], [_gaps(finding)]))
    else:
        blocks.append(Chapter(["What was seen"], list(_failure_tables(finding, engine.traits))))
    if cause.remedy and engine.traits.ga:
        blocks.append(Chapter(["What to change"], list(_remedy(finding, engine.traits))))
    return Writeup(finding, engine, _title(finding), tags, blocks, subset)


def _home(finding: Finding, suites: Sequence[Suite]) -> str:
    """The first suite in which the finding has a wrong answer, or else fails an audit."""
    stems = [suite.run.file.stem for suite in suites]
    showing = {failure.suite for failure in finding.failures}
    return min((it for it in stems if it in showing), key=lambda it: not finding.places(it))


def _visible(text: str) -> str:
    """As a JSON string where a code span would hide a tab, a line break or a space."""
    if text.isprintable() and text == " ".join(text.split()):
        return text
    return _as_json(text)


def _as_json(value: str | list[str]) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _trigger(feature: Feature) -> Phrase:
    before_one, several = _TRIGGERS[feature.kind]
    if feature.kind == "notation":
        return [_NOTATIONS.get(feature.value, several)]
    if before_one and 0 < len(feature.value) <= _LONGEST_VALUE:
        return [before_one, code(_visible(feature.value))]
    return [several]


def _headline(finding: Finding) -> Phrase:
    """The fault, and as much of its trigger as leaves room for an example."""
    headline: list[Part] = [finding.cause.title]
    for feature in finding.trigger:
        longer = [*headline, " and " if headline[1:] else " ", *_trigger(feature)]
        if len(words(longer)) <= _LONGEST_HEADLINE:
            headline = longer
    return headline


def _length(phrase: Phrase) -> int:
    """In Markdown, where a code span takes two more characters."""
    return len(words(phrase)) + 2 * sum(not isinstance(part, str) for part in phrase)


def _title(finding: Finding) -> Phrase:
    subject, verb, what = finding.example.gist
    subject, what = _visible(subject), what and _visible(what)
    headline = _headline(finding)
    room = LONGEST_TITLE - _length([*headline, f": `` {verb} ``"])
    subject = one_line(subject, max(room // 2, room - len(what)))
    title = [*headline, ": ", code(subject), f" {verb}"]
    if what:
        title += [" ", code(one_line(what, room - len(subject)))]
    # Where the text around the chords is at fault, the example is nothing without it.
    text = _visible(finding.example.question.text)
    in_context = [*title, " in ", code(text)]
    is_wanted = text not in (subject, what) and any(it.kind in TEXT for it in finding.trigger)
    return in_context if is_wanted and _length(in_context) <= LONGEST_TITLE else title


def _quoted(text: str) -> str:
    """For a shell. What cannot be shown is escaped, as bash and zsh understand it."""
    if text.replace("\n", "").isprintable():
        return shlex.quote(text)
    escaped = text.encode(errors="replace").decode("latin-1").encode("unicode_escape").decode()
    return "$'{}'".format(escaped.replace("'", r"\'"))


def _engine_input(question: Question, traits: Traits) -> str | list[str]:
    """What the engine is given for a question: its text, or a list of its chords."""
    if traits.takes != "chords":
        return question.text
    return [str(parse_symbol(it) or it) for it in question.chords or chords_in(question.text)]


def _call(question: Question, finding: Finding, engine: Subject) -> Block:
    """The library's own call if its file gives one, or else keyid's command, or the bare text."""
    traits, text = engine.traits, question.text
    if len(text) > _LONGEST_COMMAND:
        return Paragraph(["The question is too long to quote. It begins ", code(text), "."])
    given = _engine_input(question, traits)
    if traits.reproduce:
        return Verbatim(traits.reproduce.strip().replace("{input}", _as_json(given)))
    if not engine.spec:
        return Verbatim(text if given == _visible(text) else _as_json(given))
    command = ["keyid", "-e", engine.spec]
    if _SEEN_IN_THE_PROMPT.intersection(finding.cause.patches):
        command += ["--show", "prompt"]
    if text.startswith("-"):
        command.append("--")
    return Verbatim(f"{shlex.join(command)} {_quoted(text)}", "sh")


def _why(failure: Failure) -> Phrase:
    """The reason for what is expected."""
    question = failure.question
    chords = tuple(parse_symbols(question.chords or ()))
    if failure.why:
        return [failure.why]
    if question.symbol:
        return ["A note in brackets may be absent."] if "(" in failure.expected else []
    if not question.keys or question.expected_keys not in failure.expected:
        return []
    if not chords or len(chords) > _MOST_NUMERALS or not question.keys[0].mode:
        return ["That is the song's key tag."] if question.title else []
    numerals = " ".join(analyse(chords, first_key(question)).numerals)
    return ["In ", code(str(question.keys[0])), " the chords are ", code(numerals), "."]


def _reproduction(finding: Finding, engine: Subject) -> Iterator[Block]:
    example = finding.example
    yield Paragraph(["Ask ", *engine.phrase, ":"])
    yield _call(example.question, finding, engine)
    expected: Phrase = ["Expected: ", code(example.expected), ". ", *_why(example)]
    yield Bullets([expected, ["Got: ", code(example.got), "."]])
    if contrast := example.contrast:
        got: Phrase = [" ", code(contrast.got)] if contrast.got else []
        yield Paragraph([f"{sentence(contrast.change)}, it {contrast.outcome}", *got, ":"])
        yield _call(contrast.question, finding, engine)


def _distinct(finding: Finding) -> list[Failure]:
    """One failure for each wrong reading, among those that are as clear as the example."""
    example = finding.example
    needs_cadence = example.cause.family == "key" and ends_with_cadence(example.question)
    by_trigger: dict[Hashable, dict[Hashable, Failure]] = {}
    for failure in finding.failures:
        # A failure with more causes would outlive the fix.
        if not failure.is_shown or failure.other_cause_count > example.other_cause_count:
            continue
        if needs_cadence and not ends_with_cadence(failure.question):
            continue
        readings = by_trigger.setdefault(failure.trigger if failure.cause.is_symptom else None, {})
        readings.setdefault(_duplicate_key(failure), failure)
    # The triggers take turns, so that a rare one is not folded away under a common one.
    turns = zip_longest(*(readings.values() for readings in by_trigger.values()))
    rows: dict[tuple[str, str], Failure] = {}
    for failure in filter(None, chain.from_iterable(turns)):
        rows.setdefault((failure.question.text, failure.got), failure)
    return list(rows.values())


def _duplicate_key(failure: Failure) -> Hashable:
    """What the failures that would repeat each other in a table have in common."""
    if failure.result and failure.result.mark != "r":
        return failure.got
    if not failure.result and failure.audit and failure.place is not None:
        return failure.audit
    return failure.gist.subject, failure.gist.object.replace(failure.question.text, "")


def _input(question: Question, traits: Traits) -> str:
    given = _engine_input(question, traits)
    return question.title or _visible(given if isinstance(given, str) else " ".join(given))


def _failure_tables(finding: Finding, traits: Traits) -> Iterator[Block]:
    """The table of input, expected and got, with its later rows folded away."""
    failures = _distinct(finding)
    headings = [["Input"], ["Expected"], ["Got"]]
    rows: list[list[Phrase]] = [
        [[code(_input(it.question, traits))], [code(it.expected)], [code(it.got)]]
        for it in failures[:_MOST_ROWS]
    ]
    yield Table(headings, rows[:_MOST_OPEN_ROWS], wide=True)
    if later := rows[_MOST_OPEN_ROWS:]:
        title = f"{len(later):,} more"
        if failures[_MOST_ROWS:]:
            title += f", out of {len(failures) - _MOST_OPEN_ROWS:,}"
        yield Chapter([title], [Table(headings, later, wide=True)], folded=True)


def _gaps(finding: Finding) -> Table:
    """The refused symbols by notation. One that is refused on C stands for all its roots."""
    refused = {failure.question.text: failure.question.symbol for failure in finding.failures}
    by_notation: dict[str, list[str]] = {}
    for text, expected in refused.items():
        assert expected
        if text == (plain := on_c(text, expected)) or plain not in refused:
            by_notation.setdefault(" and ".join(expected.notation) or "plain", []).append(text)
    rows: list[list[Phrase]] = [
        [[notation], joined([[code(it)] for it in symbols], " ", " ")]
        for notation, symbols in sorted(by_notation.items(), key=lambda it: it[0] != "plain")
    ]
    return Table([["Notation"], ["Symbols"]], rows, wide=True)


def _remedy(finding: Finding, traits: Traits) -> Iterator[Block]:
    assert traits.ga
    commit, patches = traits.ga.commit, finding.cause.patches
    remedy: list[Part] = [finding.cause.remedy]
    sources = [[linked(*it)] for it in source_links(commit, patches[0] if patches else "")]
    links: list[Part] = ["The code is in ", *joined(sources), "."]
    if patches:
        mended = code("+".join([commit, *traits.ga.patches, *patches]))
        remedy.append(f" In keyid this is the {'pair of patches' if patches[1:] else 'patch'} ")
        remedy += [*joined([[code(it)] for it in patches]), ", so ", mended, " shows the result."]
        upstream = linked(*issue_link(PATCHES[patches[0]].upstream_issue))
        links += [" Upstream, it is part of ", upstream, "."]
    yield from (Paragraph(remedy), Paragraph(links))


def _reach(finding: Finding, suites: Sequence[Suite], stem: str) -> list[Phrase]:
    """A line for each suite and audit that shows the finding. Only `stem`'s counts are links."""
    lines: dict[str, Phrase] = {}
    for suite in sorted(suites, key=lambda it: it.run.file.stem != stem):
        own = {suite.run.file.stem: _share(finding, suite)}
        own |= {it.problem: _audited(finding, it, suite) for it in suite.diagnosis.audits or ()}
        for name, phrase in own.items():
            if phrase:
                lines.setdefault(name, phrase if suite.run.file.stem == stem else _unlinked(phrase))
    return list(lines.values())


def _unlinked(phrase: Phrase) -> Phrase:
    """The phrase with each `PageLink` as plain text."""
    return [str(part) if isinstance(part, PageLink) else part for part in phrase]


def _share(finding: Finding, suite: Suite) -> Phrase:
    """How many of a suite's wrong answers the finding affects; empty if none."""
    run, diagnosis = suite
    stem, engine = run.file.stem, diagnosis.engine
    if not (places := finding.places(stem)):
        return []
    own = count(Subset(words(_headline(finding)), places, engine, "Causes"))
    if run.file.is_for_parsers:
        counted = f" of {len(run.questions):,} symbols, counting every root and bass."
        return ["In ", code(stem), ": ", own, counted]
    whole = Subset("Wrong", wrong_places(run.results[engine]), engine)
    wording = "{} wrong answer{s}"
    if diagnosis.is_sample:
        whole = Subset("Searched for causes", diagnosis.searched, engine)
        wording = f"a sample of {{}} of its {diagnosis.wrong:,} wrong answers"
    phrase: list[Part] = ["In ", code(stem), ": ", own, " of ", count(whole, wording), "."]
    shared = {it.place for it in finding.failures if it.suite == stem and it.other_cause_count}
    if also := [it for it in places if it in shared]:
        subset = Subset(f"{words(_headline(finding))}, and another cause", also, engine)
        phrase += [" Another cause has a part in ", count(subset), " of them."]
    return phrase


def _audited(finding: Finding, audit: Audit, suite: Suite) -> Phrase:
    """How often one audit showed the finding; empty if it did not."""
    stem, engine = suite.run.file.stem, suite.diagnosis.engine
    is_on_answers = audit.units == "answers"
    failures = [it for it in finding.failures if is_on_answers or not it.other_cause_count]
    own = sum((it.suite, it.audit) == (stem, audit.problem) for it in failures)
    if not own:
        return []
    # A check on whole answers keeps only a sample of its failures, which all have one cause.
    is_all = own == audit.failed or is_on_answers
    number = audit_failures(engine, audit) if is_all else f"{own:,}"
    where: Phrase = [" in ", code(stem)] if audit.checked_at else []
    checked = audit_checks(engine, audit)
    return [f"In an audit, {audit.problem} in ", number, " of ", checked, *where, "."]

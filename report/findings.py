"""A finding in words, for the Markdown, the issue files, the HTML and the TUI alike."""

import re
import shlex
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.example import Example, Gist
from keyid.bench.diagnosis.findings import Diagnosis, Finding, wrong_places
from keyid.bench.diagnosis.root_causes import RootCause
from keyid.bench.run import Run
from keyid.display.styled import one_line
from keyid.engines import Traits
from keyid.engines.ga import PATCHES
from keyid.engines.ga.sources import issue_link, source_links
from keyid.reading import parse_symbol
from keyid.theory import Key
from keyid.theory.roles import analyse
from report.checks import audit_checks, audit_failures
from report.counts import Subset, count
from report.document import (
    Block,
    Bullets,
    Paragraph,
    Part,
    Phrase,
    Verbatim,
    code,
    joined,
    linked,
    sentence,
)
from report.sections import question_at

_LONGEST_IN_A_TITLE = 60
_LONGEST_SLUG = 60
_LONGEST_COMMAND = 1200
_MOST_NUMERALS = 12
_MOST_EXAMPLES = 6
# GA shows these to the model, and not in its list of keys.
_SEEN_IN_THE_PROMPT = {"groups", "relatives"}


class Writeup(NamedTuple):
    """`command` is None where the question is too long for one. `reach` says how many answers the
    fault has a part in, and `affected` lists them."""

    finding: Finding
    subset: Subset
    title: Phrase
    engine: Phrase
    command: str | None
    why: Phrase
    reach: Phrase
    affected: list[Phrase]
    evidence: list[Phrase]
    remedy: Phrase
    links: Phrase

    @property
    def tags(self) -> list[Phrase]:
        reach = count(self.subset, "{} wrong answer{s}")
        patches: list[Phrase] = [["Patch ", code(it)] for it in self.finding.cause.patches]
        return [[reach if self.subset.places else "Found by an audit"], *patches]

    @property
    def summary(self) -> Phrase:
        example = self.finding.example
        asked: Phrase = ["Ask ", code(example.question.text), ": expected ", code(example.expected)]
        return [*asked, ", got ", code(example.actual), "."]

    @property
    def blocks(self) -> list[Block]:
        return [
            Paragraph([self.finding.cause.explanation]),
            Verbatim(self.command or "", "sh"),
            Paragraph(self.summary),
            Paragraph(self.reach),
            Bullets([*self.affected[:8], *self.evidence]),
        ]

    @property
    def slug(self) -> str:
        words = re.findall("[a-z0-9]+", self.finding.cause.title.lower().replace("'", ""))
        return textwrap.shorten(" ".join(words), _LONGEST_SLUG, placeholder="").replace(" ", "-")


def _gist(gist: Gist) -> Phrase:
    subject, what = (code(one_line(it, _LONGEST_IN_A_TITLE)) for it in (gist.subject, gist.object))
    return [subject, f" {gist.verb} ", what] if gist.object else [subject, f" {gist.verb}"]


def engine_and_version(name: str, traits: Traits) -> Phrase:
    if traits.ga:
        patches = [" with ", *joined([[code(it)] for it in traits.ga.patches])]
        return ["GuitarAlchemist at ", code(traits.ga.commit), *patches * bool(traits.ga.patches)]
    return [code(name), " version ", code(traits.version)] if traits.version else [code(name)]


def _command(name: str, traits: Traits, finding: Finding) -> str | None:
    text = finding.example.question.text
    shown = (
        ["--show", "prompt"] if traits.ga and _SEEN_IN_THE_PROMPT & {*finding.cause.patches} else []
    )
    words = [
        "keyid",
        "-e",
        f"{name}.toml" if traits.is_live else name,
        *shown,
        *["--"] * text.startswith("-"),
        text,
    ]
    return shlex.join(words) if len(text) <= _LONGEST_COMMAND else None


def _why(example: Example) -> Phrase:
    question = example.question
    chords = [chord for chord in map(parse_symbol, question.chords or ()) if chord]
    if example.why:
        return [example.why]
    if not chords:
        return ["The question holds no chord."] if question.chords == () else []
    if not question.keys:
        return ["That is what a musician would read in the question."]
    tonic, mode = question.keys[0]
    if not mode or len(chords) > _MOST_NUMERALS:
        return [
            f"That is the {'key tag of the song' if question.title else 'key that the file gives'}."
        ]
    numerals = " ".join(analyse(tuple(chords), Key(tonic, mode)).numerals)
    return ["In ", code(str(question.keys[0])), " the chords are ", code(numerals), "."]


def _subset(engine: str, finding: Finding) -> Subset:
    return Subset(finding.cause.title, finding.places, engine, "Causes")


def _wrong_answers(run: Run, diagnosis: Diagnosis) -> Phrase:
    engine, results = diagnosis.engine, run.results[diagnosis.engine]
    adjective = "wrong or unsteady" if any(result.variants for result in results) else "wrong"
    places = wrong_places(results) if diagnosis.is_sample else diagnosis.causes
    wrong = count(Subset(sentence(adjective), places, engine), f"{{}} {adjective} answer{{s}}")
    if not diagnosis.is_sample:
        return ["the ", wrong]
    searched = count(Subset("Searched for causes", diagnosis.causes, engine))
    return ["a fixed sample of ", searched, " of the ", wrong]


def _reach(run: Run, diagnosis: Diagnosis, finding: Finding, wrong: Phrase) -> Phrase:
    stem, subset = code(run.file.stem), _subset(diagnosis.engine, finding)
    if not finding.places:
        return ["It causes no wrong answer in ", stem, "; an audit found it."]

    def some(which: str, is_meant: Callable[[list[RootCause]], bool]) -> str:
        places = [place for place in finding.places if is_meant(diagnosis.causes[place])]
        return count(Subset(f"{subset.name}, {which}", places, subset.engine))

    def shared_with(other: RootCause) -> Phrase:
        which = f"with “{other.title}”"
        return [some(which, lambda causes: other in causes), f" {which}"]

    phrase: list[Part] = ["It has a part in ", count(subset), " of ", *wrong, " in ", stem, "."]
    if finding.shared:
        alone = some("and nothing else", lambda causes: len(causes) == 1)
        others = joined([shared_with(other) for other, _ in finding.shared[:3]])
        phrase += [" It is the only cause of ", alone, ", and shares ", *others, "."]
    return phrase


def _affected(run: Run, engine: str, places: Sequence[int]) -> Iterator[Phrase]:
    for place in places:
        question, result = run.questions[place], run.results[engine][place]
        outcome: Phrase = [" gives ", code("".join(result.top[:1]) or "no key")]
        if result.variants:
            outcome = [" gets ", code(" or ".join(result.variants))]
        elif result.mark == "!":
            outcome = [" gets no answer"]
        elif result.mark == "r":
            outcome = [" is read as ", code(" ".join(result.chords) or "no chords")]
        else:
            outcome = [*outcome, ", not ", code(question.expected_keys)]
        yield [question_at(run, place), *outcome]


def _evidence(engine: str, finding: Finding) -> Iterator[Phrase]:
    for audit, examples, places, contrast in finding.evidence:
        gists = list(dict.fromkeys(it.gist for it in examples))
        # One example of a check on whole answers is enough; symbols and keys each say something.
        shown = gists[: _MOST_EXAMPLES if audit.units in ("symbols", "keys") else 1]
        number = f"{len(examples):,}"
        if len(examples) == audit.failed:
            number = audit_failures(engine, audit)
        elif places:
            number = count(Subset(f"{finding.cause.title}, and {audit.problem}", places, engine))
        yield [
            f"{sentence(audit.problem)} in {'at least ' * (len(audit.lapses) < audit.failed)}",
            *(number, " of ", audit_checks(engine, audit), ": "),
            *joined(list(map(_gist, contrast or shown)), "; ", ", but " if contrast else "; "),
            ".",
        ]


def _remedy(traits: Traits, finding: Finding) -> Phrase:
    phrase: list[Part] = [finding.cause.remedy]
    if traits.ga and (patches := finding.cause.patches):
        mended = code("+".join([traits.ga.commit, *traits.ga.patches, *patches]))
        phrase += [f" In keyid this is the {'patch' if len(patches) == 1 else 'pair of patches'} "]
        phrase += [*joined([[code(it)] for it in patches]), ", so ", mended, " shows the result."]
    return phrase


def _links(traits: Traits, finding: Finding) -> Phrase:
    if not traits.ga:
        return []
    patch = next(iter(finding.cause.patches), "")
    sources = [[linked(*it)] for it in source_links(traits.ga.commit, patch)]
    phrase: list[Part] = ["The code is in ", *joined(sources), "."]
    if patch:
        phrase += [
            " Upstream, it is part of ",
            linked(*issue_link(PATCHES[patch].upstream_issue)),
            ".",
        ]
    return phrase


def write_up(run: Run, diagnosis: Diagnosis) -> list[Writeup]:
    name, traits = diagnosis.engine, run.engines[diagnosis.engine]
    wrong = _wrong_answers(run, diagnosis)
    return [
        Writeup(
            finding,
            _subset(name, finding),
            [f"{finding.cause.title}: ", *_gist(finding.example.gist)],
            engine_and_version(name, traits),
            _command(name, traits, finding),
            _why(finding.example),
            _reach(run, diagnosis, finding, wrong),
            list(_affected(run, name, finding.places)),
            list(_evidence(name, finding)),
            _remedy(traits, finding),
            _links(traits, finding),
        )
        for finding in diagnosis.findings
    ]

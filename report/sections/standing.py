"""How a run stands: its gates, its totals, and what to know before trusting them."""

from collections.abc import Iterator

from keyid.bench.measures.accuracy import fitted_on
from keyid.bench.run import Run
from keyid.engines import OWN
from keyid.engines.ga.versions import FIXED_COMMIT
from report.counts import Subset, count
from report.document import (
    Block,
    Bullets,
    Paragraph,
    Part,
    Phrase,
    Total,
    Totals,
    Verdict,
    code,
    joined,
)
from report.model import Report
from report.verdict import gate_lines

_REREAD = (
    " now read otherwise and got worse, but the engine does as well as before on the old ones."
)
_ON_TAGS: Phrase = ["Each key was found from the chords alone. A doubt is a reason to look."]
_ON_OTHER_ENGINES: Phrase = [
    "The saved run also has GuitarAlchemist's answers. To compare engines, choose them with ",
    code("-e"),
    ".",
]
_ON_A_HUNT = (
    "A hunt looks for failures and asks again around each one, "
    "so these counts are no measure of accuracy."
)


def gates(report: Report) -> Iterator[Block]:
    return (Verdict(passed, why) for passed, why in gate_lines(report))


def totals(report: Report) -> Iterator[Block]:
    scores = {
        it.name: f"key right by pitch {it.keys.percent:.1f}%"
        for it in report.accuracies
        if it.keys.total
    }
    rows = [
        Total(name, it.version, report.totals[name], report.judged_on(name), scores.get(name, ""))
        for name, it in report.run.engines.items()
    ]
    yield Totals(rows, {mark: report.meanings[mark] for mark in report.marks})


def notes(report: Report) -> Iterator[Block]:
    run = report.run
    if report.topic == "songs":
        items = [_ON_TAGS, _ON_OTHER_ENGINES] if report.engines[1:] else [_ON_TAGS]
    else:
        if about := _about_engines(run):
            yield Paragraph(about, is_aside=True)
        items = [*_on_the_file(report), *_on_skips(run), *_on_contradictions(run)]
        items += _on_the_baselines(report)
    for label, texts in run.file.unused_by_label.items():
        items += [[f"{label}: ", code(text)] for text in texts]
    if items:
        yield Bullets(items)


def _about_engines(run: Run) -> Phrase:
    """What each engine is, for a reader who has never heard of keyid."""
    phrase: list[Part] = []
    if any(traits.ga for traits in run.engines.values()):
        phrase.append(
            "Engines named for a commit are keyid's Python reproductions of GuitarAlchemist's "
            "key identification at that commit, checked against its own answers. "
        )
    for name, traits in run.engines.items():
        if traits.ga and name == "fixed":
            phrase += [code(name), " is ", code(FIXED_COMMIT), " with every patch. "]
        if traits.is_own:
            phrase += [code(name), " is keyid's own engine. "]
        if traits.version:
            phrase += [code(name), " is version ", code(traits.version), ". "]
        if traits.is_replay:
            phrase += [code(name), " is replayed from a saved run. "]
    return phrase


def _on_the_file(report: Report) -> Iterator[Phrase]:
    run = report.run
    if report.is_hunt:
        yield [_ON_A_HUNT]
    for engine in run.given_up:
        yield [code(engine), " was given up, so its later questions count as failures."]
    if run.by_pitch:
        yield ["Answers are compared by pitch, so an enharmonic twin is right."]
    if run.file.is_model_labelled:
        yield ["The expected values in this file are model-labelled."]
    supplied = [place for place, question in enumerate(run.questions) if question.supplied]
    if run.file.is_songbook:
        yield ["Each song's key tag is the expected key. Engines got its chords, never its tag."]
    elif supplied and any(traits.reads_chords for traits in run.engines.values()):
        unmeasured: Phrase = [", so the reading of ", code(OWN), " is not measured there."]
        yield [
            "For ",
            count(Subset("Our reader supplied the chords", supplied), "{} question{s}"),
            " the file gives a key but no chords. Our own reader supplied them",
            *(unmeasured if OWN in run.results else ["."]),
        ]
    if doubted := [place for place, question in enumerate(run.questions) if question.is_doubted]:
        number = count(Subset("Our reader is unsure of the chords", doubted))
        yield ["It is unsure of ", number, " of those readings, and holds no engine to them."]
    if run.file.is_for_parsers and OWN in run.results:
        yield [code(OWN), " was mended on this suite, so its score is no evidence of accuracy."]
    if fitted := fitted_on(run):
        yield [
            code(OWN),
            " was fitted on the progressions in ",
            count(Subset(f"{OWN} was fitted on it", fitted)),
            " of these questions, so its score on them is no evidence of accuracy.",
        ]


def _on_skips(run: Run) -> Iterator[Phrase]:
    for engine, traits in run.engines.items():
        places = [at for at, it in enumerate(run.results[engine]) if it.mark == "-"]
        if traits.skip and places:
            number = count(Subset("Not asked", places, engine), "{} " + run.file.unit + "{s}")
            names = joined([[code(name)] for name in traits.skip])
            yield [code(engine), " skips ", *names, ", and was not asked ", number, "."]


def _on_contradictions(run: Run) -> Iterator[Phrase]:
    counts: list[Phrase] = []
    for engine, results in run.results.items():
        if places := [at for at, it in enumerate(results) if it.mark == "=" and it.caveat]:
            subset = Subset("Right, but its lists contradict each other", places, engine, "Lists")
            counts.append([count(subset, "{} right answer{s}"), " of ", code(engine)])
    if counts:
        yield ["The top and partial lists contradict each other in ", *joined(counts), "."]


def _on_the_baselines(report: Report) -> Iterator[Phrase]:
    if report.comparisons == []:
        yield ["Not compared: no baseline has the questions of this file."]
    for comparison in report.comparisons or ():
        for engine in report.engines:
            if engine not in comparison.baseline.engines:
                yield ["Not compared: ", code(engine), " is not in the baseline."]
        new = [place for place in range(len(report.run.questions)) if place not in comparison.pairs]
        if new or comparison.missing_questions:
            yield [
                "Not compared: ",
                count(Subset("New since the baseline", new), "{} question{s}"),
                f" new since the baseline, and {comparison.missing_questions:,} no longer asked.",
            ]
        if reread := comparison.reread:
            number = count(Subset("Its chords now read otherwise", reread), "{} question{s}")
            yield ["The chords of ", number, _REREAD]

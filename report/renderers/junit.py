"""The marks as JUnit XML, which CI services show as tests. It has failures only if the gates do."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from keyid.bench.diagnosis.mistakes import in_words, mistakes
from keyid.bench.marks import FAILING, MEANINGS
from keyid.bench.measures.diffs import SETBACKS
from keyid.bench.parsers.expected import described
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.display.styled import one_line, printable
from report.document import words
from report.model import Report
from report.verdict import reason

# Some readers need a time. A measured one would change the file on every run.
_TIME = "0"


def _failures(report: Report, engine: str) -> dict[int, Result]:
    """The answers that fail a gate, by place. With no gate asked for, every wrong one."""
    results = [result.as_gated() for result in report.run.results[engine]]
    gates = [gate for gate in report.gates if gate.engine == engine and not gate.passed]
    failures = {}
    if not report.is_gated or any(gate.kind == "floor" for gate in gates):
        failures = {place: it for place, it in enumerate(results) if it.mark in FAILING}
    for diff in report.baseline_diffs:
        if diff.after == engine:
            failures |= {it.place: it.after for it in diff.changes if it.kind in SETBACKS}
    return failures


def _message(question: Question, result: Result) -> str:
    if question.symbol and result.is_answer:
        return f"expected {question.symbol}, got {described(question.symbol, result.parsed)}"
    return in_words(mistakes(question, result)) or MEANINGS[result.mark]


def _facts(question: Question, result: Result) -> str:
    facts = {
        "Question": question.text,
        "Expected key": question.expected_keys,
        "Expected chords": question.expected_chords,
        "Top keys": ", ".join(result.top),
        "Chords read": " ".join(result.chords),
    }
    return "\n".join(f"{label}: {one_line(fact, 2000)}" for label, fact in facts.items() if fact)


def _cases(report: Report, engine: str, suite: str) -> Iterator[Element]:
    """A case's name has its number, since CI services merge cases that are named alike."""
    failures = _failures(report, engine)
    for place, question in enumerate(report.run.questions):
        name = f"{place + 1}. {one_line(question.title or question.text, 200)}"
        case = Element("testcase", classname=suite, name=name, time=_TIME)
        result = failures.get(place, report.run.results[engine][place])
        if place in failures:
            message = one_line(_message(question, result), 300)
            failure = SubElement(case, "failure", type=result.mark, message=message)
            failure.text = _facts(question, result)
        elif result.mark == "-":
            SubElement(case, "skipped", message=MEANINGS["-"])
        elif result.mark in FAILING:
            message = one_line(f"fails no gate: {_message(question, result)}", 300)
            SubElement(case, "skipped", message=message)
        yield case
    # A gate can also fail with no answer to show for it.
    for gate in report.gates:
        is_shown = gate.kind == "worse" or (failures and gate.kind in ("floor", "given up"))
        if not gate.passed and not is_shown and gate.engine in (engine, ""):
            case = Element("testcase", classname=suite, name=f"gate: {gate.kind}", time=_TIME)
            message = one_line(words(reason(report, gate)), 300)
            SubElement(case, "failure", type="gate", message=message)
            yield case


def render_junit(report: Report) -> str:
    stem = printable(report.run.file.stem)
    root = Element("testsuites", name=stem)
    for engine in report.run.engines:
        name = f"{stem}.{engine}"
        SubElement(root, "testsuite", name=name).extend(list(_cases(report, engine, name)))
    for element in [root, *root]:
        element.set("tests", str(len(element.findall(".//testcase"))))
        element.set("failures", str(len(element.findall(".//failure"))))
        element.set("errors", "0")
        element.set("time", _TIME)
    for suite in root:
        suite.set("skipped", str(len(suite.findall(".//skipped"))))
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, "unicode") + "\n"

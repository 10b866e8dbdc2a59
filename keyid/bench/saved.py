"""A run as JSON. Format 1 only ever gains fields, and a new one is left out where it is idle."""

import json
import re
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from keyid.bench.files import question_from, relative_name
from keyid.bench.marks import Mark
from keyid.bench.measures.contradictions import Contradiction
from keyid.bench.parsers.expected import Expected
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import NOT_ASKED, Result, Run
from keyid.engines import Traits
from keyid.engines.answer import Parsed, Reply
from keyid.errors import KeyidError
from keyid.limits import LARGEST_SAVED_RUN
from keyid.textfile import read_text

FORMAT = 1
# The runs that stand beside the one under a file's own stem.
_SET_ASIDE = re.compile(r".*\.(?:failed|kept-[0-9a-f]+)\.json")

# The first release did not list the engines that it gave up, but said so in their answers.
_GIVEN_UP = "The engine was given up"


class SavedRun(NamedTuple):
    path: Path
    run: Run


class _Answer(Struct, omit_defaults=True):
    """A `Result` as it is saved: an object, in which the first five fields always stand."""

    mark: Mark
    chords: tuple[str, ...]
    top: tuple[str, ...]
    partial: tuple[str, ...]
    error: str | None
    lists_chords: bool = True
    reply: Reply | None = None
    variants: tuple[str, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    relatives: tuple[str | None, ...] = ()
    parsed: Parsed | None = None
    failed_calls: int = 0


class _Line(Struct, omit_defaults=True, kw_only=True):
    """A question and its answers. `supplied` has our reader's chords, if an engine got them."""

    question: str
    key: str = ""
    chords: str = ""
    group: str = ""
    id: str = ""
    title: str = ""
    capo: int = 0
    supplied: tuple[str, ...] | None = None
    symbol: Expected | None = None
    answers: dict[str, _Answer]


class _Header(Struct):
    """The whole file, with its questions not yet looked into."""

    questions: list[Any]
    command: str = ""
    engines: dict[str, Traits] = {}
    given_up: tuple[str, ...] = ()
    by_pitch: bool = False


class _NotARun(KeyidError):
    pass


_saved_fields = attrgetter(*_Answer.__struct_fields__)


def _line(run: Run, place: int, hands_chords: bool) -> _Line:
    question = run.questions[place]
    results = ((name, results[place]) for name, results in run.results.items())
    return _Line(
        question=question.text,
        key=question.expected_keys,
        chords="" if question.supplied else question.expected_chords,
        group=question.group,
        id=question.id,
        title=question.title,
        capo=question.capo,
        supplied=question.chords if question.supplied and hands_chords else None,
        symbol=question.symbol,
        answers={name: _Answer(*_saved_fields(it)) for name, it in results if it.mark != "-"},
    )


def dump(run: Run, command: str) -> str:
    """The run as JSON, with a line for each question, so that runs can be compared by eye."""
    encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False)

    def encode(value: object) -> str:
        return encoder.encode(msgspec.to_builtins(value))

    def by_engine(values: dict[str, Any]) -> str:
        rows = (f"    {encode(name)}: {encode(value)}" for name, value in values.items())
        return "{\n" + ",\n".join(rows) + "\n  }"

    hands_chords = any(traits.takes == "chords" for traits in run.engines.values())
    lines = (encode(_line(run, place, hands_chords)) for place in range(len(run.questions)))
    engines = {name: it.recorded for name, it in run.engines.items()}
    fields = {"format": str(FORMAT), "command": encode(command)}
    if run.by_pitch:
        fields["by_pitch"] = "true"
    if run.given_up:
        fields["given_up"] = encode(run.given_up)
    fields["engines"] = by_engine(engines)
    fields["summary"] = by_engine({name: run.totals(name) for name in run.results})
    header = "".join(f'  "{name}": {text},\n' for name, text in fields.items())
    questions = ",\n    ".join(lines)
    return f'{{\n{header}  "questions": [\n    {questions}\n  ]\n}}\n'


def _header(path: Path) -> _Header:
    text = read_text(path, LARGEST_SAVED_RUN)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise KeyidError(f"{path}:{line}: this is not valid JSON, so not a saved run") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if type(version) is int and version > FORMAT:
        raise KeyidError(f"{path}: its format, {version}, is newer than this keyid's; upgrade")
    if version != FORMAT:
        raise _NotARun(f"{path}: this is not a run that keyid-report saved")
    try:
        return msgspec.convert(fields, _Header)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise KeyidError(f"{path}: this saved run is damaged: {error}") from None


def _question(line: _Line, by_pitch: bool) -> Question:
    question = question_from("", line.key, line.chords, line.group, line.id)
    if line.key and not line.chords:
        question = question._replace(chords=line.supplied, supplied=True)
    return question._replace(
        text=line.question, title=line.title, capo=line.capo, by_pitch=by_pitch, symbol=line.symbol
    )


def load_saved(path: Path) -> Run:
    """A saved run. A question whose chords our reader supplied may come back without them."""
    header = _header(path)
    questions, answers = [], []
    for number, fields in enumerate(header.questions, 1):
        try:
            line = msgspec.convert(fields, _Line)
            questions.append(_question(line, header.by_pitch))
        except (msgspec.ValidationError, UnicodeError, KeyidError) as error:
            message = f"{path}: question {number} of this saved run is damaged: {error}"
            raise KeyidError(message) from None
        answers.append({name: Result(**asdict(it)) for name, it in line.answers.items()})
    engines = {name: Traits() for row in answers for name in row} | header.engines
    results = {name: [row.get(name, NOT_ASKED) for row in answers] for name in engines}
    given_up = header.given_up or tuple(
        name
        for name in engines
        if any((it.error or "").startswith(_GIVEN_UP) for it in results[name])
    )
    return Run(QuestionFile(relative_name(path), path.stem, questions), engines, results, given_up)


def load_all_saved(path: Path) -> list[SavedRun]:
    """One saved run, or every one in a folder but those that were set aside."""
    if not path.is_dir():
        return [SavedRun(path, load_saved(path))]
    runs = []
    for file in sorted(path.glob("*.json")):
        try:
            if not _SET_ASIDE.fullmatch(file.name):
                runs.append(SavedRun(file, load_saved(file)))
        except _NotARun:
            continue
    if not runs:
        raise KeyidError(f"{path}: there is no saved run in this folder")
    return runs


def is_saved_run(path: Path) -> bool:
    try:
        return _header(path).command.startswith("keyid-report")
    except KeyidError:
        return False


def failed_name(path: Path) -> Path:
    return path.with_suffix(".failed.json")


def kept_name(path: Path, number: int) -> Path:
    return path.with_suffix(f".kept-{number:08x}{path.suffix}")


def _answers(run: Run, engine: str) -> dict[str, object]:
    """What the engine said to each text, leaving out failures and bare refusals."""
    answers: dict[str, object] = {}
    for question, result in zip(run.questions, run.results[engine], strict=True):
        reply = result.reply and result.reply.text
        said = result.chords, result.top, result.partial, result.parsed, reply
        if result.is_answer and any(said):
            answers[question.text] = said
    return answers


def _is_renewed(engine: str, old: Run, new: Run | None) -> bool:
    """Whether the new run stands in for all the engine's answers in the old one.

    Asking an engine again renews its answer. A model's answer was paid for and may never come
    again, so only the same answer stands in for it.
    """
    before = _answers(old, engine)
    if not new or engine not in new.engines:
        return not before
    after, now = _answers(new, engine), new.engines[engine]
    if now.is_live and not now.is_replay and not old.engines[engine].is_model:
        return before.keys() <= after.keys()
    return before.items() <= after.items()


def would_lose_answers(path: Path, new: Run | None) -> bool:
    """Whether the run saved there has answers of a live engine that the new run does not renew."""
    try:
        old = load_saved(path)
    except KeyidError:
        return True  # What is damaged may yet be mended by hand.
    # The first release saved no traits, so any of its engines may have been live.
    live = (name for name, traits in old.engines.items() if not (traits.ga or traits.is_own))
    return not all(_is_renewed(name, old, new) for name in live)

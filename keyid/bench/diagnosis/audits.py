"""Checks that need no expected key. A crash on one of their questions fails them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyid.bench.diagnosis import consistency
from keyid.bench.diagnosis.causes import cause_named
from keyid.bench.diagnosis.failures import Failure, Gist, failures_of
from keyid.bench.lists import fixed_sample
from keyid.bench.marks import FAILING, accepts
from keyid.bench.measures.contradictions import KINDS, ContradictionKind
from keyid.bench.question import Question, all_by_pitch, plain_question
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Runner
from keyid.engines import Answer, Traits
from keyid.engines.answer import key_named
from keyid.reading import KeyName, parse_symbol
from keyid.theory import KEYS, Key, Note
from keyid.wording import some_of

SYMBOLS = (
    *("C", "Cm", "Cdim", "Caug", "C+", "C°", "Cmin", "C#", "C#m", "Db", "F#", "F#7", "B♭", "F♯"),
    *("C7", "Cm7", "Cmaj7", "CM7", "CΔ7", "Cm7b5", "Cø7", "Cdim7", "C6", "C9", "Csus4", "Cadd9"),
    *("C7#9", "C/E"),
)
_PROGRESSIONS = {
    Key(Note.named("C"), "major"): "C F G C",
    Key(Note.named("A"), "minor"): "Am Dm E Am",
}
_PHRASINGS = [
    ("What key is {} in?", " "),
    ("{}", " "),
    ("Which key is this: {}?", ", "),
    ("A song goes {}. What is its key?", " - "),
    ("¿En qué tonalidad está {}?", " "),
    ("Quelle est la tonalité de {} ?", " | "),
]
MOST_PROBES = len(SYMBOLS) + 1 + len(KEYS) + len(_PROGRESSIONS) * len(_PHRASINGS)

# An audit of a file's answers counts every one that fails, but keeps a fixed sample of this many.
_MOST_KEPT = 40
# Whether a live engine gives what an audit needs is seen from this many of its answers.
_MOST_LOOKED_AT = 200
_DIATONIC_TRIADS = ("major", "minor", "diminished")


class Audit(NamedTuple):
    """`failed` of `checked` `units` show the `problem`.

    None are checked where the engine does not give what the audit `needs`. Where the units are the
    file's questions, their places are given too.
    """

    problem: str
    units: str
    needs: str
    checked: int = 0
    failed: int = 0
    failures: Sequence[Failure] = ()
    checked_at: Sequence[int] = ()
    failed_at: Sequence[int] = ()


class Audits(NamedTuple):
    symbols: Audit
    relatives: Audit
    partial_better: Audit
    both_lists: Audit
    better_unlisted: Audit
    twin_rivals: Audit
    other_keys: Audit
    other_phrasings: Audit


class SymbolRow(NamedTuple):
    """What an engine read for a symbol. `counts_as` is empty if it does not say."""

    symbol: str
    question: Question
    result: Result
    counts_as: tuple[str, ...]

    @property
    def reads(self) -> tuple[str, ...]:
        return self.result.chords

    @property
    def triad(self) -> str | None:
        """What it must count as. Other triads are in no key, so an engine may round them."""
        chord = parse_symbol(self.symbol)
        return chord.quality if chord and chord.quality in _DIATONIC_TRIADS else None

    @property
    def is_right(self) -> bool:
        """An engine's own word for a chord's kind, such as `minor seventh`, is not disputed."""
        triads = {"major" if it == "dominant" else it for it in self.counts_as}
        counted = not self.triad or triads.intersection(_DIATONIC_TRIADS) <= {self.triad}
        return counted and self.result.mark not in FAILING


def audit(
    runner: Runner, questions: Sequence[Question], results: Sequence[Result], may_ask: bool
) -> tuple[Audits, list[SymbolRow]]:
    """Every audit, and the table of symbols. Unless it `may_ask`, it has only the `results`."""
    by_pitch = all_by_pitch(questions)
    answered = [place for place, result in enumerate(results) if result.is_answer]
    is_reader = runner.traits.reads_chords and any(results[it].lists_chords for it in answered)
    table = symbol_table(runner, by_pitch, is_reader) if may_ask else []
    samples = None
    if runner.traits.is_live:
        samples = [runner.answer_to(questions[place]) for place in answered[:_MOST_LOOKED_AT]]
    has_relatives = samples is None or any(key.relative for it in samples for key in it.ranking)
    audits = [
        _audit_symbols(table, runner.traits),
        audit_relatives(runner, by_pitch) if may_ask and has_relatives else _RELATIVES,
        *(_audit_lists(kind, questions, results, samples, runner.traits) for kind in KINDS),
        *_audit_consistency(runner, questions, results, may_ask),
    ]
    named = (
        it._replace(failures=[failure._replace(audit=it.problem) for failure in it.failures])
        for it in audits
    )
    return Audits(*named), table if is_reader else []


def _takes_one_chord(runner: Runner) -> bool:
    """An engine for progressions may refuse a lone chord, which says nothing of its symbols."""
    if runner.traits.takes == "chords":
        return False
    [answer] = runner.probe([Question(plain_question(SYMBOLS[:1]))])
    return bool(answer.chords or answer.top or answer.failed)


def symbol_table(runner: Runner, by_pitch: bool = False, is_reader: bool = True) -> list[SymbolRow]:
    """The lesson's symbols. An engine that shows no reading is asked too, since it may crash."""
    ending = () if _takes_one_chord(runner) else ("G", "C")
    lists = [(symbol, *ending) for symbol in SYMBOLS]
    questions = [Question(plain_question(it), chords=it, by_pitch=by_pitch) for it in lists]
    rows = []
    for symbol, question, answer in zip(SYMBOLS, questions, runner.probe(questions), strict=True):
        if answer.was_asked:
            readings = answer.readings[: len(answer.readings) - len(ending)] if is_reader else ()
            result = result_of(question, answer, runner.traits)
            rows.append(SymbolRow(symbol, question, result, tuple(it.quality for it in readings)))
    return rows


def _symbol_failures(row: SymbolRow, traits: Traits) -> list[Failure]:
    if row.result.mark in FAILING:
        return failures_of(row.question, row.result, traits)
    counted = " ".join(row.counts_as)
    gist = Gist(row.symbol, "counts as", counted)
    expected, got = f"{row.symbol} as {row.triad}", f"{row.symbol} as {counted}"
    why = f"The triad of this chord is {row.triad}."
    return [Failure(cause_named("symbols", traits), row.question, gist, expected, got, why=why)]


def _audit_symbols(table: Sequence[SymbolRow], traits: Traits) -> Audit:
    wrong = [row for row in table if not row.is_right]
    # An answer that shows no reading cannot pass, though a crash can fail.
    checked = len(table) if wrong or any(row.result.mark == "=" for row in table) else 0
    failures = [failure for row in wrong for failure in _symbol_failures(row, traits)]
    problem, needs = "a common symbol goes wrong", "the chords that it read"
    return Audit(problem, "symbols", needs, checked, len(wrong), failures)


_RELATIVES = Audit("a relative key is not the textbook's", "keys", "a ranking with relative keys")


def _ranking_question(key: Key) -> Question:
    """The key's three minor triads, which every engine reads, put it in the ranking."""
    chords = tuple(str(chord) for chord in key.triads if chord.quality == "minor")
    return Question(plain_question(chords), chords=chords)


def audit_relatives(runner: Runner, by_pitch: bool = False) -> Audit:
    """The relative key that each of the 30 keys carries, against the textbook's."""
    keys, traits = sorted(KEYS, key=str), runner.traits
    questions = list(map(_ranking_question, keys))
    checked, failures = 0, []
    for key, question, answer in zip(keys, questions, runner.probe(questions), strict=True):
        given = next((it.relative for it in answer.ranking if key_named(it.key) == key), None)
        relative = Question("", (KeyName.of(key.relative),), by_pitch=by_pitch)
        checked += bool(given or answer.failed)
        if answer.failed:
            failures += failures_of(question, result_of(question, answer, traits), traits)
        elif given and not accepts(relative, given):
            failure = Failure(
                cause_named("relatives", traits),
                question._replace(keys=(KeyName.of(key),)),
                Gist(str(key), "gets the relative key", given),
                f"{key} → {key.relative}",
                f"{key} → {given}",
                why="A key and its relative have the same key signature.",
            )
            failures.append(failure)
    return _RELATIVES._replace(checked=checked, failed=len(failures), failures=failures)


_NEEDS: dict[ContradictionKind, str] = {
    "partial-better": "a partial list and a ranking",
    "both-lists": "a partial list",
    "better-unlisted": "a whole ranking",
    "twin-rivals": "a top list",
}
# What is wrong with a key's place in the lists. To offer a key beside its twin is no fault.
_MISPLACED: dict[ContradictionKind, str] = {
    "partial-better": "is only a partial match, yet beats a top key, for",
    "both-lists": "is both a top and a partial match for",
    "better-unlisted": "is not listed, yet beats a top key, for",
}


def _can_show(kind: ContradictionKind, answer: Answer) -> bool:
    if kind == "better-unlisted":
        listed = {*answer.top, *answer.partial}
        return any(it.key not in listed for it in answer.ranking)
    if kind == "partial-better":
        return bool(answer.partial and answer.ranking)
    return len(answer.top) > 1 if kind == "twin-rivals" else bool(answer.partial)


def _contradiction(
    kind: ContradictionKind, question: Question, result: Result, traits: Traits
) -> Failure:
    found = next(it for it in result.contradictions if it.kind == kind)
    # After a misreading, the keys are those of the chords that were read.
    chords = result.chords if result.mark == "r" else question.chords or ()
    lists = f"top: {some_of(result.top, 4)}; partial: {some_of(result.partial, 3) or 'none'}"
    return Failure(
        cause_named("groups", traits),
        question,
        Gist(found.key, _MISPLACED[kind], " ".join(chords) or question.text),
        "the best keys in the top list, and there only",
        f"{found.detail} ({lists})",
        other_cause_count=int(result.mark in FAILING),
    )


def _audit_lists(
    kind: ContradictionKind,
    questions: Sequence[Question],
    results: Sequence[Result],
    samples: Sequence[Answer] | None,
    traits: Traits,
) -> Audit:
    """Answers that contradict themselves. `samples` are some answers of a live engine."""
    failed = [
        place
        for place, result in enumerate(results)
        if result.contradictions and any(it.kind == kind for it in result.contradictions)
        if not (questions[place].by_pitch and kind == "twin-rivals")
    ]
    is_possible = samples is None or failed or any(_can_show(kind, it) for it in samples)
    checked = [place for place, it in enumerate(results) if it.top] if is_possible else []
    failures = [
        _contradiction(kind, questions[place], results[place], traits)._replace(place=place)
        for place in fixed_sample(failed, _MOST_KEPT, lambda place: questions[place].text)
        if kind in _MISPLACED
    ]
    return Audit(
        KINDS[kind], "answers", _NEEDS[kind], len(checked), len(failed), failures, checked, failed
    )


_TRANSPOSITIONS = Audit(
    "the answer does not follow a transposition",
    "questions",
    "steady keys for one progression in two keys",
)
_REPHRASINGS = Audit(
    "the answer changes with the phrasing", "questions", "steady keys for the question's own words"
)


def _audit_consistency(
    runner: Runner, questions: Sequence[Question], results: Sequence[Result], may_ask: bool
) -> Iterator[Audit]:
    is_comparable = runner.traits.gives != "chords" and not any(it.variants for it in results)
    by_chords = consistency.by_chords(questions, results) if is_comparable else []
    yield _compare(_TRANSPOSITIONS, consistency.by_shape(by_chords), "in another key", runner)
    if runner.traits.takes != "question":
        yield _REPHRASINGS
    elif may_ask and all(len(family) == 1 for family in by_chords):
        yield _audit_phrasings(runner, all_by_pitch(questions))
    else:
        yield _compare(_REPHRASINGS, by_chords, "in other words", runner)


def _audit_phrasings(runner: Runner, by_pitch: bool) -> Audit:
    """Questions of our own, about each progression that the engine gets right in plain words."""
    checked, failed, failures = 0, 0, []
    for key, listing in _PROGRESSIONS.items():
        chords = tuple(listing.split())
        texts = [frame.format(separator.join(chords)) for frame, separator in _PHRASINGS]
        questions = [Question(it, (KeyName.of(key),), chords, by_pitch=by_pitch) for it in texts]
        answers = zip(questions, runner.probe(questions), strict=True)
        results = [result_of(question, answer, runner.traits) for question, answer in answers]
        if results[0].mark == "=":
            checked += sum(it.mark != "-" for it in results)
            failed += sum(it.mark in FAILING for it in results)
            for question, result in zip(questions, results, strict=True):
                failures += failures_of(question, result, runner.traits)
    return _REPHRASINGS._replace(
        units="extra questions", checked=checked, failed=failed, failures=failures
    )


def _compare(
    audit: Audit, families: Sequence[consistency.Family], change: str, runner: Runner
) -> Audit:
    families = [it for it in families if len(it) > 1 and any(member.verdict for member in it)]
    checked = [member.place for family in families for member in family]
    pairs = [pair for family in families for pair in consistency.odd_ones(family)]
    # A wrong answer to a marked question is a failure already.
    unmarked = [(odd, usual) for odd, usual in pairs if odd.result.mark not in FAILING]
    failures = []
    for odd, usual in fixed_sample(unmarked, _MOST_KEPT, lambda pair: pair[0].question.text):
        # Held to the chords that our reader finds, the answer may show why it differs.
        found = failures_of(odd.question, runner.result(odd.question), runner.traits)
        found = found or [consistency.disagreement(odd, usual, change, runner.traits)]
        failures += [failure._replace(place=odd.place) for failure in found]
    failed = [odd.place for odd, _ in pairs]
    return audit._replace(
        checked=len(checked),
        failed=len(failed),
        failures=failures,
        checked_at=checked,
        failed_at=failed,
    )

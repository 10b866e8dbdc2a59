"""One engine's answer to one question, as a card shows it."""

from collections.abc import Iterator

from msgspec.structs import replace

from keyid.bench.diagnosis.mistakes import in_words, mistakes
from keyid.bench.diagnosis.outcomes import ChordOutcome, chord_outcomes
from keyid.bench.marks import Mark
from keyid.bench.parsers.expected import described
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.bench.runner import Runner
from keyid.display import circle, explained
from keyid.display.analysis import Analysis, analysis
from keyid.display.sheet import sheet_rows
from keyid.display.song import answer_song
from keyid.display.styled import Line, Piece, first_lines, one_line
from keyid.engines import OWN
from keyid.engines.answer import Answer, Reply
from report.document import Phrase, Reasons, Remark, Response, code, counted

MOST_CHARACTERS = 6_000

_MOST_CHORDS = 600
_MOST_LINES = 300
_MOST_KEYS = 30
_MOST_REASONS = 40
_AROUND_A_KEY = 500
# Beyond this, a misreading is told in words, and not traced through text that is mostly cut.
_LONGEST_TRACED = 20_000


def response(runner: Runner, question: Question, result: Result) -> Response:
    if result.mark == "-":
        # In a hunt, asking now would be a call beyond its budget.
        return Response(runner.name, "-", notes=["Not asked"])
    if question.symbol:
        said = result.error or described(question.symbol, result.parsed)
        return Response(runner.name, result.mark, notes=[said], facts=list(_steadiness(result)))
    if question.song and runner.traits.is_own:
        return song_response(question, result.mark)
    answer = runner.answer_to(question)
    # An engine that does not say what it read has not dropped every chord.
    has_reading = runner.traits.reads_chords and answer.lists_chords and answer.was_asked
    is_traced = has_reading and len(question.text) <= _LONGEST_TRACED
    outcomes = chord_outcomes(answer) if is_traced else []
    analysed = analysis(_opening(answer))
    return Response(
        runner.name,
        result.mark,
        sentence=_sentence(question, outcomes, analysed),
        analysis=analysed if analysed.rows else None,
        notes=list(_notes(question, answer, result, outcomes)),
        reply=_excerpt(answer.reply) if answer.reply else None,
        remarks=[Remark([result.caveat], "tied")] if result.caveat else [],
        rankings=list(_rankings(answer)),
        facts=[*_facts(answer), *_steadiness(result)],
        reasons=_reasons(answer),
    )


def song_response(song: Question, mark: Mark) -> Response:
    """Our answer to a song, on its sheet if its file has one."""
    answer = answer_song(song)
    sheet = song.song.chart.sheet if song.song else ()
    analysed = analysis(replace(answer, question=""))
    if sheet and analysed.rows:
        rows = sheet_rows(sheet, analysed.rows[0])
        is_cut = len(rows) > _MOST_LINES
        analysed = Analysis(analysed.keys, rows[:_MOST_LINES], is_sheet=True)
    else:
        is_cut = len(answer.chords) > _MOST_CHORDS
        analysed = analysed._replace(rows=[row[:_MOST_CHORDS] for row in analysed.rows])
    return Response(
        OWN,
        mark,
        analysis=analysed if analysed.rows else None,
        notes=["only the beginning is shown"] if is_cut else [],
        rankings=list(_rankings(answer)),
        facts=list(_facts(answer)),
        reasons=_reasons(answer),
    )


def _opening(answer: Answer) -> Answer:
    """The answer with only its first chords, and the text that holds them."""
    beyond = (at for at, it in enumerate(answer.readings) if it.span[1] > MOST_CHARACTERS)
    kept = min(next(beyond, _MOST_CHORDS), _MOST_CHORDS)
    end = answer.readings[kept].span[0] if answer.readings[kept:] else MOST_CHARACTERS
    return replace(
        answer,
        question=answer.question[: min(end, MOST_CHARACTERS)],
        chords=answer.chords[:kept],
        readings=answer.readings[:kept],
        numerals=answer.numerals and answer.numerals[:kept],
    )


def _sentence(question: Question, outcomes: list[ChordOutcome], analysed: Analysis) -> Line | None:
    """The question with its chords picked out, unless the analysis shows all of it already."""
    is_whole = analysed.is_sheet or bool(question.title and analysed.rows)
    if is_whole and all(it.fate in ("read", "ignored") for it in outcomes):
        return None
    shown = [it for it in outcomes if it.span[1] <= MOST_CHARACTERS]
    return explained.highlighted(question.text[:MOST_CHARACTERS], shown)


def _notes(
    question: Question, answer: Answer, result: Result, outcomes: list[ChordOutcome]
) -> Iterator[str]:
    if len(question.text) > MOST_CHARACTERS or (answer.numerals and answer.chords[_MOST_CHORDS:]):
        yield f"only the beginning of these {len(question.text):,} characters is shown"
    on_the_reading = explained.reading_notes(question.text, outcomes)
    yield from on_the_reading
    if answer.chords and not outcomes:
        yield f"read as {one_line(' '.join(answer.chords), 200)}"
    found = mistakes(question, result)
    is_explained = result.mark == "r" and on_the_reading
    if found and not is_explained:
        yield in_words(found)
    elif answer.error:
        yield answer.error
    if answer.is_gathered:
        yield "the chords were gathered from prose, not from a list"


def _excerpt(reply: Reply) -> Line:
    """A model often gives its answer last, so a long reply is cut between the keys read."""
    line = explained.highlighted_reply(reply)
    if len(reply.text or "") <= MOST_CHARACTERS:
        return line
    return [part for piece in line for part in _abridged(piece)]


def _abridged(piece: Piece) -> Line:
    omitted = len(piece.text) - 2 * _AROUND_A_KEY
    if piece.style != "plain" or omitted <= _AROUND_A_KEY:
        return [piece]
    gap = Piece(f" [{omitted:,} characters are left out] ", "faint")
    return [Piece(piece.text[:_AROUND_A_KEY]), gap, Piece(piece.text[-_AROUND_A_KEY:])]


def _rankings(answer: Answer) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    lists = {"Top": answer.top, "Partial": answer.partial}
    if answer.is_explained:
        lists = {"Top": answer.top, "Next": tuple(explained.likely(answer, answer.partial))}
    for label, keys in lists.items():
        if keys:
            yield label, first_lines(explained.listed(answer, keys), _MOST_KEYS, ("…", ""))


def _facts(answer: Answer) -> Iterator[tuple[str, Phrase]]:
    if answer.sections[1:]:
        yield "In turn", [one_line(", then ".join(answer.keys_in_turn), 200)]
    if answer.capo:
        yield "Sounds", [one_line(answer.capo.sounding_key, 60)]
    if stated := explained.verdict(answer):
        yield "Stated", [one_line(stated, 200)]
    if answer.reply and answer.reply.route:
        yield "Route", [code(answer.reply.route)]
    if answer.reply and answer.reply.called_tool is not None:
        yield "Tool", ["Called" if answer.reply.called_tool else "Not called"]


def _steadiness(result: Result) -> Iterator[tuple[str, Phrase]]:
    """What came of asking more than once."""
    if result.variants:
        yield "Varies", [one_line("; ".join(result.variants), 600)]
    if result.failed_calls:
        yield "Failed", [counted(result.failed_calls, "call")]


def _reasons(answer: Answer) -> Reasons | None:
    if not (answer.key and answer.reasons):
        return None
    more = f"… and {len(answer.reasons) - _MOST_REASONS:,} more"
    lines = first_lines(list(answer.reasons), _MOST_REASONS, more)
    lines += [f"{label}: {text}" if label else text for label, text in explained.facts(answer)]
    return Reasons(answer.key, lines, circle.spots(answer))

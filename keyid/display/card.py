"""One answer as labelled rows, as the `keyid` command prints it."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from keyid.display import circle, explained
from keyid.display.analysis import Analysis, analysis
from keyid.display.columns import row_lines
from keyid.display.styled import Line, Piece, Style, one_line, plain, width_of, wrapped
from keyid.engines import Answer, Traits
from keyid.engines.answer import STATED_KEY, WHAT_IT_CAN_DO
from keyid.engines.ga import GaEngine

_LABEL = 9
_NARROWEST = 20
_NARROWEST_BESIDE_CIRCLE = 58
_WIDEST = 96
_SKIPPED = "This engine does not claim to read this."


def _beside(label: str, lines: Iterable[Line], width: int) -> list[Line]:
    room = max(width - _LABEL, _NARROWEST)
    rows = [row for line in lines for row in wrapped(line, room)]
    return [
        [Piece(("" if place else label).ljust(_LABEL), "faint"), *row]
        for place, row in enumerate(rows)
    ]


def labelled(label: str, texts: Iterable[str], width: int, style: Style = "plain") -> list[Line]:
    """Wraps each text beside the label. A no-break space keeps two words together."""
    return _beside(label, ([Piece(text, style)] for text in texts if text.strip()), width)


def _keys(answer: Answer, keys: Iterable[str]) -> list[str]:
    names = (f"{key} {it}".strip() or "(blank)" for key, it in explained.listed(answer, keys))
    return [", ".join(one_line(name, 60).replace(" ", "\xa0") for name in names)]


def key_rows(answer: Answer, width: int, style: Style = "key") -> list[Line]:
    """The first rows: the answer to what was asked, the key, and any doubt of the reading.

    The style `key` is green: a caller who knows that the key is wrong passes another.
    """
    if not answer.was_asked:
        return labelled("No key", [answer.error or _SKIPPED], width)
    rows = labelled("Answer", [answer.asked.text], width, "strong") if answer.asked else []
    if not explained.is_about_the_chords(answer):
        return rows
    if not answer.top:
        label = "Failed" if answer.failed else "No key"
        rows = labelled(label, [(answer.error or "").strip() or "None was named."], width)
        return rows + labelled("Try", [WHAT_IT_CAN_DO] if answer.is_explained else [], width)
    if answer.is_doubted and style == "key":
        style = "strong"
    label = "Keys" if len(answer.keys_in_turn) > 1 else "Key"
    rows += labelled(label, [explained.key_title(answer) or "(blank)"], width, style)
    return rows + labelled("Doubt", [explained.doubt(answer) or ""], width, "strong")


def parsed_rows(answer: Answer, width: int) -> list[Line]:
    """All that there is to show of a chord parser's answer."""
    if not answer.was_asked:
        return labelled("Skipped", [answer.error or _SKIPPED], width)
    if not (parsed := answer.parsed):
        label = "Failed" if answer.failed else "Refused"
        return labelled(label, [(answer.error or "").strip() or "No reason was given."], width)
    parts = {"Root": parsed.root, "Bass": parsed.bass, "Notes": " ".join(parsed.notes or ())}
    return [
        row for label, it in parts.items() for row in labelled(label, [it or ""], width, "read")
    ]


def rival_rows(answer: Answer, width: int) -> list[Line]:
    """The other likely keys, and the verdict on a stated one."""
    if not answer.is_explained:
        is_only_the_key = len(answer.top) == 1 and not answer.ranking
        lines = [] if is_only_the_key else labelled("Top", _keys(answer, answer.top), width)
        return lines + labelled("Partial", _keys(answer, answer.partial), width)
    if not explained.is_about_the_chords(answer):
        return []
    if len(answer.sections) > 1:
        lines = labelled("Overall", [explained.shares(answer)], width)
    else:
        others = [key for key in answer.top if key != answer.leading_key]
        lines = labelled("Or", _keys(answer, others), width, "strong")
        if not answer.asked:
            lines += labelled(
                "Next", _keys(answer, explained.likely(answer, answer.partial)), width
            )
    return lines + labelled("Stated", [explained.verdict(answer) or ""], width, "strong")


def _short(key: str) -> str:
    return one_line(key.removesuffix(" major").replace(" minor", "m"), _LABEL - 4)


def analysis_rows(analysed: Analysis, width: int) -> list[Line]:
    """Numerals under their chords. A sheet takes the whole width, unless it is in two keys."""
    names = [f"In {_short(key)}" for key in analysed.keys]
    if analysed.is_sheet:
        margin = ["", *names] if len(names) > 1 else []
    else:
        margin = ["Chords", "Numerals", *names[1:]]
    margin = [name.ljust(_LABEL) for name in margin]
    width = max(width, _LABEL + _NARROWEST)
    return [line for row in analysed.rows for line in row_lines(row, width, margin)]


def _read_rows(answer: Answer, width: int) -> list[Line]:
    if answer.top and not answer.lists_chords:
        return labelled("Chords", ["The engine does not say what it read."], width, "faint")
    return labelled("Chords", [" ".join(answer.chords)], width, "read")


def chord_rows(answer: Answer, width: int) -> list[Line]:
    if not explained.is_about_the_chords(answer):
        return []
    return analysis_rows(analysis(answer), width) or _read_rows(answer, width)


def reply_rows(answer: Answer, width: int) -> list[Line]:
    if not (reply := answer.reply):
        return []
    prose = [explained.highlighted_reply(reply)] if reply.text else []
    return _beside("Reply", prose, width) + labelled("Route", [reply.route or ""], width)


def reading_rows(answer: Answer, seen: Sequence[explained.Outcome], width: int) -> list[Line]:
    seen = [it for it in seen if not explained.names_stated_key(answer, it)]
    notes = explained.reading_notes(answer.question, seen)
    # A long song's question is only its chords, so what was left out has no place in it.
    unplaced = [it for it in answer.ignored if it.span[0] == it.span[1]]
    notes += dict.fromkeys(f"{one_line(it.text, 40)} left out: {it.why}" for it in unplaced)
    return labelled("Reading", notes, width)


def scale_rows(answer: Answer, width: int) -> list[Line]:
    """The rows for the scales, and for the key that sounds."""
    facts = explained.facts(answer)
    return [row for label, fact in facts for row in labelled(label, [fact], width)]


def why_rows(traits: Traits, answer: Answer, width: int) -> list[Line]:
    """The reasons for the key, unless something else was asked."""
    if answer.asked:
        return []
    if traits.ga and (decided := GaEngine(*traits.ga).why_first(answer)):
        return labelled("Why", [decided], width)
    # The verdict on a stated key has a row of its own.
    return labelled("Why", [it for it in answer.reasons if STATED_KEY not in it], width)


def _with_circle(rows: list[Line], ring: list[Line]) -> list[Line]:
    edge = max(width_of(plain(row)) for row in rows[: len(ring)]) + 1
    nothing: Line = []
    return [
        [*row, Piece(" " * (edge - width_of(plain(row)))), *arc] if arc else row
        for row, arc in zip_longest(rows, ring, fillvalue=nothing)
    ]


def _outcomes(traits: Traits, answer: Answer) -> Sequence[explained.Outcome]:
    if traits.is_own and not traits.is_replay:
        return [(it.span, "ignored", f"left out: {it.why}") for it in answer.ignored]
    # Only another reader needs checking against ours, and the bench is slow to load.
    from keyid.bench.diagnosis.outcomes import chord_outcomes

    return chord_outcomes(answer) if traits.reads_chords else []


def card(traits: Traits, answer: Answer, width: int) -> list[Line]:
    """The whole answer, with the circle of fifths beside it if there is room. A sheet is below."""
    if traits.takes == "symbol":
        return parsed_rows(answer, width)
    if not explained.is_about_the_chords(answer):
        return key_rows(answer, min(width, _WIDEST))
    beside = width - circle.WIDTH - 1
    ring = circle.circle(answer) if beside >= _NARROWEST_BESIDE_CIRCLE else []
    room = min(beside if ring else width, _WIDEST)
    analysed = analysis(answer)
    outcomes = _outcomes(traits, answer)
    is_misread = any(fate in ("misread", "dropped", "invented") for _, fate, _ in outcomes)
    is_disputed = answer.stated is not None and not answer.stated.agrees
    rows = key_rows(answer, room, "strong" if is_misread or is_disputed else "key")
    rows += rival_rows(answer, room)
    if not analysed.is_sheet:
        rows += analysis_rows(analysed, room) or _read_rows(answer, room)
    reasons = scale_rows(answer, room) + why_rows(traits, answer, room)
    reading = reading_rows(answer, outcomes, room)
    rows += reply_rows(answer, room)
    if not analysed.is_sheet:
        # What another engine misread comes first, since it accounts for the rest.
        rows += reasons + reading if answer.is_explained else reading + reasons
        return _with_circle(rows, ring) if ring else rows
    rows = _with_circle(rows + reasons, ring) if ring else rows + reasons
    rows += [[], *analysis_rows(analysed, width)]
    return [*rows, [], *reading] if reading else rows

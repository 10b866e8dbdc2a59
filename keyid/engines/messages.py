"""What GA gives its language model: the data in its prompt, or the result of `ga_key_identify`."""

from typing import Any

from keyid.engines.answer import (
    EXPLANATIONS,
    MAY_BE_MISREAD,
    STATED_KEY,
    WHAT_IT_CAN_DO,
    Answer,
    RankedKey,
    key_named,
)
from keyid.limits import TOO_LONG

# In UTF-16 code units, as C# counts a string's length.
_LONGEST_GA_QUERY = 256


def diatonic_set(name: str) -> list[str]:
    """A key's seven triads; none for a name that is not a key."""
    key = key_named(name)
    return list(map(str, key.triads)) if key else []


def _unranked(key: str) -> RankedKey:
    return RankedKey(key, relative=None, score=0, matches=0, total=0)


def _candidates(answer: Answer, keys: tuple[str, ...]) -> list[RankedKey]:
    """The ranking's entry for each key. A live engine may name keys without ranking them."""
    ranked = {candidate.key: candidate for candidate in answer.ranking}
    return [ranked.get(key, _unranked(key)) for key in keys]


def _bullet(candidate: RankedKey) -> str:
    count = f"  ({candidate.matches}/{candidate.total} chords diatonic)" if candidate.total else ""
    chance = "" if candidate.probability is None else f"  probability {candidate.probability:.2f}"
    return f"• {candidate.key}{count}{chance}"


def prompt_data(answer: Answer) -> str:
    if not answer.top:
        return answer.asked.text if answer.asked else answer.error or "No key was named."
    has_chances = any(candidate.probability is not None for candidate in answer.ranking)
    order = "likeliest first" if has_chances else "all tied at the highest score"
    lines = [f"── TOP MATCHES ({order}) ──"]
    for candidate in _candidates(answer, answer.top):
        lines.append(_bullet(candidate))
        if candidate.relative:
            lines.append(f"  Relative key : {candidate.relative}")
        lines.append(f"  Diatonic set : {', '.join(diatonic_set(candidate.key))}")
    if answer.partial:
        lines += ["", "── PARTIAL MATCHES ──", *map(_bullet, _candidates(answer, answer.partial))]
    return "\n".join(lines)


def _tool_candidate(candidate: RankedKey) -> dict[str, Any]:
    fields = {
        "key": candidate.key,
        "relativeKey": candidate.relative or "",
        "matchCount": candidate.matches,
        "totalChords": candidate.total,
        "diatonicSet": diatonic_set(candidate.key),
    }
    if candidate.probability is not None:
        fields["probability"] = candidate.probability
    return fields


def _tool_error(answer: Answer) -> str | None:
    if answer.error == TOO_LONG:
        return TOO_LONG
    if not answer.question.strip():
        return "The query is empty."
    length = len(answer.question.encode("utf-16-le", "surrogatepass")) // 2
    is_like_ga = not answer.is_explained
    if is_like_ga and length > _LONGEST_GA_QUERY:
        return f"The query is longer than {_LONGEST_GA_QUERY} characters."
    return answer.error


def _in_brief(answer: Answer) -> str:
    """The answer to what was asked, or else the key; with a warning if the reading is doubted."""
    if answer.asked:
        text = answer.asked.text
    elif not answer.top:
        return WHAT_IT_CAN_DO
    elif answer.sections:
        text = f"The keys are {', then '.join(answer.keys_in_turn)}."
    elif (mode := answer.leading_mode) and mode.is_modal:
        text = f"The mode is {mode.scale}, a form of {answer.leading_key}."
    elif answer.leading_key != answer.key:
        text = f"The chords agree with {STATED_KEY}, {answer.leading_key}."
    else:
        text = f"The likeliest key is {answer.key}."
    if answer.is_doubted:
        where = f": check “{answer.doubted_text}”" if answer.doubted_text else ""
        text += f" But {MAY_BE_MISREAD}{where}."
    return text


def tool_result(answer: Answer) -> dict[str, Any]:
    """The result of the tool, with GA's fields and limits.

    An engine that explains itself takes any length, puts its `answer` first and adds more fields.
    """
    result: dict[str, Any] = {"answer": _in_brief(answer)} if answer.is_explained else {}
    if error := _tool_error(answer):
        answer = Answer(answer.question, answer.engine)  # With an error, GA's lists are empty.
    result |= {
        "recognizedChords": list(answer.chords),
        "topCandidates": list(map(_tool_candidate, _candidates(answer, answer.top))),
        "partialMatches": list(map(_tool_candidate, _candidates(answer, answer.partial))),
        "totalChords": answer.ranking[0].total if answer.ranking else len(set(answer.chords)),
    }
    if error:
        result["error"] = error
    elif answer.is_explained:
        fields = answer.to_dict()
        for name in (*EXPLANATIONS, "reading_probability"):
            result[name] = fields[name]
    return result

"""An answer as one line of JSON.

Readings and ranked keys are most of it. Their parts recur, and joining remembered parts takes half
the time of building dicts for `json.dumps`.
"""

import json
from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Any

from keyid.memo import Memo

if TYPE_CHECKING:
    from keyid.engines.answer import Answer, RankedKey, Reading

_encode = json.JSONEncoder(check_circular=False).encode


def _members(*names: str, before: str = "", after: str = "") -> Callable[[Any], str]:
    """From some values to their part of an object, remembered."""

    def text(values: tuple[Any, ...]) -> str:
        return before + _encode(dict(zip(names, values, strict=False)))[1:-1] + after

    return Memo(text).__getitem__


_chord = _members("root", "quality", "seventh", "bass", after="}")
_key = _members("key", "relative", before="{")
_count = _members("matches", "total", before=", ")
_score = Memo[float, str](', "score": {}'.format).__getitem__
_probability = Memo[float, str](', "probability": {}}}, '.format, 16384).__getitem__


def _readings(readings: tuple["Reading", ...], is_explained: bool) -> str:
    names = slice(1, None if is_explained else 3)
    return ", ".join(
        [f'{{"span": [{it[0][0]}, {it[0][1]}], {_chord(it[names])}' for it in readings]
    )


def _ranking(ranking: tuple["RankedKey", ...]) -> str:
    if not ranking:
        return ""
    names, relatives, matches, totals, scores, chances = zip(*ranking, strict=True)
    keys = map(_key, zip(names, relatives, strict=True))
    counts = map(_count, zip(matches, totals, strict=True))
    if None in chances:
        return ", ".join(map('{}{}, "score": {}}}'.format, keys, counts, scores))
    parts = zip(keys, counts, map(_score, scores), map(_probability, chances), strict=True)
    return "".join(chain.from_iterable(parts))[:-2]


def to_json(answer: "Answer") -> str:
    fields: dict[str, Any] = {
        "question": answer.question,
        "engine": answer.engine,
        "chords": answer.chords,
        "top": answer.top,
        "partial": answer.partial,
        "error": answer.error,
    }
    if is_explained := answer.numerals is not None:
        fields |= {
            "numerals": answer.numerals,
            "mode": answer.mode and answer.mode._asdict(),
            "reasons": answer.reasons,
            "ignored": [item._asdict() for item in answer.ignored],
            "sections": [section._asdict() for section in answer.sections],
            "capo": answer.capo and answer.capo._asdict(),
        }
    readings, ranking = _readings(answer.readings, is_explained), _ranking(answer.ranking)
    return f'{_encode(fields)[:-1]}, "readings": [{readings}], "ranking": [{ranking}]}}'

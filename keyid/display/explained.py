"""The parts of an answer, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from keyid.display.styled import Line, Piece, Style, one_line
from keyid.engines.answer import MAY_BE_MISREAD, Answer, Capo, Reply, key_named
from keyid.reading import Span
from keyid.theory.key import sounding, usual
from keyid.wording import in_a_sentence, some_of

_MOST_NAMED = 8
# Besides the keys' own scales. A player has no use for more.
_MOST_OTHER_SCALES = 2
_LEAST_CHANCE = 0.01
# A place in a text, what became of it, and a note on that.
Outcome = tuple[Span, Style, str]


def highlighted(question: str, outcomes: Sequence[Outcome]) -> Line:
    """The question, with each chord in the style of what became of it."""
    line, at = [], 0
    for (start, end), fate, _ in outcomes:
        line += [Piece(question[at:start]), Piece(question[start:end], fate)]
        at = end
    return [piece for piece in [*line, Piece(question[at:])] if piece.text]


def highlighted_reply(reply: Reply) -> Line:
    """A model's prose, with the keys that were read from it picked out."""
    text = reply.text or ""
    return highlighted(text, [(span, "read", "") for span in sorted(reply.spans)])


def reading_notes(question: str, outcomes: Sequence[Outcome]) -> list[str]:
    """What the highlighting says, for where there is no colour: `F# read as F`."""
    texts: dict[str, dict[str, None]] = {}
    for (start, end), _, note in outcomes:
        if note and start < end:
            texts.setdefault(note, {})[one_line(question[start:end], 40)] = None
    return [f"{some_of(list(symbols), _MOST_NAMED)} {note}" for note, symbols in texts.items()]


def percent(probability: float) -> str:
    """A percentage; never a flat 0% or 100%, which a model cannot promise."""
    if probability > 0.99:
        return ">99%"
    return "<1%" if probability < _LEAST_CHANCE else f"{probability:.0%}"


def listed(answer: Answer, keys: Iterable[str]) -> list[tuple[str, str]]:
    """Keys with their probability or, failing that, their count of matches."""
    measures = {
        key.key: f"{key.matches}/{key.total}"
        if key.probability is None
        else percent(key.probability)
        for key in answer.ranking
    }
    return [(key, measures.get(key, "")) for key in keys]


def likely(answer: Answer, keys: Iterable[str]) -> list[str]:
    """Those of some keys that have a chance worth naming."""
    chances = {it.key: it.probability for it in answer.ranking if it.probability is not None}
    return [key for key in keys if chances.get(key, 1) >= _LEAST_CHANCE]


def is_about_the_chords(answer: Answer) -> bool:
    """Whether their key and analysis are worth showing: not if a fact was only looked up."""
    if not (asked := answer.asked):
        return True
    # A chord or two, in a key that the asker gives, are only an excerpt of the song.
    fewest = 3 if asked.kind == "why" and answer.stated else 2
    return asked.kind != "belongs" and len(set(answer.chords)) >= fewest


def key_title(answer: Answer) -> str:
    """The key as a musician would name it, such as `G major 97%` or `A dorian (A minor 80%)`."""
    if len(keys := answer.keys_in_turn) > 1:
        title = ", then ".join(map(key_name, keys))
    else:
        [(key, measure)] = listed(answer, [answer.leading_key or ""])
        title = f"{key_name(one_line(key, 60))} {measure}".strip()
        if (mode := answer.leading_mode) and mode.is_modal:
            title = f"{one_line(mode.scale, 60)} ({title})"
        if answer.capo and answer.leading_key == answer.capo.shape_key:
            title += f", sounding {answer.capo.sounding_key}"
    return f"{title}, but {MAY_BE_MISREAD}" if answer.is_doubted else title


def doubt(answer: Answer) -> str | None:
    """How sure a doubted reading is, and the stretch to check."""
    if not answer.is_doubted:
        return None
    where = f" from “{one_line(answer.doubted_text, 120)}”" if answer.doubted_text else ""
    sure = percent(answer.reading_probability or 0)
    return f"Check the chords read{where}: {sure} sure. A plain list is read exactly."


def key_name(name: str) -> str:
    """`A# major (usually written Bb major)`; any other name is left as it is."""
    key = key_named(name)
    return f"{name} (usually written {usual(key)})" if key and usual(key) != key else name


def shares(answer: Answer) -> str:
    """How many chords each key has, with the main key first."""
    counts = Counter({answer.top[0]: 0})
    for section in answer.sections:
        counts[section.key] += section.stop - section.start
    (main, count), *others = counts.items()
    rest = [f"{count} in {key}" for key, count in others]
    return some_of([f"{count} chords in {main}", *rest], _MOST_NAMED)


def names_stated_key(answer: Answer, outcome: Outcome) -> bool:
    """Whether a name that was left out is the stated key, which has a row of its own."""
    (start, end), fate, _ = outcome
    if not answer.stated or fate != "ignored":
        return False
    named, stated = key_named(answer.question[start:end]), key_named(answer.stated.key)
    return bool(named and stated and named.tonic == stated.tonic)


def verdict(answer: Answer) -> str | None:
    """A sentence on whether the chords agree with a stated key."""
    if not (stated := answer.stated):
        return None
    shapes = f", with shapes in {stated.shape_key}" if stated.shape_key else ""
    if stated.agrees:
        return f"{stated.name}{shapes}: the chords agree"
    if stated.mode:
        found = answer.mode.scale if answer.mode else answer.key
        why = "not every chord is in it" if found == stated.name else f"{found} is likelier"
        return f"{stated.name}{shapes}: {why}"
    if (stated.shape_key or stated.key) in answer.keys_in_turn:
        return f"{stated.key}{shapes}: a part of the piece is in it"
    if set(stated.roles) == {"diatonic"}:
        return f"{stated.key}{shapes}: it has all these chords, but {answer.key} is likelier"
    return f"{stated.key}{shapes}: the chords disagree, and point to {answer.key}"


def _scales(answer: Answer) -> list[str]:
    mode = answer.leading_mode
    scales = (answer.stated and answer.stated.scales) or answer.scales
    if not scales:
        return [f"{mode.scale}: {' '.join(mode.notes)}"] if mode else []
    texts = [_with_notes(it.scale, it.notes, it.undecided) for it in scales if it.key]
    others = sorted((it for it in scales if not it.key), key=lambda it: -len(it.chords))
    for it in others[:_MOST_OTHER_SCALES]:
        over = f"Over {in_a_sentence(it.chords)}, " if it.chords else ""
        texts.append(over + _with_notes(it.scale, it.notes, it.undecided))
    return texts


def _with_notes(scale: str, notes: Sequence[str], undecided: Sequence[Sequence[str]]) -> str:
    text = f"{scale}: {' '.join(notes)}"
    choices = ", and ".join(" or ".join(pair) for pair in undecided)
    return f"{text}; the chords allow {choices}" if choices else text


def _sound(answer: Answer, capo: Capo) -> tuple[str, str]:
    shapes, heard = [capo.shape_key], [capo.sounding_key]
    if keys := list(filter(None, map(key_named, answer.keys_in_turn))):
        shapes = list(map(str, keys))
        heard = [str(sounding(key, capo.fret + capo.shift)) for key in keys]
    causes = [f"fret {capo.fret}"] if capo.fret else []
    if size := abs(capo.shift):
        way = "up" if capo.shift > 0 else "down"
        causes.append(f"{way} {size} semitone{'s' if size > 1 else ''}")
    text = f"shapes in {', then '.join(shapes)}, sounding {', then '.join(heard)}"
    return "Capo" if capo.fret else "Sounds", f"{' and '.join(causes).capitalize()}: {text}"


def facts(answer: Answer) -> list[tuple[str, str]]:
    """The scales and the sounding key. Only the first row of a kind has a label."""
    scales = [] if answer.asked else _scales(answer)
    rows = [("" if place else "Scale", text) for place, text in enumerate(scales)]
    return [*rows, _sound(answer, answer.capo)] if answer.capo else rows

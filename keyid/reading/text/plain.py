"""The fast path: one list of chords, alone or among words that cannot change its reading.

It gives what the rules would, or nothing.
"""

import re
from functools import lru_cache
from itertools import pairwise

from keyid.memo import Memo
from keyid.reading.found import Chart
from keyid.reading.notes import meanings
from keyid.reading.signs import DASHES
from keyid.reading.suffixes import parse_suffix
from keyid.reading.symbols import LONGEST_SYMBOL
from keyid.reading.text import lexicon
from keyid.reading.text.words import Word, split_chunk
from keyid.reading.written import continues_name
from keyid.theory import Chord, Note

MOST_BRIEF_WORDS = 16
_MOST_CAPITALS = 2  # More, and the text may be a title, where `A` is no surer than `a`.
_BARS = ("-", "|", "/", "→", "->", "–")
_OPENERS = "is are está does play for with"
_KNOWN = meanings({"|": " ".join(_BARS), "o": _OPENERS, "s": "la mi si do", "w": "?"})
# With one of these in a text, a row of letters may be no progression.
_TELLING_WORDS = frozenset().union(
    *(lexicon.TUNING, lexicon.STRING, lexicon.ABOUT_NOTES, lexicon.CAPO, lexicon.ONE_CHORD),
    *(lexicon.NAMED, lexicon.THING, lexicon.INSTRUMENT, lexicon.MODULATE, lexicon.FORM),
    lexicon.LANGUAGES["german"] | {"tune", "standard", "nc"},
)
# `AM`, `C-`, `C7+`, the pitch `C4` and Harte's `E/7`.
_BY_HABIT = rf"[M{re.escape(DASHES)}]$|7\+|^[A-G][b#♭♯]?(?:4|/[b#]?\d+)$"
# A symbol as a lead sheet prints it, which nothing else resembles.
_ORDINARY = re.compile(
    r"(?P<root>[A-G][b#]?)(?![b#])"
    r"(?P<suffix>(?:m|maj|dim|aug|sus[24]|add|[b#]?(?:[5679]|1[13]))*)"
    r"(?:/(?P<bass>[A-G][b#]?))?"
)
# A text's outline has a letter for each word: `c` is a chord in letters and `d` one in solfège;
# `w` is a word, `W` a capitalised one, `o` an opener and `s` a small word. `|` is any bar.
_WORDS = r"(?:s?[wWo])*"
_OUTLINE = re.compile(
    rf"(?:{_WORDS}(?:c{{3,}}|d{{3,}}|c(?:\|c){{2,}}|d(?:\|d){{2,}})"
    rf"|(?:{_WORDS}o)?(?:c(?:,c){{2,}}|d(?:,d){{2,}}))[?.]?{_WORDS}"
)
# The text between two spaces: its outline, and its chords with their places in it.
_Chunk = tuple[str, tuple[tuple[int, int, Chord], ...]]


def read_plain(text: str) -> Chart | None:
    outline, chords, spans, at = "", [], [], 0
    for typed in text.split(" "):
        if (length := len(typed)) > LONGEST_SYMBOL or not (chunk := _chunks[typed]):
            return None
        letters, found = chunk
        outline += letters
        for start, end, chord in found:
            chords.append(chord)
            spans.append((at + start, at + end))
        at += length + 1
    return Chart(tuple(chords), tuple(spans)) if _is_plain(outline) else None


@lru_cache(maxsize=256)
def _is_plain(outline: str) -> bool:
    is_brief = len(outline) - len(outline.strip("wWos")) <= MOST_BRIEF_WORDS
    return is_brief and outline.count("W") <= _MOST_CAPITALS and bool(_OUTLINE.fullmatch(outline))


@Memo
def _chunks(typed: str) -> _Chunk | None:
    """What a chunk is, if that is beyond doubt."""
    if typed in _KNOWN:
        return _KNOWN[typed], ()
    if (parts := _ORDINARY.fullmatch(typed)) and (on_c := parse_suffix(parts["suffix"])):
        bass = Note.named(parts["bass"]) if parts["bass"] else None
        return "c", ((0, len(typed), on_c.on(Note.named(parts["root"]), bass)),)
    if not (words := split_chunk(typed)):
        return None
    spans = [(offset, offset + len(word.text)) for offset, word in words]
    lead, first, trail = typed[: spans[0][0]], words[0][1], typed[spans[-1][1] :]
    if len(words) == 1 and _is_calm(first) and lead in ("", "¿") and trail in ("", *"?.,:"):
        return "w" if first.text.islower() else "W", ()
    are_barred = all(typed[end:start] in _BARS for (_, end), (start, _) in pairwise(spans))
    chords = tuple(
        (*span, word.chord)
        for span, (_, word) in zip(spans, words, strict=True)
        if word.chord and word.notation == first.notation and _is_sure(word)
    )
    if lead or trail not in ("", *"?.,") or not are_barred or len(chords) < len(words):
        return None
    return "|".join(("d" if first.notation == "solfege" else "c") * len(chords)) + trail, chords


def _is_sure(word: Word) -> bool:
    """No habit of the writer's could change this chord."""
    is_capitalised = word.text[0].isupper() and word.notation != "german"
    if word.notation == "solfege":
        is_capitalised &= word.text[1].islower()
    return is_capitalised and word.shape != "unlikely" and not re.search(_BY_HABIT, word.text)


def _is_calm(word: Word) -> bool:
    if word.shape != "word" or (word.text.isupper() and word.text != "I"):
        return False
    return word.folded not in _TELLING_WORDS and not continues_name(word.folded)

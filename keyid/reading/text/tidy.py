"""Undoes what editors and keyboards do to a text, and remembers where each character was."""

import re
import unicodedata
from collections.abc import Sequence

_SAME_WIDTH = str.maketrans("‘’ʼ´“”„«»，、。？！：；（）［］｜", '\'\'\'\'""""",,.?!:;()[]|')
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff"
_ACCENTS = "\u0300-\u036f"


def tidy(text: str) -> tuple[str, Sequence[int]]:
    """Line ends are LF, punctuation is ASCII, accents are composed and nothing is invisible.

    With the tidy text comes the place of each of its characters in the text as it was typed.
    """
    text = text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii():
        text = re.sub(r"[\x85\u2028\u2029]", "\n", text.translate(_SAME_WIDTH))
        # A zero-width space may be all that parts two chords.
        text = re.sub(r"[^\S\n\t]|(?<=[\w#])\u200b(?=[A-G])", " ", text)
    if text.isascii() or not re.search(f"[{_INVISIBLE}{_ACCENTS}]", text):
        return text, range(len(text) + 1)
    seen = list(re.finditer(f"[^{_INVISIBLE}{_ACCENTS}][{_ACCENTS}]?", text))
    composed = "".join(unicodedata.normalize("NFC", each[0])[0] for each in seen)
    return composed, [*(each.start() for each in seen), len(text)]

"""Cleans a text of what editors and keyboards did to it, and of links, tags and tablature."""

import re
import unicodedata
from collections.abc import Sequence

from keyid.reading.text import reasons

Markup = list[tuple[re.Match[str], str]]
_SAME_WIDTH = str.maketrans("‘’ʼ´“”„«»，、。？！：；（）［］｜", '\'\'\'\'""""",,.?!:;()[]|')
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff"
_ACCENTS = "\u0300-\u036f"
# Stands where something was blanked out, so that the words on either side are not neighbours.
BREAK = "\0"
_UNSEEN = (
    r"(?i)\[/?(?:ch|tab|code|quote)\]|\[([biu])\](?=.{0,200}?\[/\1\])|\[/[biu]\]"
    r"|</?(?:[biup]|br|em|strong|span|div|pre|code|sup|li|ul|td|tr|a)"
    r"(?: [\w -]+=[^<>\n]{0,200})?(?: ?/)?>"
    r"|&(?:nbsp|amp|gt|lt|quot|[nm]dash|rarr);"
)
_SEEN = {
    reasons.LINK: r"(?<![\w.@-])(?:(?:https?://|www\.)[^\s)\]>]+|[\w.+-]{0,64}+@[^\W\d][\w.-]*"
    r"|[\w.-]{1,64}\.(?:com|org|net|be)\b(?:/[^\s)\]>]*)?)",
    reasons.FILE: r"(?<![\w#/\\:-])[\w#/\\:-]++\.(?:pdf|txt|mp[34]|wav|midi?|cho|gp[x\d]?|docx?"
    r"|png|jpg)\b",
    reasons.ANNOTATION: r"\[\*[^*\[\]\n]*\]",
    reasons.TABLATURE: r"(?<!\S)[A-Za-h][b#♭♯]?\d? {0,3}(?:[|:\[]{1,2} ?|(?=[-–—─]{2,80}\d))"
    r"(?=[\dxof*]{0,3}[-–—─])(?=(?:[^-–—─\s]{0,12}[-–—─]){3})"
    r"[-–—─\d|:hpbrsvtxXfgo/\\~^*.()<>=\]\"']++(?![^\s,?])",
    reasons.STROKE: r"\b(?=[D ,/-]{1,12}U[DU]*\b)[DU]+(?:[ ,/-]+[DUX]+\b)+",
    reasons.SECTION: r"(?<!\S)\(?[a-g]\)(?= +[A-H])",
    reasons.NO_CHORD: r"\b(?:N\.C\b\.?|n\.c\.|N/?C\b)",
    reasons.ABBREVIATION: r"(?<![\w.])(?:(?=(?:[A-Z]\. ?){0,3}[I-Z]\.)(?:[A-Z]\. ?){2,}"
    r"|D\. ?[CS]\.|[A-Za-z]\.[A-Za-z]\.(?!\w)|D\.[CS]\b(?!\.)|(?:e\.g|i\.e|a\.m)\b)",
}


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


def blank_markup(text: str) -> tuple[str, Markup]:
    """The text with its markup blanked out, and each part of that which a reader sees, with why."""
    text, parts = re.sub(_UNSEEN, lambda tag: " " * len(tag[0]), text), []
    if re.search(r"[A-G][b#]?m?\(1\)", text):  # Then `G(4)` gives a degree too, and is no sus4.
        text = re.sub(r"\([1-7]\)", "   ", text)
    for why, pattern in _SEEN.items():
        if found := [(part, why) for part in re.finditer(pattern, text)]:
            parts += found
            text = re.sub(pattern, lambda part: BREAK * len(part[0]), text)
    return text, parts

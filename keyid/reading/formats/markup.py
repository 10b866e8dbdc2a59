"""Markup languages: telling them from plain text, and parsing XML safely."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from keyid.reading.formats import Malformed
from keyid.reading.found import Span

MARKUP_SUFFIXES = {".html": "HTML", ".htm": "HTML"}

_HTML_TAGS = (
    "html|head|body|meta|link|title|style|script|main|article|section|table|tr|div|span|font|pre|p"
    "|h[1-6]|[ou]l|li"
)
_OPENINGS = {
    "RTF": r"\{\\rtf",
    "LilyPond": r'(?:%.*+\s*+)*+\\version\s*"',
    "HTML": rf"(?:<\?xml[^>]*>\s*)?(?:<!doctype html|<!--|<(?:{_HTML_TAGS})[\s>])|MIME-Version:",
    # Without a declaration, one element must hold all the others.
    "XML": r"<\?xml|<(\w+)(?:\s[^<>]*)?>\s*<(?s:.*)</\1>\s*$",
}


def markup_of(text: str) -> str | None:
    """The name of the markup language that a text opens in, if any."""
    start = text.lstrip()
    return next((name for name, it in _OPENINGS.items() if re.match(it, start, re.I)), None)


def extent(text: str, tag: str) -> Span:
    """Where the first element whose name matches `tag` starts and ends, its own tags included."""
    opening = re.search(rf"<(?:{tag})(?:\s[^<>]*)?>\s*<", text)
    start = opening.start() if opening else 0
    closing = re.compile(rf"</(?:{tag})\s*>").search(text, start)
    return start, closing.end() if closing else len(text)


def parse_xml(text: str, root: str) -> Element:
    """The element that `extent` finds. No entity can be declared, expanded or fetched."""
    start, end = extent(text, root)
    # ElementTree's own parser would copy a namespace, however long, into every name.
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    # An entity stays as it was typed. With a document type assumed, an unknown one is no error.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: builder.data(f"&{name};")
    try:
        parser.Parse(text[start:end].encode(errors="replace"), True)
    except expat.ExpatError as error:
        line = text.count("\n", 0, start) + error.lineno
        raise Malformed(line, f"its XML cannot be read: {expat.ErrorString(error.code)}") from None
    return builder.close()

"""Styled text in the theme's colours. Users' text never passes through markup."""

from collections.abc import Iterable

from textual.content import Content
from textual.style import Style as TextualStyle

from keyid.display.styled import Line, Style, printable

# Whatever a colour says, a character or a text style says too. Green is kept for what is right.
STYLES: dict[Style, str] = {
    "plain": "",
    "strong": "bold",
    "faint": "$foreground 65%",
    "key": "bold $text-success",
    "read": "bold $text-primary",
    "misread": "bold reverse $text-warning",
    "dropped": "strike $text-error",
    "invented": "italic underline $text-accent",
    "ignored": "underline $foreground 65%",
    "changed": "bold $text-accent",
    "shade1": "$text-primary",
    "shade2": "bold $text-primary",
    "shade3": "bold reverse $text-primary",
    "=": "bold $text-success",
    "~": "bold $text-warning",
    "x": "bold $text-error",
    "r": "bold $text-violet",
    "·": "$foreground 65%",
    "-": "$foreground 65%",
    "!": "bold reverse $text-error",
}


def paint(line: Line) -> Content:
    return Content.assemble(*((printable(text), STYLES[style]) for text, style in line))


def paint_all(lines: Iterable[Line]) -> Content:
    return Content("\n").join(map(paint, lines))


def clickable(content: Content, action: str) -> Content:
    return content.stylize(TextualStyle.from_meta({"@click": action}))

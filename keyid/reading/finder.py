"""Finds the chords in a text."""

from msgspec.structs import replace

from keyid.reading.formats import Format, Malformed, format_of
from keyid.reading.found import Chart, Ignored
from keyid.reading.text.plain import read_plain

_LONGEST_QUOTATION = 40


def read(text: str) -> Chart:
    """The chords of a list, a sentence, a chord sheet or a song file. Any text can be read."""
    if chart := read_plain(text):
        return chart
    if text.lstrip().startswith("{\\rtf"):
        return Chart((), (), (_rest_of(text, 0, "this is RTF; save the song as plain text"),))
    if form := format_of(text):
        return _read_first_song(text, form)
    # Most questions are plain, and a one-shot command should not pay for loading the rules.
    from keyid.reading.text.rules import read_by_rules

    return read_by_rules(text)


def _read_first_song(text: str, form: Format) -> Chart:
    first, *others = form.reader.split(text)
    try:
        chart = form.reader.read(first)
    except Malformed as fault:
        return Chart((), (), (_rest_of(text, 0, f"line {fault.line}: {fault.cause}"),))
    if not others:
        return chart
    why = f"only the first of {len(others) + 1:,} songs is read"
    return replace(chart, ignored=(*chart.ignored, _rest_of(text, len(first), why)))


def _rest_of(text: str, start: int, why: str) -> Ignored:
    """The text from `start` on, listed as left out and quoted by its opening."""
    opening = text[start : start + _LONGEST_QUOTATION].partition("\n")[0]
    return Ignored((start, start + len(opening)), opening, why)

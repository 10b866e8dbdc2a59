"""Finds the chords in a text."""

from keyid.reading.found import Chart
from keyid.reading.text.plain import read_plain


def read(text: str) -> Chart:
    """The chords of a list, a sentence or a chord sheet. Any text can be read."""
    if chart := read_plain(text):
        return chart
    # Most questions are plain, and a one-shot command should not pay for loading the rules.
    from keyid.reading.text.rules import read_by_rules

    return read_by_rules(text)

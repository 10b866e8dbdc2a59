"""Finds the chords in a text."""

import re

from keyid.reading.found import Chart, Found
from keyid.reading.symbols import parse_symbol


def read(text: str) -> Chart:
    words = re.finditer(r"[^\s?,.]+", text)
    return Chart(tuple(Found(w.span(), chord) for w in words if (chord := parse_symbol(w[0]))))

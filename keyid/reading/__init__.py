"""Chord symbols and key names, and finding chords in sentences and chord sheets."""

from keyid.reading.finder import read
from keyid.reading.found import Chart, Found, Ignored, Span
from keyid.reading.keys import KeyName, parse_key
from keyid.reading.symbols import parse_symbol

__all__ = ["Chart", "Found", "Ignored", "KeyName", "Span", "parse_key", "parse_symbol", "read"]

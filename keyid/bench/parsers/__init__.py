"""Chord parsers, judged by the notes that they hear in a symbol."""

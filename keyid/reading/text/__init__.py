"""Finds the chords in a text. `plain` is the fast path, and `rules` lists the other steps."""

"""What the chords do in the chosen key, in words. docs/harmony.md describes what is said."""

"""Finds the chords in a text. `plain` answers for a plain list, and `rules` runs these steps:

1. Words: `tidy` cleans the text, `words` and `tokens` split it, `names` joins `F sharp minor`,
   and `series` groups the tokens that could be chords.
2. What is no chord: `sheets` labels lyrics, `homonyms` words, `mentions` keys, and `rows` notes.
3. What is played: `progression` keeps the lists, or gathers lone chords if there is none.
4. The rest of the chart: `habits` respells chords, and `stated` and `sounding` add facts.

The rules' words are in `lexicon`, their phrases in `cues`, and their labels in `reasons`.
"""

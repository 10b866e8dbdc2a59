"""Finds the chords in a text. `plain` answers for a plain list, and `rules` runs these steps:

1. Words: `tidy` cleans the text, `words` and `tokens` split it, `names` joins `F sharp minor`,
   and `respelling` rereads a symbol by those around it.
2. What is no chord: `sheets` labels lyrics, `homonyms` words, and `mentions` keys and strings.
3. What is played: `series` groups what is left, `features` describes each series, and `choice`
   weighs them by `weights.tsv`.
4. The rest of the chart: `stated` finds a stated key, and `sounding` a capo or a tuning.

The rules' words are in `lexicon`, their phrases in `cues`, and their labels in `reasons`.
"""

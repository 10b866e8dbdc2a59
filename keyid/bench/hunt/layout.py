"""How a list of chords is typed."""

# Each with what a finding would call it.
NAMES = {
    "letters": "",
    "small": "small letters",
    "solfège": "solfège",
    "words": "words",
    "spelled": "letters, with their qualities in words",
    "hyphenated": "words",
    "spelled but for major": "letters, with their qualities in words",
    "spaced": "two parts, with a space before the suffix",
    "capital solfège": "solfège",
}
IN_WORDS = ("words", "hyphenated", "spelled", "spelled but for major")
SYLLABLES = dict(zip("CDEFGAB", ("Do", "Re", "Mi", "Fa", "Sol", "La", "Si"), strict=True))
SUFFIX_WORDS = {
    "": " major", "m": " minor", "dim": " diminished", "aug": " augmented",
    "maj7": " major 7", "m7": " minor 7", "7": " dominant 7", "m9": " minor ninth",
    "m7b5": " half-diminished", "dim7": " diminished 7th",
}  # fmt: skip
SIGNS = ("#b", "♯♭", "#♭", "♯b")
# Quoted chords in square brackets, as a program prints a list.
IN_CODE = ('"{}"', "'{}'")

# One that starts with a line break makes a block, and also stands before the first chord.
SEPARATORS = (
    " ", ", ", " - ", "-", " | ", "\n", ",", "\t", "  ", " -> ", " → ", " – ", "; ", " / ", "|",
    "\u00a0", "\r\n", " then ", "–", " — ", "—", "->", "→", " > ", " => ", " to ", " and ",
    ", then ", "/", ";", "      ", " , ", " -- ", "... ", "… ", " · ", " • ", " + ", " || ",
    " / / / | ", "\u2009", "\u3000", "，", " & ", " ~ ", ">", "=>", " --> ", " ⇒ ", "--",
    " . . . ", "...", ",\t", " \\ ", "\u202f", "\u2003", "、", "\n\n", "\n• ", "\n{number}) ",
    ",\n", "\n- ", "\n* ", "\n{number}. ", "\n    ", "\n{lyric}\n",
)  # fmt: skip
# In place of the separator, at the recipe's place.
BREAKS = (
    "", "\n", " | ", "\r\n", "\n\n", ", ", " - ", " ", "; ", " |\n| ", " N.C. ", "\nChorus: ",
    "\n[Chorus]\n", "\n{lyric}\n", " and then ", " followed by ", " % ", " | % | ", ". Then ",
    ". The chorus goes ", " in the verse and ", ", but then ", ", back to ", " \n", ",\n",
    " -\n", "\n  ", "\n\t", "\n\n\n", "\n---\n", "\n\nBridge:\n", "\r", "  ", "    ", "\t",
    "\u00a0", "\u200b ", " || ", " :||: ", " / ", " // ", ",, ", "<br>",
)  # fmt: skip
# In place of the separator, before the last chord.
LAST_JOINTS = (
    "", " and ", ", and ", " & ", " and finally ", ", ending on ", ", then ", " and back to ",
    " resolving to ", " plus ",
)  # fmt: skip
_MARKS = (
    "{}", '"{}"', "[{}]", "({})", "'{}'", "`{}`", "**{}**", "“{}”", "*{}*", "‘{}’", "_{}_",
    "<b>{}</b>",
)  # fmt: skip
AROUND_CHORDS = (*_MARKS, "[{}]{lyric}")
# Around the chords at the recipe's place.
AROUND_SOME = (
    "{}", "({})", "{} x2", "{} (x2)", "{}*", "[{}]", '"{}"', "**{}**", "{}(x4)", "{} (2 bars)",
    "{} (hold it)", "{} / /", "{}///", "{}...", "{} (barre)",
)  # fmt: skip
AROUND_LISTS = (
    *_MARKS, "| {} |", "|{}|", "|: {} :|", "«{}»", "{{}}", "<{}>", "( {} )", "||: {} :||",
    "| {} ||", "[ {} ]", "„{}“", "```{}```", '("{}")', "{} etc", "{} (repeat)", "{} x4",
    "{} (2x)", "{} ×2", "\n```\n{}\n```", "\n> {}", "\n- {}", "\n1. {}", "\n    {}",
    "\nIntro - {}", "\nVerse 1:\n{}", "\nVerse: {}", "\n[Verse 1]\n{}",
)  # fmt: skip
LYRICS = ("walking down the road", "nothing left to say", "waiting for the rain", "take me home")

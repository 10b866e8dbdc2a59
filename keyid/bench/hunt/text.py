"""Tables of text around the chords. The first entry of each is the plain one; `{}` is the rest."""

NOTATIONS = ("letters", "signs", "lowercase", "solfege", "words", "hyphenated words")
SUFFIX_WORDS = {
    "": " major", "m": " minor", "dim": " diminished", "aug": " augmented", "maj7": " major 7",
    "m7": " minor 7", "7": " dominant 7", "m7b5": " half-diminished", "dim7": " diminished 7th",
}  # fmt: skip

# These go with anything. The other separators go only with plain letters and no decoration.
USUAL_SEPARATORS = (" ", ", ", " - ", " | ", " -> ", " → ")
SEPARATORS = (
    *USUAL_SEPARATORS, "-", "\n", ",", "\t", "  ", " – ", "; ", " / ", "|", "\u00a0", "\r\n",
    " then ", "–", " — ", "—", "->", "→", " > ", " => ", " to ", " and ", ", then ", ";", "      ",
    " , ", " -- ", "... ", "… ", " · ", " • ", " + ", " || ", " / / / | ", "\u2009", "\u3000", "，",
    " & ", " ~ ", " --> ", " . . . ", ",\t", "、", "\n\n", ",\n", "\nwalking down the road\n",
)  # fmt: skip

# A question has one decoration at most. Each goes around the list, around each chord, around the
# chords at the recipe's place, or in place of the separator before those chords or the last one.
_MARKS = ('"{}"', "[{}]", "({})", "'{}'", "`{}`", "**{}**", "“{}”", "*{}*", "_{}_", "<b>{}</b>")
DECORATIONS = {
    "list": (
        *_MARKS, "| {} |", "|{}|", "|: {} :|", "«{}»", "( {} )", "||: {} :||", "| {} ||", "[ {} ]",
        "{} etc", "{} (repeat)", "{} x4", "{} (2x)", "{} ×2", "```\n{}\n```", "Verse 1:\n{}",
        "[Verse 1]\n{}",
    ),
    "each": (*_MARKS, "[{}]walking down the road"),
    "some": (
        "({})", "{} x2", "{} (x2)", "{}*", '"{}"', "**{}**", "{}(x4)", "{} (2 bars)",
        "{} (hold it)", "{} / /", "{}///", "{}...",
    ),
    "break": (
        "\n", " | ", "\r\n", "\n\n", ", ", " - ", "; ", " |\n| ", " N.C. ", "\nChorus: ",
        "\n[Chorus]\n", "\nnothing left to say\n", " and then ", " followed by ", " % ", " | % | ",
        " \n", "\n  ", "\n\t", "\n---\n", "\n\nBridge:\n", "    ", "\t", "\u00a0", " || ", " // ",
    ),
    "last": (" and ", ", and ", " & ", " and finally ", ", ending on ", " and back to "),
}  # fmt: skip

FRAMES = (
    "What key is {} in?", "What is the key of {}?", "{}", "Find the key of {}.", "Chords: {}",
    "What key is this? {}", "{} - what key is that?", "Which key fits these chords: {}",
    "What key is this in?\n{}", "{}\nWhat key is this?", "What is the key of {}",
    "Tell me the key: {}!", "The song goes {}...", "The song goes {}…",
    "Please tell me the key of {}.", "The chords are {}, so what's the key?",
    "The song goes {}. What key is it in?", "My progression: {}", "Progression: {}",
    "Intro: {}. What key?", "what key {}", "Is {} in a major key or a minor one?",
    "What key is the chorus {} in?", "Which key has the chords {}?",
    "What key is a {} progression in?", "{} is what key?", "Q: what key is {}",
    "What's the key signature for a song that uses {}?", "If I play {}, what key am I in?",
    "Analyze {} and give me the tonic.", "The verse is {}. Key?", "What key?{}",
    "Key for {} please", "Here are the chords:\n\n{}\n\nWhich key are they in?", "Chords:{}",
    "What’s the key of {}?", "{}: which key?", "Which key is this (the chords are {})?",
    "I play {} on my guitar. Which key am I in?", "Is {} major or minor?",
    "Is {} in a minor key?", "What scale can I use to solo over {}?",
    "Can you identify the key of the progression {} for me?",
    "I do not know the key of {}, do you?", "What key is this?\r\n{}\r\n", "chords={}",
    "The loop is {}—what key is that?", "¿En qué tonalidad está {}?",
    "¿Cuál es el tono de la canción? Los acordes son {}.", "Quelle est la tonalité de {} ?",
    "Qual é o tom de {}?", "In che tonalità è {}?", "What key is this: {}?!",
    "I play {}; what is the key?", "Which key is it, {} ?", "What key is {}？",
    "Name the key for {}🎸", "WHAT KEY IS {} IN?", "what key is {} in",
)  # fmt: skip

# Each may come before the question or after it.
_REMARKS = (
    "A friend showed me this song.", "Am I missing something?", "Do you know any theory?", "🎸",
    "A short answer is fine.", "I am a beginner.", "It's in 4/4 at 120 bpm.",
    "The time is 6/8, and it starts at 1:23.",
    "Be honest. Every Good Boy Does Fine is all I know.",
    "Dad plays Adele, Abba and Eminem all day.", "Ed says it sounds like AC/DC or B.B. King.",
    "My guitar is in drop D.", "I use standard tuning (EADGBE).",
    "My low E string buzzes, but never mind.", "The melody starts on the note B.",
    "My last song was in E major.", "My last song was in F# minor.",
    "My teacher guessed Bb minor, but I doubt it.", "Capo 2.", "I have a capo on the 3rd fret.",
    "I found it at https://example.com/tabs/song?id=42 today.",
    "Write to sam@example.com if you like.", 'The song is called "Home Again".',
    "It is from “The Long Way”, which isn’t online.", "Sorry (I never had lessons).",
    "I can't tell, and I don't read music.", "Can you help? I'm stuck.",
    "And what should I sing over it?", "My fiancée heard this in a café.", "Song #3, from 1975.",
    "I play it on a 12-string.", "Plan B is to ask here.", "It is the B side of an old single.",
    "I'm 100% stuck & it's for R&B night.", "It sounds a bit flat and sad, maybe minor?",
    "Please explain why, e.g. with Roman numerals.",
    "The intro, bridge and outro are all the same on piano.",
    "I need to transpose it, so the mode is not enough.", "HELP, THIS IS URGENT!!!",
    "No idea... jazz is hard; blues was easy.", ":)", "1) I am new. 2) I play by ear.",
)  # fmt: skip
OPENINGS = (
    "", *(f"{remark} " for remark in _REMARKS),
    "Hi! ", "Hey, ", "Quick question: ", "Hello everyone,\n\n",
    "Em, this may be a silly question. ", "@sam ", "# Help needed\n\n", "[Question] ",
    "> Post it here\n\n", "こんにちは。", " ", "\n", "\t", "\ufeff",
)  # fmt: skip
CLOSINGS = (
    "", *(f" {remark}" for remark in _REMARKS),
    " Thanks!", "\n\nThanks in advance,\nSam", "\n-- \nSent from my phone",
    "\nP.S. Thank you.", " (It's for my band.)", " #musictheory", " ", "\n", "\r\n",
)  # fmt: skip

STORY = """\
I have been playing for about two years.
Most of what I know comes from videos.
Last week our singer brought in something new.
We tried it at rehearsal and it went well enough.
Nobody in the band reads music, so we work it all out by ear.
The drummer says that it hardly matters, but he would say that.
Our bass player would like to write a proper line for it.
I would like to put a short solo after the second chorus.
So far I have just been guessing, with mixed results.
My old teacher moved away in the spring, so I cannot ask her.
I looked through two books and came out more confused than before.
We have our first gig next month, in the back room of the local pub.""".splitlines()
# In sentences; a negative number puts them after the question. A long story goes round again.
STORY_LENGTHS = (0, 3, -3, 6, 12, -12, 24, 75)

"""The words around a list of chords. Each entry comes with what a finding would call it."""

PLAIN_FRAME = "What key is {} in?"
# The plain frame, for a list that takes lines of its own.
BLOCK_FRAME = "What key is this in?\n{}"
FRAMES = {
    PLAIN_FRAME: "",
    "What is the key of {}?": "",
    "{}": "nothing but chords",
    "Find the key of {}.": "",
    "Chords: {}": "a label before its chords",
    "What key is this? {}": "",
    "{} - what key is that?": "",
    "Which key fits these chords: {}": "",
    BLOCK_FRAME: "",
    "{}\nWhat key is this?": "",
    "Please tell me the key of {}.": "",
    "The chords are {}, so what's the key?": "",
    "The song goes {}. What key is it in?": "",
    "My progression: {}": "a label before its chords",
    "Progression: {}": "a label before its chords",
    "Intro: {}. What key?": "a label before its chords",
    "what key {}": "",
    "Is {} in a major key or a minor one?": "",
    "What key is the chorus {} in?": "",
    "Which key has the chords {}?": "",
    "What key is a {} progression in?": "",
    "{} is what key?": "",
    "Q: what key is {}": "",
    "What's the key signature for a song that uses {}?": "",
    "If I play {}, what key am I in?": "",
    "Analyze {} and give me the tonic.": "",
    "The verse is {}. Key?": "",
    "What key?{}": "",
    "Key for {} please": "",
    "Here are the chords:\n\n{}\n\nWhich key are they in?": "",
    "Chords:{}": "a label before its chords",
    "What’s the key of {}?": "",
    "{}: which key?": "",
    "Which key is this (the chords are {})?": "",
    "I play {} on my guitar. Which key am I in?": "",
    "Is {} major or minor?": "",
    "Is {} in a minor key?": "",
    "What scale can I use to solo over {}?": "",
    "Can you identify the key of the progression {} for me?": "",
    "I do not know the key of {}, do you?": "",
    "What key is this?\r\n{}\r\n": "",
    "chords={}": "",
    "The loop is {}—what key is that?": "",
    "¿En qué tonalidad está {}?": "Spanish words",
    "¿Cuál es el tono de la canción? Los acordes son {}.": "Spanish words",
    "Quelle est la tonalité de {} ?": "French words",
    "Qual é o tom de {}?": "Portuguese words",
    "In che tonalità è {}?": "Italian words",
    "In welcher Tonart steht {}?": "German words",
}
# In place of the mark that ends the sentence straight after the chords.
STOPS = ("", "?", ".", "...", "!", "…", ",", "?!", "??", " ?", ";", " ...", "？", "!!", "..", "🎸")
# Each may come before the question or after it.
_REMARKS = {
    "A friend showed me this song.": "",
    "Am I missing something?": "the words “Am I”",
    "Do you know any theory?": "the verb “Do”",
    "🎸": "an emoji",
    "A short answer is fine.": "",
    "I am a beginner.": "the words “am a”",
    "It's in 4/4 at 120 bpm.": "a time signature and a tempo",
    "The time is 6/8, and it starts at 1:23.": "a time signature and a time",
    "Be honest. Every Good Boy Does Fine is all I know.": "words that start like chords",
    "Dad plays Adele, Abba and Eminem all day.": "words that start like chords",
    "Ed says it sounds like AC/DC or B.B. King.": "names that look like chords",
    "My guitar is in drop D.": "the name of a tuning",
    "I use standard tuning (EADGBE).": "the name of a tuning",
    "My low E string buzzes, but never mind.": "the name of a string",
    "The melody starts on the note B.": "the name of a note",
    "My last song was in E major.": "the name of another key",
    "My last song was in F# minor.": "the name of another key",
    "My teacher guessed Bb minor, but I doubt it.": "the name of another key",
    "Capo 2.": "a capo",
    "I have a capo on the 3rd fret.": "a capo",
    "I found it at https://example.com/tabs/song?id=42 today.": "a web address",
    "Write to sam@example.com if you like.": "an email address",
    'The song is called "Home Again".': "a title in quotes",
    "It is from “The Long Way”, which isn’t online.": "a title in curly quotes",
    "Sorry (I never had lessons).": "a remark in brackets",
    "I can't tell, and I don't read music.": "apostrophes",
    "Can you help? I'm stuck.": "a second question",
    "And what should I sing over it?": "a second question",
    "My fiancée heard this in a café.": "accented letters",
    "Song #3, from 1975.": "a number",
    "I play it on a 12-string.": "a number",
    "Plan B is to ask here.": "a letter that names no chord",
    "It is the B side of an old single.": "a letter that names no chord",
    "I'm 100% stuck & it's for R&B night.": "a name with an ampersand",
    "It sounds a bit flat and sad, maybe minor?": "the words “flat” and “minor”",
    "Please explain why, e.g. with Roman numerals.": "the abbreviation “e.g.”",
    "The intro, bridge and outro are all the same on piano.": "the names of sections",
    "I need to transpose it, so the mode is not enough.": "",
    "HELP, THIS IS URGENT!!!": "a sentence in capitals",
    "No idea... jazz is hard; blues was easy.": "",
    ":)": "a smiley",
    "1) I am new. 2) I play by ear.": "numbered points",
}
OPENINGS = {
    "": "",
    **{f"{remark} ": name for remark, name in _REMARKS.items()},
    "Hi! ": "a greeting",
    "Hey, ": "a greeting",
    "Quick question: ": "a colon before the chords",
    "Hello everyone,\n\n": "a greeting",
    "Em, this may be a silly question. ": "the interjection “Em”",
    "@sam ": "a user's name",
    "# Help needed\n\n": "a heading",
    "[Question] ": "a tag in square brackets",
    "Title: Home Again\nArtist: The Lodgers\nTempo: 96\n": "a song's header",
    "> Post it here\n\n": "a quoted line",
    "こんにちは。": "Japanese words",
}
CLOSINGS = {
    "": "",
    " Thanks!": "thanks at the end",
    **{f" {remark}": name for remark, name in _REMARKS.items()},
    "\n\nThanks in advance,\nSam": "a signature",
    "\n-- \nSent from my phone": "a signature",
    "\nP.S. Thank you.": "a postscript",
    " (It's for my band.)": "a remark in brackets",
    " #musictheory": "a hashtag",
}
PADDINGS = {
    "{}": "",
    "{} ": "a space at its end",
    "{}\n": "a line break at its end",
    " {}": "a space at its start",
    "\n{}": "a line break at its start",
    "\t{}": "a tab at its start",
    "\n\n{}\n\n": "blank lines around it",
    "    {}   ": "runs of spaces around it",
    "{}\r\n": "a Windows line break at its end",
    "\ufeff{}": "a byte-order mark",
    '"{}"': "quotes around it",
}
CASES = {"as written": "", "lower": "no capitals in its words", "upper": "its words in capitals"}

_STORY = """\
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
We have our first gig next month, in the back room of the local pub.
There will be perhaps thirty people, most of them friends and family.
Still, I would rather not make a fool of myself in front of them.
The words are about leaving home and finding that nothing has changed.
It starts quietly, builds through the middle and stops rather suddenly.
We recorded it on a phone, but the sound is too muddy to be of much use.
Someone at work told me that this is the right place to ask such things.
I have searched the older posts and found nothing quite like it.
Sorry for going on so long, but I thought that the background might help.""".splitlines()
# In sentences. The longest go round the story again, as a pasted thread that quotes itself does.
STORY_LENGTHS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 26, 36, 50, 75)
_PARAGRAPH = 10


def story(sentences: int) -> str:
    return "".join(
        _STORY[place % len(_STORY)] + ("\n\n" if place % _PARAGRAPH == _PARAGRAPH - 1 else " ")
        for place in range(sentences)
    )

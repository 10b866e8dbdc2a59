import pytest

from keyid.reading import parse_symbol, read
from keyid.reading.text import reasons
from tests.support import rows

FILES = ("prose.tsv", "more-prose.tsv", "prose-asks.tsv", "sheets.jsonl", "more-sheets.jsonl")
FILES += ("misread.jsonl", "misread-2.jsonl")
CASES = [case for name in FILES for case in rows(f"cases/{name}")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["group"])
def test_chords_are_read_as_a_musician_would(case):
    expected = [] if case["chords"] == "none" else case["chords"].split()
    chart = read(case["question"])
    found = [chord.identity for chord in chart.chords]
    assert found == [parse_symbol(symbol).identity for symbol in expected], case["question"]
    has_typo = any(each.why == reasons.UNREADABLE for each in chart.ignored)
    assert has_typo or not chart.is_doubted, case["question"]


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("What key is a | C | F | G | loop in?", ["C", "F", "G"]),
        ("What key is a |: D, Eb, F :| loop in?", ["D", "Eb", "F"]),
        ("What key is this in?\nC \n| F C G", ["C", "F", "C", "G"]),
        ("🎸 B♭ to E-flat major 7?", ["B♭", "E-flat major 7"]),
        ("\ufeffRe\u0301 Sol\r\nLa7", ["Re\u0301", "Sol", "La7"]),
        ("[ch]G[/ch] (D/F#) Em(x2)", ["G", "D/F#", "Em"]),
        ("C7(b9, #11) Fm", ["C7(b9, #11)", "Fm"]),
    ],
)
def test_spans_cover_the_chords_as_typed(text, typed):
    assert [text[slice(*each.span)] for each in read(text).found] == typed


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("What key is C F G in?", []),
        ("Is a song with C F G a la mode?", []),
        ("Am I right about C F G?", [("Am", "an ordinary word here")]),
        ("Is C F G in A minor?", [("A minor", "names a key")]),
        ("D dorian over Dm G?", [("D", "names a scale")]),
        ("My G string buzzes on C F", [("G", "names a string")]),
        ("In drop D I play D5 F5", [("D", "names a tuning")]),
        ("C Fmaj77 G", [("Fmaj77", "not a known chord symbol")]),
        ("C F G at https://example.com/B7", [("B7", "part of a link or an address")]),
        ("C  G\nA long way from plan B", [("B", "part of the lyrics")]),
        ("[A]\nC  G", [("A", "labels a section")]),
        ("G|--0--2--|\nC  G", [("G", "a string in tablature")]),
        ("C G /B Am", [("B", "a bass note under the chord before")]),
        ("C /G /Am /F", []),
        ("N.C.  E  B7", [("N.C.", "means no chord")]),
        ("C F G. Is the F borrowed?", [("F", "named again in the commentary")]),
        ("C F G. Could I try Bb?", [("Bb", "only mentioned; nothing says that it is played")]),
        ("Am (A C E) then G", [(note, "names a note") for note in "ACE"]),
        ("My loop [C]one [DF#]two, then F G C", [("DF#", "not a known chord symbol")]),
        ("Em    DF#    C\nwalk on\nG   D\nhome", [("DF#", "not a known chord symbol")]),
        ("C G7(xyz)/B F", [("G7(xyz)/B", "not a known chord symbol")]),
    ],
)
def test_what_is_left_out_is_listed_with_its_reason(text, ignored):
    assert [(each.text, each.why) for each in read(text).ignored] == ignored


@pytest.mark.parametrize(
    ("text", "fret"),
    [
        ("Capo 2", 2),
        ("capo2", 2),
        ("CAPO: III", 3),
        ("capo I", 1),
        ("{capo: 4}", 4),
        ("With a capo on the 3rd fret", 3),
        ("capo at the fifth fret", 5),
        ("2nd fret capo", 2),
        ("Con cejilla en el traste 4", 4),
        ("cejilla en el 3er traste", 3),
        ("capo à la 2ème case", 2),
        ("Capotraste na 2ª casa", 2),
        ("capotasto al terzo tasto", 3),
        ("Kapo im 7. Bund", 7),
        ("Capotraste 3ra casilla", 3),
        ("Capo en la segunda casilla", 2),
        ("The original is in B, but I use capo 4", 4),
        ("Original Key: B (G shapes, Capo 4)", None),
        ("You can put a capo on 2 to match the record", None),
        ("Capo 3 (optional)", None),
        ("With a capo I play", None),
        ("No capo, 2 guitars", None),
        ("da capo 2", None),
        ("capo 0", None),
        ("capo 40", None),
        ("I bought a capo 2 years ago", None),
        ("I bought a capo 12 years ago", None),
        ("Capo no 3 traste", 3),
        ("On the 5th fret I put my capo.", 5),
    ],
)
def test_capo(text, fret):
    chart = read(f"{text}\nG C D")
    assert (chart.capo, len(chart.found)) == (fret, 3)


@pytest.mark.parametrize(
    ("text", "shift"),
    [
        ("Tuning: Eb Ab Db Gb Bb Eb", -1),
        ("Tuning: D# G# C# F# A# D#", -1),
        ("Tuning: DGCFAD", -2),
        ("Tuning: E♭", -1),
        ("Tuning: 1/2 step down", -1),
        ("Half step down", -1),
        ("(Down a half-step)", -1),
        ("Tune down half a step", -1),
        ("My guitar is tuned a whole step down", -2),
        ("Tuned down 1 1/2 steps", -3),
        ("We are in E flat standard", -1),
        ("Guitar tuned down to D", -2),
        ("In C# standard", -3),
        ("Afinación: medio tono abajo", -1),
        ("Afinação: um tom abaixo", -2),
        ("Guitare accordée un demi-ton plus bas", -1),
        ("Einen Halbton tiefer gestimmt", -1),
        ("Tuning: E A D G B E", 0),
        ("Tuning: D A D G B E", 0),
        ("Tuning: drop D", 0),
        ("Drop D tuning (tune down a whole step on the sixth)", 0),
        ("It is a standard blues", 0),
        ("Low string tuned a whole step down", 0),
        ("Should I tune down half a step?", 0),
        ("The tune moves down a half step", 0),
        ("The original is tuned half a step down", 0),
    ],
)
def test_a_stated_down_tuning_shifts_the_sounding_key(text, shift):
    assert read(f"{text}\nG Em C D").shift == shift


@pytest.mark.parametrize(
    "line", ["G D (let the B ring)", "G D - softly", "G D let it ring", "G   D  (one chord a bar)"]
)
def test_two_chords_before_a_remark_are_kept(line):
    sheet = f"Em   C\nGoodbye now\n{line}\nHello there\nAm   B7\nSo long"
    assert [*map(str, read(sheet).chords)] == ["Em", "C", "G", "D", "Am", "B7"]


@pytest.mark.parametrize(
    "text", ["What key is Am F\nC G Am in?", "Which key? Am F\nC G Am", "Am F C\nG Am - what key?"]
)
def test_a_list_may_wrap_onto_the_next_line(text):
    assert [*map(str, read(text).chords)] == ["Am", "F", "C", "G", "Am"]


def test_a_pair_in_a_sentence_runs_on_into_the_list_below_it():
    chart = read("What scale can I use to solo over C F\nG C?")
    assert [*map(str, chart.chords)] == ["C", "F", "G", "C"]


@pytest.mark.parametrize("gap", [" ", "\t", "\u00a0"])
def test_a_minus_is_minor_in_a_list_in_square_brackets(gap):
    chart = read(f"What key is [A-{gap}D-/A{gap}E] in?")
    assert [*map(str, chart.chords)] == ["Am", "Dm/A", "E"]


def test_drum_tablature_holds_no_chords():
    assert read("Intro\nS |f---f---f---f---|\nB |o---o---o---o---|").chords == ()


@pytest.mark.parametrize(
    ("text", "chords"),
    [("Welche Tonart ist b F es?", "Bbm F Ebm"), ("Welche Tonart ist C em F?", "C Em F")],
)
def test_a_german_small_letter_is_minor(text, chords):
    assert [*map(str, read(text).chords)] == chords.split()


@pytest.mark.parametrize(
    ("text", "chords"),
    [
        ("What key is C G Am F\nC G Am F in?", "C G Am F C G Am F"),
        ("The notes are C E G\nAm F G7 is what I play", "Am F G7"),
        ("Find the key of (C) (Am) (F) (G).", "C Am F G"),
        ("What on earth is the key of Am to Dm to F to E?!", "Am Dm F E"),
        ("My low E string buzzes. Find the key of Am, Dm, Fmaj9, E.", "Am Dm Fmaj9 E"),
        ("What is the key of A; D; E | A; E; F#m?", "A D E A E F#m"),
        ("What key is B♭ Gm7(9)/B♭ E♭ F in?", "Bb Gm9/Bb Eb F"),
        ("What key is C maj7(#11); F maj7; C maj7/E in?", "Cmaj7#11 Fmaj7 Cmaj7/E"),
        ("What key is this in?\nc\nam\nf\ng", "C Am F G"),
        ("I do not know the key of | C Am F G |, do you?", "C Am F G"),
        ("The melody starts on the note B.\nC Bb F G C?", "C Bb F G C"),
        ("What key is [C A- F G] in?", "C Am F G"),
        ("What key is [Bm7b5 C D- C] in?", "Bm7b5 C Dm C"),
        ("What key is [Cma7 A- Fma7 G] in?", "Cmaj7 Am Fmaj7 G"),
        ("What key is [C, A-, F, G] in?", "C Am F G"),
        ("What key is F major/D minor/B-flat major/C major in?", "F Dm Bb C"),
        ("What key is D♯m E♯7(♭9)/G♯♯ A♯m in?", "D#m E#7b9/G## A#m"),
        ("Em, this may be silly. What key is C Em Am F G in?", "C Em Am F G"),
        ("I AM A BEGINNER. WHAT KEY IS C Am and then F G IN?", "C Am F G"),
        ("Tell me the key of |: C Am F G :|! A short answer is fine.", "C Am F G"),
        ("What key is F Bdim E A- ×2 in?", "F Bdim E Am"),
        ("What key is F Bdim E A-(x2) in?", "F Bdim E Am"),
        ("D- E7 A-(4X)", "Dm E7 Am"),
        ("C-F-G-(x4)", "C F G"),
        ("Am F C G-(x4)", "Am F C G"),
        ("Am F C G- x4", "Am F C G"),
        ("C-(x32010) G-(320003) D-(xx0232)", "C G D"),
        ("C F G-(C)", "C F G C"),
        ("My last song was in E. Find the key of C, Am | F, G.", "C Am F G"),
        ("Find the key of |C Am11 F G|. Am I overthinking it?", "C Am11 F G"),
        ("Em, silly question. Which key is this (the chords are C A Dm G C/E)?", "C A Dm G C/E"),
        ("What key is E to C#m to A to B7 in?", "E C#m A B7"),
        ("What key is <B E F#> in?", "B E F#"),
        ("Is Bdim E A- major or minor?", "Bdim E Am"),
        ("Which key (the chords are | C Am F G |)? A short answer is fine.", "C Am F G"),
        ('It goes "| C Am F G |". A friend wrote it.', "C Am F G"),
        ("Quelle est la tonalité de | C Am F G | ? A vous de voir.", "C Am F G"),
        ("| C . | . G | Am ? | F |", "C G Am F"),
        ("What key is B ♭ E ♭ F7 in?", "Bb Eb F7"),
        ("What key is C\nAm F G in?", "C Am F G"),
        ("What key is C Em\nG F\nAm in?", "C Em G F Am"),
        ("What key is G\r\nEm\r\nC\r\nD in?", "G Em C D"),
        ("What key is this in?\nC Am F\nG. Dad plays Adele all day.", "C Am F G"),
        ("1) C\n2) Am\n3) F\n4) G?", "C Am F G"),
        ("What key is C, Am, [F], G in?", "C Am F G"),
        ("Find the key of C Am F G… Am I missing something?", "C Am F G"),
        ("What is the key of C Am F G🎸 Do you know any theory?", "C Am F G"),
        ("What key is C... G... F... A in?", "C G F A"),
        ("What key is a | C Am F G | progression in?", "C Am F G"),
        ("What key is a {C Am F G} progression in?", "C Am F G"),
        ("C Am F and G is what key?", "C Am F G"),
        ("I play C F. Then F G C. Key?", "C F F G C"),
        ("Is G Em C sad?\nMy song moves G Em C D.", "G Em C D"),
        ("The verse is G C D\nThe chorus is G C D Em", "G C D G C D Em"),
        ("Key for Bdim E A- please", "Bdim E Am"),
        ("What is the key of C maj, A5, F maj, G?", "C A5 F G"),
        ("What key is [**C** Am F G] in?", "C Am F G"),
        ("Find the key of Cm\nEb\nBb", "Cm Eb Bb"),
        ("Is Gm x2\nBb Eb D7\nGm in a minor key?", "Gm Bb Eb D7 Gm"),
        ("C G Am, E minor and F. Key?", "C G Am Em F"),
        ("What key is A minor, F - D minor, E, A minor in?", "Am F Dm E Am"),
        ("• C\n• Am\n• F\n• G. A friend showed me this song.", "C Am F G"),
        ("G   C\nAh. Yes\nD   G\nAh! Baby", "G C D G"),
        ("In my song (C E7 F G) it goes to F and sounds fine.", "C E7 F G"),
        ("The usual keys are D, G, A, E and C. This one goes Bm A G.", "Bm A G"),
        ("I wonder what the key is: C Am F G Dm. Is it A minor?", "C Am F G Dm"),
        ("Which key fits these chords: (C    Am    F    G)", "C Am F G"),
        ("Help with the F#m\nC Am F G", "C Am F G"),
        ("The song is in G\nC, D, Em", "C D Em"),
        ("Between A, B and C I can't decide. The song is G D Em.", "G D Em"),
        ("Title: Home\nTempo: 96\n\nIt is new.\nIt goes 'C' 'Am' 'F' 'G'.\nWhich key?", "C Am F G"),
        ("Title: Home\nTempo: 96\nHere are the chords:\n\nc am f g\n\nWhich key?", "C Am F G"),
    ],
)
def test_a_list_is_read_whole(text, chords):
    assert [*map(str, read(text).chords)] == chords.split()

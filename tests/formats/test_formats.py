"""Each format's own rules."""

import pytest

from keyid.reading import read
from keyid.reading.formats import format_of
from tests.formats.writing import harmony, score

ABC = "X:1\nT:Tune\nK:G\n"
BOOK = "irealbook://Tune=Me=Ballad=C=n="


def chords(text):
    return " ".join(map(str, read(text).chords))


def degree(value, alter, action="add"):
    return (
        f"<degree><degree-value>{value}</degree-value><degree-alter>{alter}</degree-alter>"
        f"<degree-type>{action}</degree-type></degree>"
    )


def signature(fifths, mode=None):
    mode = f"<mode>{mode}</mode>" if mode else ""
    return score(f"<attributes><key><fifths>{fifths}</fifths>{mode}</key></attributes>")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{title: Em}\n{subtitle Blues in Bb7}\n[C]Fo[G]rever on the Ch[D]ristmas", "C G D"),
        ("{define-guitar!: Bb7 copy C7}\n{c: Key %{key}, try [Bb7]}\n[C]a [F]b", "C F"),
        ("{t: X} {key: G} [G]one [C]line", "G C"),
        ("#[Eb]old\n{title: Rain}\n[C]a [*G]b [N.C.] [(F)] [G / B]", "C F G/B"),
        ('{start_of_abc}\nX:1\nK:C\n[CEG] "F"E2|\n{end_of_abc}\n[C]a [G]b', "C G"),
        ("{start_of_ly}\n\\relative { g4[a] }\n{end_of_ly}\n[C]a [G]b", "C G"),
        ("{sot}\nE A D G B E\n[F]\n{eot}\n[C]a [G]b", "C G"),
        ("{sot}\nE|--0--|\n{soc}\n[C]a [G]b\n{eoc}\n{chorus}", "C G"),
        ("{sog}\nA |: C~D . | % / |1 G . :|2> Am . |. B\n|s dn~up d+ |\n{eog}", "C D G Am"),
        ("{t: X}\n| E . . . |\n[<b>C</b>]a [G]b", "C G"),
        ("{t: Am}\n{key: F}\nG    C\nA long road\nD\nhome", "G C D"),
        ("Key: [E]\n\n[A]one [D]two", "A D"),
        ("Song\nKey: G\nFlow: V C B C\n\nIntro: G D x2\n[C]a [G]b\n\nE\n", "G D C G"),
        ("Song\nKey: G\n\nVerse:\nG      C\nA long road\nD\nhome", "G C D"),
        ("Song\nKey: G\n\nOnly words\n\nE\n", ""),
        ("Song\nKey: G\n\n[C]a [D]b\n\nOutro:\nC\n", "C D C"),
        ("Song\nKey: G\n\n[C]a [D]b\n\nOutro:\n\nC\n", "C D C"),
        ("Song\nKey: G\n\n[C]a [D]b\n\nG\n", "C D G"),
        ("Song\nKey: E\nFlow: V E\n\n[A]a [B]b\n\nE\n", "A B"),
        ("Song\nKey: G\nFlow: V E\n\nG      C\nA long road\n\nE\n", "G C"),
        ("Song\nKey: C\n\nC\n\nAm\n\nF\n\nG", "C Am F G"),
        ("Song\nKey: A\n\n[A]a [D]b\nlick: C# D E C# B", "A D"),
        ("Song\nKey: C\n\n[C]a [G]b\n\nC: x32010\nEm/B: x22000", "C G"),
        ("{t: X}\nVerse 1:\n[C]a [G]b\nChorus:\nAm F\nla", "C G Am F"),
        ("{t: X}\nVerse 1:\n[C]a [G]b\n{soc}\nChorus:\nAm F\nla\n{eoc}", "C G"),
        ("{sov}\n[D]a [G]b [A]c\n{eov}\n{sov}\n[^]a [Em]b\n[^]c\n{eov}", "D G A D Em A"),
        ("Song\nKey: G\n\n[1]A [3]song\n[5]in\n[1]numbers", ""),
        ('{sov cc="D G"}\n[^]a [^]b\n{eov}\n{soc cc="x:Em A"}\n[^]a\n{eoc}', "D G Em"),
        ("Song\nKey: C\n\n[C]a [G]b\nAm F G ×2\nla la la", "C G Am F G"),
        ("Song\nKey: C\n\n[C]a [E/F#m]b [_C]c [B -13]d [G]e\n\nB’\n", "C G"),
        ("{*AT44C^7 |A-7 |N1D-7 G7 }", "Cmaj7 Am7 Dm7 G7"),
        (".Re  Sol    La  Re\n  A   qui - et song", "D G A D"),
        ("[G///D///]a [C (5th fret)]b [Em*]c", "G D C Em"),
        ("[Dmaj7]one\nDo do do[Bm] (Do you recall)", "Dmaj7 Bm"),
        ("[C]a [Do7]b [G]c", "C Ddim7 G"),
        ("[Do7]a [Fa]b [Sol]c", "C7 F G"),
        ("[G]a [e]b [a7]c [D]d", "G Em Am7 D"),
        ("[G]a [Em]b [c]c [D]d", "G Em D"),
        ("[F]a [B]b [H7]c [C/B]d", "F Bb B7 C/Bb"),
        (ABC + '"G"GABc|"^Am"e2 "D7/f#"d2|[K:D] "A"A4|] % "E"', "G D7/F# A"),
        (ABC + 'N:try "C"\n"G"G4|\nw: "A" day\n"D"D4|\n\nPlay "Em" slowly.', "G D"),
        (ABC + '\n"G"G4|\n\n"D"D4|\n%%begintext\n"C" | x\n%%endtext', "G D"),
        (ABC + '"G(Em)"G2 "(D7)"A2|"f#"F2 "Am D7"A2|"G7(b9)"G4', "G Am D7 G7b9"),
        (ABC + '"D/f+"D2 "Gd"G2|"E7/b9"E2 "Ca"C2|', "D/F# Gdim E7b9 Caug"),
        (ABC + "GABc|C2 D2|", ""),
        ('M:4/4\nK:G\n"G"GABc|"C"e4|', "G C"),
        (BOOK + "{*AT44C^7 |A-7(C7) |x |N1Do7,W/F |n <D.C. al Coda>}", "Cmaj7 Am7 Ddim7 Ddim7/F"),
        (BOOK + "[sBh7,lE7b9 |fA-^7 |C*6 add9* |G/B Z", "Bm7b5 E7b9 Am(maj7) C6/9 G/B"),
        (f"<a href='{BOOK}[C |G &lt;D.C.&gt; Z'>Fall</a>", "C G"),
        (BOOK + "[C |F |G7 Z Is the key A or B?", "C F G7"),
        (score(harmony("dominant", degree(9, -1) + degree(5, 1, "alter"))), "C7#5b9"),
        (score(harmony("suspended-fourth", degree(7, 0))), "C7sus4"),
        (score(harmony("major", degree(3, 0, "subtract")) + harmony("none")), "C5"),
        (score(harmony("minor-seventh", "<inversion>1</inversion>")), "Cm7/Eb"),
        (score(harmony("other").replace("<kind>", '<kind text="7alt">')), "C7alt"),
        (score(f"<!-- {harmony('major')} -->{harmony('minor')}"), "Cm"),
        (score(f"{harmony('minor')}</measure></part><part><measure>{harmony('minor')}"), "Cm"),
        (f"What key?\n```xml\n{score(harmony('major'))}```\nA or B?", "C"),
        (
            "<score-timewise>"
            + f"<measure><part id='a'/><part id='b'>{harmony('major')}</part></measure>" * 2
            + "</score-timewise>",
            "C C",
        ),
    ],
)
def test_chords(text, expected):
    assert chords(text) == expected


@pytest.mark.parametrize(
    ("text", "title", "keys"),
    [
        ("{t: One}\n{t: Two}\n{key: Bb}\n[Bb]a\n{key: C}", "One", ["Bb major"]),
        ("{meta: title One}\n{meta: key F#m}\n{key-piano: A}\n[A]a", "One", ["F# minor"]),
        ("Rain\nA Band\nOriginal Key: A\nKey: [Em]\n\n[Em]a [C]b", "Rain", ["E minor"]),
        ("Title: Rain\nKey: B (G shapes)\n\nG  C\nA day", "Rain", ["B major"]),
        ("X:1\nT:One % old\nT:Two\nK:Bb clef=bass\nK:C", "One", ["Bb major"]),
        ("X:1\nK: F# minor", None, ["F# minor"]),
        ("Tono: Lam\nTom: [G]Hello [C]there", None, ["A minor"]),
        ("{t: X}\n[G]a [C]b\n{key: G}", "X", ["G major"]),
        ("{t: X}\n{key: g}\n[G]a [C]b", "X", ["G"]),
        ("{t: X}\n{key: B}\n[B7]a [H]b", "X", ["Bb major"]),
        ("{t: X}\n{key: Sol}\n[Sol]a [Do]b", "X", ["G major"]),
        ('X:1\nK:G\n[K:clef=bass]"G"G|', None, ["G major"]),
        ("X:1\nT:\\/Ore \\ss \\% \\vZ\nK:G clef=bass middle=d", "Øre ß % Ž", ["G major"]),
        ("X:1\nK:Ador", None, ["A"]),
        ("X:1\nK:HP", None, []),
        ("irealbook://Rain, The=Me=Ballad=Eb-=n=[Eb- Z", "The Rain", ["Eb minor"]),
        (signature(-3, "minor"), None, ["C minor"]),
        (signature(0, "dorian"), None, ["D"]),
        (signature(1, "major"), None, ["G major", "E minor"]),
        (signature(1), None, ["G major", "E minor"]),
        (signature(0, "none"), None, []),
    ],
)
def test_title_and_key(text, title, keys):
    chart = read(text)
    assert (chart.title, list(map(str, chart.keys))) == (title, keys)


@pytest.mark.parametrize(
    ("header", "capo", "shift"),
    [
        ("{capo: 2}", 2, 0),
        ("{meta: capo 3}\n{transpose: -2}", 3, -2),
        ("{transpose: 2}\n{transpose: +3f}\n{transpose}", None, 2),
        ("{comment: Capo 4th fret}", 4, 0),
        ("{title: Capo 2}\n# capo 3\n{capo-ukulele: 5}", None, 0),
        ("{c: Tuned half a step down}", None, -1),
        ("Song\nCapo: 2\nTuning: Eb Ab Db Gb Bb Eb", 2, -1),
        ("Song\nKey: G\nTransposedKey: A", None, 2),
        ("Song\nOriginal Key: B (G shapes, Capo 4)", None, 0),
        ("Capotraste 3ra casilla", 3, 0),
    ],
)
def test_what_moves_the_sounding_key_leaves_the_chords(header, capo, shift):
    chart = read(f"{header}\n\n[G]one [C]two")
    assert (chart.capo, chart.shift, list(map(str, chart.chords))) == (capo, shift, ["G", "C"])


def test_a_transposing_part_sounds_elsewhere():
    part = "<attributes><transpose><chromatic>-2</chromatic></transpose></attributes>"
    assert read(score(part + harmony("major"))).shift == -2


@pytest.mark.parametrize(
    ("text", "left_out", "why"),
    [
        ("[C]a [DF#]b [Verse 2] [G]c", "DF#", "not a known chord symbol"),
        ("[C]a [Gb [G]c", "[Gb", "lacks a bracket"),
        ("{t: X}\n# [Eb]old\n[C]a", "Eb", "in a remark"),
        ("{t: X}\n[C]a\n| E . |", "E", "outside brackets and grids"),
        ("{sov}\n[D]a\n{eov}\n{soc}\n[^]b\n{eoc}", "^", "not a known chord symbol"),
        ("{key: Q}\n[C]a", "Q", "a key tag that names no key"),
        ("[C]a\n{transpose: 2}\n[C]b", "2", "transposes only a part of the song"),
        (ABC + '"G"G "Gxyz"A|', "Gxyz", "not a known chord symbol"),
        (ABC + '"G"G|\n\nX:2\nK:D\n"D"D|', "X:2", "only the first of 2 songs is read"),
        (BOOK + "[C(A7) Z", "A7", "an alternative"),
        (BOOK + "[C |Gmjaj7 Z", "Gmjaj7", "not a known chord symbol"),
        (score(harmony("Tristan")), "C Tristan", "not a known chord symbol"),
        (score("<a>"), '<?xml version="1.0"?>', "line 3: its XML cannot be read"),
    ],
)
def test_what_is_left_out_is_listed(text, left_out, why):
    [ignored] = read(text).ignored
    assert (ignored.text, ignored.why[: len(why)]) == (left_out, why)


@pytest.mark.parametrize(
    "post",
    [
        "My song's form is [A] [A] [B] [A], and the chords are C Am F G.",
        "[A]\nG C D\n[B]\nEm Am",
        "[b]Help![/b] I play G, then Em and C. [b]Thanks[/b]",
        "Title: What key is C G Am F in?\n\nThanks",
        "Title: help\nKey: G\n\nmy chords are c g am f",
        "Key: G?\nI play G C D, and [Em] at the end.",
        "My chords are {C, G, Am}, and then {F}.",
        "OK: I play C F G.\nK: is that right?",
        "I exported <score-partwise> from an irealb:// link. It has Dm7 G7 C.",
    ],
)
def test_a_post_is_no_song_file(post):
    assert format_of(post) is None


@pytest.mark.parametrize(
    "body",
    [
        "{comment: Outro}\n[G]Rain [C]on\n  Am   D",
        "[G]Rain [C]on\nAm (INTRO) D",
        "[G]Rain [C]on\nAm D(strum once)",
        "[G]Rain [C]on\n.Am softly D",
        "[G]Rain [C]on\n`Am softly D",
    ],
)
def test_onsong_has_lines_of_chords_among_its_brackets(body):
    assert [*map(str, read(f"Rain\nKey: G\n\n{body}").chords)] == ["G", "C", "Am", "D"]


@pytest.mark.parametrize(
    "song",
    [
        "{t: Rain}\n{artist: A Band}\n[G]a [C]b",
        "{t: Rain}\n{st: A Band}\n[G]a [C]b",
        "Rain\nA Band\nKey: G\n\n[G]a [C]b",
        'X:1\nT:Rain\nC:A Band\nK:G\n"G"G|',
        "irealbook://Rain=A Band=Ballad=C=n=[C Z",
        score("", '<identification><creator type="composer">A Band</creator></identification>'),
    ],
)
def test_the_artist(song):
    assert read(song).artist == "A Band"


def test_a_chart_records_the_kind_of_each_line():
    song = "Rain\nKey: G\n\nVerse:\n G  C x2\n# a remark\nA day\n\n\nOh [D]rain [G/// C///]on"
    assert read(song).sheet == (
        ("heading", ("Verse:",), ()),
        ("chords", (" ", "  ", " x2"), ("G", "C")),
        ("words", ("A day",), ()),
        ("words", ("",), ()),
        ("inline", ("Oh ", "rain ", "", "on"), ("D", "G", "C")),
    )

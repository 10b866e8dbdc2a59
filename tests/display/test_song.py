"""The verdict on a song's tag, and its sheet in any key."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyid.bench.files.songs import song_question
from keyid.bench.question import QuestionFile
from keyid.bench.runner import Runner, run_file
from keyid.bench.tags import doubts, verdict
from keyid.display.song import answer_song, sheet_lines, song_card, written_key
from keyid.display.styled import plain
from keyid.engines import load_engine
from keyid.reading import parse_key, read
from keyid.reading.formats.opening import songs_in
from keyid.theory import KEYS
from keyid.theory.transposing import moved_key

RAIN = """{title: Rain}
{key: G}
{c: Intro: G D7}
| G . | C . |
{start_of_chorus: Refrain}
Oh [G]rain on the [Em]window, [C]kettle [D7/F#]on [G]
{end_of_chorus}
"""


def song(text):
    return song_question(songs_in(text, "song")[0])


def tagged(tag, chords, more=""):
    return song(f"{{key: {tag}}}\n{more}\n" + "".join(f"[{it}]la " for it in chords.split()))


def shown(question, to=None, **options):
    source = written_key(question)
    move = to and (source, moved_key(source, *parse_key(to)))
    return [plain(line).rstrip() for line in sheet_lines(question, 80, move, **options)]


IN_G = "G C D7 G Em Am D7 G"
AGREES, NEAR_TIE, DOUBTED = tagged("G", IN_G), tagged("C", "Am F C G"), tagged("F", IN_G)


@pytest.mark.parametrize(
    ("question", "standing"),
    [
        (AGREES, "agrees"),
        (tagged("Gb", "F# B C#7 F#"), "agrees"),
        (tagged("A", IN_G, "{capo: 2}"), "agrees"),
        (tagged("A", IN_G, "{capo: 2}\n{c: Tuned half a step down}"), "agrees"),
        (tagged("A", f"{IN_G} {IN_G} {IN_G} A D E7 A"), "agrees"),
        (NEAR_TIE, "near tie"),
        (DOUBTED, "doubted"),
        (tagged("", IN_G), "untagged"),
    ],
)
def test_a_tag_has_one_verdict_from_the_chart_and_from_the_list_of_chords(question, standing):
    answers = answer_song(question), load_engine("keyid").identify(question.text)
    assert [verdict(question, answer).standing for answer in answers] == [standing, standing]


def test_a_run_lists_doubts_and_near_ties_apart():
    songs = [it._replace(title="Song") for it in (AGREES, NEAR_TIE, DOUBTED)]
    runner = Runner(load_engine("keyid"))
    run = run_file(QuestionFile("", "", songs), [runner])
    assert [it.place for it in doubts(run, runner)] == [2]
    assert [it.place for it in doubts(run, runner, "near tie")] == [1]


def test_a_doubt_says_why_and_the_card_shows_it():
    why = verdict(DOUBTED, answer_song(DOUBTED)).why
    assert why.startswith("G, D7 and Em are in G major but not in F major (6 of 8 chords).")
    assert "F, is never played" in why
    card = " ".join(" ".join(map(plain, song_card(DOUBTED, 80))).split())
    assert card.startswith("Tag F major: doubted") and why in card


def test_a_sheet_has_words_sections_and_numerals_and_no_markup():
    assert shown(song(RAIN))[:4] == [
        "Intro: G D7",
        "| G . | C . |",
        "Refrain",
        "   G           Em      C      D7/F# G",
    ]
    assert shown(song(RAIN))[4].split()[:3] == ["I", "vi", "IV"]


def test_transposing_moves_every_chord_that_is_shown():
    assert shown(song(RAIN), "Bb", numerals=False) == [
        "Intro: Bb F7",
        "| Bb . | Eb . |",
        "Refrain",
        "   Bb          Gm      Eb     F7/A Bb",
        "Oh rain on the window, kettle on",
    ]


def test_chords_over_words_keep_their_places():
    sheet = song("Rain\nKey: Bb\n\nBb      Eb  F7     Bb\nRain on the window pane")
    assert shown(sheet, "C", numerals=False) == ["C       F   G7     C", "Rain on the window pane"]
    assert shown(sheet, numbers=True, numerals=False)[0] == "1       4   5(7)   1"


def test_a_change_of_key_moves_with_the_song():
    lines = shown(tagged("G", f"{IN_G} {IN_G} {IN_G} A D E7 A"), "C", numerals=False)
    chords = [word for line in lines if ":" not in line for word in line.split() if word != "la"]
    assert chords[-4:] == ["D", "G", "A7", "D"]
    assert "D major:" in " ".join(lines) and "A major" not in " ".join(lines)


@pytest.mark.parametrize(
    ("to", "key"), [("C", "C minor"), ("D major", "B minor"), ("A#", "A# minor")]
)
def test_a_minor_song_stays_minor(to, key):
    assert str(moved_key(written_key(tagged("Am", "Am Dm E7 Am")), *parse_key(to))) == key


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from(["G", "C/E", "D7", "Em", "Bb", "F#dim"]), min_size=2),
    st.sampled_from(KEYS),
)
def test_every_chord_moves_by_the_same_interval(symbols, key):
    question = song("X:1\nK:none\n" + "".join(f'"{it}"G4|' for it in symbols))
    source = written_key(question)
    lines = sheet_lines(question, 10_000, (source, key), numerals=False)
    moved = read("".join(f"[{it}]la " for it in plain(lines[-1]).split())).chords
    steps = [
        it.root.pitch - was.root.pitch
        for it, was in zip(moved, question.song.chart.chords, strict=True)
    ]
    assert {step % 12 for step in steps} == {(key.tonic.pitch - source.tonic.pitch) % 12}

"""What holds for any chords and any text."""

import inspect
import re
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from keyid.reading import parse_key, parse_symbol, read
from keyid.reading.text import cues, lexicon
from keyid.reading.text.plain import read_plain
from keyid.reading.text.rules import read_by_rules
from keyid.theory import KEYS, Note
from tests.support import CORPORA, rows

SUFFIXES = [
    "",
    "",
    "",
    "m",
    "m",
    "7",
    "m7",
    "maj7",
    "dim",
    "aug",
    "sus4",
    "5",
    "6/9",
    "m7b5",
    "add9",
]
SEPARATORS = [" ", " - ", "-", ", ", ",", " | ", " → ", "->", " / "]
QUESTIONS = [
    "{}",
    "What key is {} in?",
    "Which key is {} in?",
    "What's the key of {}?",
    "Identify the key of {}",
    "Tell me the key of these chords: {}",
    "Find the tonic of {}.",
    "What key does {} sound like?",
    "I keep playing {} and wonder what key that is.",
    "Am I right that {} is a minor key?",
    "A friend plays {}. Which key?",
    "{} - what key?",
    "¿En qué tonalidad está {}?",
    "Quelle est la tonalité de {} ?",
]
SYLLABLES = dict(zip("CDEFGAB", ["Do", "Re", "Mi", "Fa", "Sol", "La", "Si"], strict=True))

notes = st.one_of(st.sampled_from("AAEDG"), st.integers(-15, 19).map(lambda at: str(Note(at))))
symbols = st.builds("{}{}".format, notes, st.sampled_from(SUFFIXES))
slash_chords = st.builds("{}/{}".format, symbols, notes)
progressions = st.lists(st.one_of(symbols, symbols, slash_chords), min_size=3, max_size=8)

TABLES = [table for table in vars(lexicon).values() if isinstance(table, frozenset)]
IN_FRAMES = re.findall(r"[a-z']+", " ".join(re.findall(r'"[^"]*_[^"]*"', inspect.getsource(cues))))
VOCABULARY = sorted(set(IN_FRAMES).union(*TABLES))
words = st.one_of(st.sampled_from(VOCABULARY), st.sampled_from(VOCABULARY).map(str.capitalize))
marks = st.sampled_from([*" \n\r\t-/|:()[]{},.?#b♭'\u0301\u200b", "  ", "x2", "N.C.", "--0--"])
noise = st.lists(st.one_of(symbols, words, marks, st.just(" "), st.text(max_size=2))).map("".join)


def chords(text):
    return [str(found.chord) for found in read(text).found]


@given(progressions, st.sampled_from(SEPARATORS), st.sampled_from(QUESTIONS))
@example(["A", "D", "E"], " ", "What key is {} in?")
@example(["A", "B", "C"], ", ", "What's the key of {}?")
@example(["Am", "Em", "A"], " ", "¿En qué tonalidad está {}?")
def test_a_neutral_question_changes_nothing(progression, separator, question):
    assert chords(question.format(separator.join(progression))) == progression


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_unicode_and_solfege_lists_in_every_key(key):
    for degrees in [(0, 3, 4, 0), (5, 3, 0, 4), (1, 4, 0), (0, 2, 6)]:
        plain = [str(key.triads[degree]) for degree in degrees]
        unicode = [symbol.replace("b", "♭").replace("#", "♯") for symbol in plain]
        solfege = [SYLLABLES[symbol[0]] + symbol[1:] for symbol in plain]
        for written in (unicode, solfege):
            for separator in SEPARATORS:
                for question in QUESTIONS:
                    assert chords(question.format(separator.join(written))) == plain


@given(
    st.lists(words, max_size=3),
    st.lists(
        st.one_of(symbols, st.sampled_from([*SYLLABLES.values(), "Do7"])), min_size=3, max_size=6
    ),
    st.sampled_from(SEPARATORS),
    st.lists(words, max_size=3),
)
@example(["do", "zuletzt"], ["Adim", "D7", "C"], " | ", [])
@example([], ["Do7", "Dom", "Do"], " - ", ["what"])
@example([], ["G", "D", "C"], ", ", ["vs", "Haskell"])
@example([], ["F", "G", "Am"], " ", ["I", "think"])
def test_the_fast_path_agrees_with_the_rules(before, progression, separator, after):
    text = " ".join([*before, separator.join(progression), *after])
    assert read_plain(text) in (None, read_by_rules(text))


@pytest.mark.parametrize("chords", ["G, C, D", "C E G", "A-B-C-D-E", "C, Dm, Em, F, G, Am, Bdim"])
def test_the_fast_path_agrees_with_the_rules_beside_every_cue_word(chords):
    for word in VOCABULARY:
        for form in ("{1} {0}", "{1} is {0}", "{0} {1}", "{0} is my {1}", "{0} in the {1}"):
            text = form.format(chords, word)
            chart = read_plain(text)
            assert chart is None or chart == read_by_rules(text), text


@given(notes, st.lists(st.sampled_from([*SUFFIXES, *"()/#bxo2+-MG"]), max_size=3))
@example("G", ["x", "2"])
@example("C", ["G", "Am", "F"])
@example("C", ["/", "G", "/", "F"])
def test_the_fast_path_agrees_with_the_rules_on_what_is_one_chord(note, pieces):
    text = f"Dm7 G7 {note}{''.join(pieces)} Cmaj7"
    assert read_plain(text) in (None, read_by_rules(text))


@given(notes, st.lists(st.sampled_from(["m", "maj", "sus4", "add", *"b#5679", "11"])), notes)
@example("Ab", ["b", "9"], "C")
def test_the_fast_path_agrees_with_the_rules_on_a_lead_sheet_symbol(root, pieces, bass):
    symbol = root + "".join(pieces)
    text = f"{symbol} {symbol}/{bass} A B"
    assert read_plain(text) in (None, read_by_rules(text))


@given(st.one_of(noise, st.text()))
@example("# a directive in a comment: {key: Am}")
@example("{t: X}\nG Em7] C D")
def test_any_text_gives_spans_in_order_and_symbols_that_read_back(text):
    chart = read(text)
    spans = sorted(each.span for each in chart.found + chart.ignored)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert edges == sorted(edges)
    assert all(text[slice(*each.span)] == each.text != "" for each in chart.ignored)
    assert all(parse_symbol(str(each.chord)) == each.chord for each in chart.found)
    key = parse_key(text)
    assert key is None or parse_key(str(key)) == key


@given(st.one_of(noise, st.text()))
@example("-tit")
@example("-major")
@example("\u0301 sharp")
def test_any_text_is_a_symbol_that_reads_back_or_none(text):
    chord = parse_symbol(text)
    assert chord is None or parse_symbol(str(chord)) == chord


RETYPINGS = {
    "CRLF": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\r\n", "\n").replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": lambda text: text.replace("'", "’").replace('"', "”"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "BOM": lambda text: "\ufeff" + text,
    "zero-width spaces": lambda text: text.replace(" ", "\u200b \u200b"),
    "word joiners": "\u2060".join,
}


@pytest.mark.parametrize("retype", RETYPINGS.values(), ids=RETYPINGS)
def test_how_a_text_was_saved_changes_nothing(retype):
    for name in ("prose.tsv", "sheets.jsonl", "more-prose.tsv", "more-sheets.jsonl"):
        for case in rows(f"cases/{name}"):
            text = case["question"].replace("\r\n", "\n")
            assert (text, chords(retype(text))) == (text, chords(text))


@pytest.mark.parametrize("unit", ["A ", "(", "#", "[", "-", "/", "7", "\u0301", "\n", "C-", "[A]"])
def test_long_runs_are_read_to_their_end(unit):
    assert chords(unit * 5000 + "\n\nDm7 G7 Cmaj7")[-3:] == ["Dm7", "G7", "Cmaj7"]


@pytest.mark.skipif(not CORPORA.exists(), reason="the corpora are not at hand")
def test_every_corpus_question_is_read_whole():
    for path in CORPORA.glob("*.tsv"):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            question = line.split("\t")[2]
            assert [
                question[slice(*each.span)] for each in read(question).found
            ] == question.split()

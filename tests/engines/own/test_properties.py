import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import keyid
from keyid.engines.answer import key_named
from keyid.engines.own import OwnEngine
from keyid.engines.own.scoring import packed
from keyid.reading import parse_symbol
from keyid.theory import KEYS, Note

identify = OwnEngine().identify

SUFFIXES = ["", "", "m", "m", "7", "m7", "maj7", "m7b5", "dim7", "aug", "sus4", "5", "6", "/E"]
chords = st.builds(
    lambda suffix, fifths: parse_symbol(f"C{suffix}").shifted(fifths),
    st.sampled_from(SUFFIXES),
    st.integers(-4, 6),
)
progressions = st.lists(chords, min_size=3, max_size=30)


def ask(progression, wording="{}"):
    return identify(wording.format(" ".join(map(str, progression))))


def sound(name, fifths=0):
    key = key_named(name)
    return key.tonic.shifted(fifths).pitch, key.mode


@given(progressions, st.integers(-6, 6))
def test_transposing_the_chords_transposes_the_answer(progression, fifths):
    here, there = ask(progression), ask(chord.shifted(fifths) for chord in progression)
    assert [replace(it, key=sound(it.key, fifths), relative=None) for it in here.ranking] == [
        replace(it, key=sound(it.key), relative=None) for it in there.ranking
    ]
    assert [replace(it, key=sound(it.key, fifths)) for it in here.sections] == [
        replace(it, key=sound(it.key)) for it in there.sections
    ]
    assert (len(here.top), here.mode.name) == (len(there.top), there.mode.name)


@given(progressions, st.sampled_from(["What key is {} in?", "Which key is this: {}", "{} - key?"]))
def test_a_neutral_question_changes_nothing(progression, wording):
    bare = ask(progression)
    assert (
        replace(ask(progression, wording), question=bare.question, readings=bare.readings) == bare
    )


@given(progressions)
def test_every_key_is_ranked_once_and_the_probabilities_sum_to_one(progression):
    ranking = ask(progression).ranking
    chances = [ranked.probability for ranked in ranking]
    assert len({sound(ranked.key) for ranked in ranking}) == len(ranking) == 24
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(1, abs=1e-9)


@given(progressions)
def test_every_answer_is_explained(progression):
    answer = ask(progression)
    assert len(answer.numerals) == len(answer.chords) == len(progression)
    assert any(answer.key in reason for reason in answer.reasons)
    assert Note.named(answer.mode.notes[0]).pitch == key_named(answer.key).tonic.pitch
    assert len(answer.roles) == len(progression)


@given(progressions)
def test_a_scale_holds_the_chords_that_it_is_offered_for(progression):
    for scale in ask(progression).scales:
        pitches = {Note.named(name).pitch for name in scale.notes}
        for chord in map(parse_symbol, scale.chords):
            notes = {(chord.root.pitch + tone) % 12 for tone in chord.tones}
            assert notes | {(chord.bass or chord.root).pitch} <= pitches


@given(progressions, st.sampled_from(KEYS))
def test_a_stated_key_changes_no_ranking(progression, key):
    bare = ask(progression)
    told = keyid.identify(bare.question, key=str(key))
    assert replace(told, stated=None, reasons=bare.reasons) == bare
    assert told.stated.agrees == (key.sound in map(sound, bare.top))
    assert len(told.stated.numerals) == len(told.stated.roles) == len(progression)


@given(st.text() | st.text("ABCDEFGmb#7/ (\n"))
def test_no_text_raises(text):
    answer = identify(text)
    assert bool(answer.top) == bool(answer.chords) == (answer.error is None)
    assert json.loads(json.dumps(answer.to_dict()))["question"] == text


def test_the_longest_question_overflows_no_lane():
    answer = identify("C F G C " * 12_500)
    assert (answer.top, len(answer.numerals), answer.sections) == (("C major",), 50_000, ())


lane_values = st.lists(st.integers(-(2**30), 2**30 - 1), min_size=24, max_size=24)


@given(lane_values, lane_values)
def test_packed_arithmetic_works_lane_by_lane(these, those):
    gap = packed.pack(these) - packed.pack(those)
    gaps = [this - that for this, that in zip(these, those, strict=True)]
    assert list(packed.unpack(gap)) == gaps
    gains = packed.positive_part(gap)
    assert list(packed.unpack(gains)) == [max(each, 0) for each in gaps]


@given(lane_values, st.integers(0, 11))
def test_lanes_transpose(values, semitones):
    before = packed.pack(values)
    moved = packed.transpose(before, semitones)
    assert packed.unpack(moved) == tuple(values[lane - 2 * semitones] for lane in range(24))


def test_answering_needs_no_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; from keyid.engines.own import OwnEngine; "
        "print(OwnEngine().identify('C F G7').key)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "C major\n"

"""What holds for any song in any format, and for any damage to it."""

import contextlib
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from keyid import KeyidError
from keyid.reading import KeyName, parse_symbol, read
from keyid.reading.formats.opening import unpack_songs
from keyid.theory import KEYS, Note
from tests.formats import writing

notes = st.integers(-6, 8).map(lambda fifths: str(Note(fifths)))
chords = st.builds(
    lambda root, suffix, bass: parse_symbol(root + suffix + (f"/{bass}" if bass else "")),
    notes,
    st.sampled_from(list(writing.KINDS)),
    st.none() | notes,
)
songs = st.tuples(
    st.sampled_from(["Rain", "A Day Out", "Été à Noël", "Am I Blue"]),
    st.sampled_from(KEYS),
    st.lists(chords, min_size=2, max_size=16),
)
writers = st.sampled_from(list(writing.WRITERS.values()))
damage = st.lists(
    st.tuples(
        st.floats(0, 1), st.integers(0, 9), st.text('[]{}<>"|:=%#/\\()*&-\n\r AKX1é', max_size=3)
    ),
    min_size=1,
    max_size=5,
)


def damaged(whole, edits):
    for place, length, inserted in edits:
        at = int(place * len(whole))
        inserted = inserted.encode() if isinstance(whole, bytes) else inserted
        whole = whole[:at] + inserted + whole[at + length :]
    return whole


@given(songs, writers, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["", "\ufeff"]))
def test_a_song_reads_back_as_it_was_written(song, write, newline, mark):
    title, key, played = song
    chart = read(mark + write(*song).replace("\n", newline))
    assert (chart.title, chart.key, list(chart.chords)) == (title, KeyName.of(key), played)
    assert chart.ignored == ()


@settings(max_examples=30)
@given(songs, st.sampled_from([writing.chordpro, writing.onsong, writing.opensong, writing.abc]))
def test_spans_cover_the_symbols(song, write):
    text = write(*song)
    assert [text[start:end] for start, end in read(text).spans] == list(map(str, song[2]))


@settings(max_examples=30)
@given(songs)
def test_the_question_that_stands_for_a_song_has_its_chords(song):
    assert list(read(" ".join(map(str, song[2]))).chords) == song[2]


@given(songs, writers, damage)
def test_any_damaged_song_can_be_read(song, write, edits):
    text = damaged(write(*song), edits)
    chart = read(text)
    assert len(chart.spans) == len(chart.chords)
    played = [line for line in chart.sheet if line.kind != "unplayed"]
    assert not chart.sheet or sum(len(line.symbols) for line in played) == len(chart.chords)
    places = [0, *(place for span in chart.spans for place in span), len(text)]
    assert all(earlier <= later for earlier, later in pairwise(places))


@settings(max_examples=50)
@given(songs, damage)
def test_a_damaged_archive_is_refused_or_read_rightly(song, edits):
    archive = damaged(writing.packed({"a.xml": writing.musicxml(*song)}), edits)
    with contextlib.suppress(KeyidError):
        if archive.startswith(b"PK\x03\x04"):
            assert list(unpack_songs(archive, "a.mxl")[0].chart.chords) == song[2]

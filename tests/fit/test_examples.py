from collections import defaultdict

import pytest

from keyid.engines.own import was_fitted_on
from keyid.errors import KeyidError
from keyid.fit.examples import load_corpora, load_idioms, parse_idioms
from keyid.fit.training import with_variants
from tests.support import CORPORA


def test_idioms_are_spelled_on_c():
    first, second = parse_idioms("# A comment\n\nminor x2: i V7/iv | iv@V\n")
    assert (first.question, str(first.key), second.question) == ("Cm C7", "C minor", "Fm/G")
    assert first.weight == 2 * next(parse_idioms("minor: i")).weight


@pytest.mark.parametrize(
    ("text", "message"),
    [("\nI IV V", "idioms.txt:2: expected"), ("major: I IX", "idioms.txt:1: 'IX' is not")],
)
def test_a_bad_idiom_is_named(text, message):
    with pytest.raises(KeyidError, match=message):
        list(parse_idioms(text))


def test_no_idiom_is_listed_twice_in_one_mode():
    idioms = [(idiom.key, idiom.question) for idiom in load_idioms()]
    assert len(set(idioms)) == len(idioms)


def test_the_shipped_weights_were_fitted_on_every_idiom():
    assert all(was_fitted_on(idiom.chords) for idiom in load_idioms())


@pytest.mark.skipif(not CORPORA.is_dir(), reason="the corpora are absent")
def test_the_shipped_weights_were_fitted_on_the_corpora():
    assert all(was_fitted_on(example.chords) for example in load_corpora(CORPORA))


def test_a_tonic_alone_accepts_both_modes(corpora):
    in_c = {e.corpus: e.lanes for e in load_corpora(corpora) if e.question.startswith("C ")}
    assert in_c == {"folk": [0], "rock": [0, 1]}


def test_a_piece_stays_in_one_fold(tmp_path):
    for name, piece in [
        ("pop-songs", "the-band-long-title"),
        ("pop-sections", "the-band-long-title.12"),
        ("rock-songs", "long-title"),
    ]:
        (tmp_path / f"{name}.tsv").write_text(f"id\tkey\tquestion\n{piece}\tC\tC F G\n")
    (tmp_path / "rock-changes.tsv").write_text("id\tkeys\tquestion\nlong-title\tC*3\tC F G\n")
    folds = defaultdict(set)
    for example in load_corpora(tmp_path):
        for seed in range(20):
            folds[seed].add(example.fold(seed))
    assert all(len(each) == 1 for each in folds.values())
    assert len(set().union(*folds.values())) > 1


def test_a_bad_row_is_named(tmp_path):
    (tmp_path / "pop-songs.tsv").write_text("id\tkey\tquestion\na\tC\tC F\nb\t?\tC F\n")
    with pytest.raises(KeyidError, match=r"pop-songs\.tsv:3: a row needs"):
        load_corpora(tmp_path)


def test_local_keys_go_with_their_chords(tmp_path):
    (tmp_path / "pop-changes.tsv").write_text("id\tkeys\tquestion\na\tC major*1; D*2\tC A D\n")
    (piece,) = load_corpora(tmp_path)
    assert (list(map(str, piece.keys)), str(piece.key)) == (["C major", "D", "D"], "D")


@pytest.mark.parametrize(
    ("keys", "message"),
    [("C major", "'C major' is not a key and a count"), ("C*2", "the keys cover 2 chords, but 3")],
)
def test_bad_local_keys_are_named(tmp_path, keys, message):
    (tmp_path / "pop-changes.tsv").write_text(f"id\tkeys\tquestion\na\t{keys}\tC F G\n")
    with pytest.raises(KeyidError, match=f"pop-changes.tsv:2: {message}"):
        load_corpora(tmp_path)


def test_variants_are_lighter_and_follow_the_seed(corpora):
    song = next(e for e in load_corpora(corpora) if e.unit == "songs" and e.question[:2] == "C ")
    same, plain, *excerpts = with_variants([song], seed=1)
    assert same == song
    assert " ".join(map(str, plain.chords[:5])) == "C Am F G C"
    assert len(excerpts) == 3
    for excerpt in excerpts:
        assert " ".join(map(str, excerpt.chords)) in song.question
    assert all(variant.weight < song.weight for variant in (plain, *excerpts))
    assert with_variants([song], 1) == with_variants([song], 1) != with_variants([song], 2)

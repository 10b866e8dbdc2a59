"""Forum posts, and what a text says beside its chords."""

import pytest

from keyid.fit.reading import heard
from keyid.reading import parse_symbol, read
from tests.support import rows


def is_right(chart, post):
    labels = post["chords"], *post["also_right"]
    return heard(chart.chords) in [heard(map(parse_symbol, label.split())) for label in labels]


@pytest.mark.parametrize(
    ("name", "least_exact", "most_undoubted"),
    [
        ("posts", 0.9, 0.05),
        ("posts-2", 0.85, 0.05),
        ("more-posts", 0.9, 0.05),
        ("posts-written", 0.8, 0.1),
    ],
)
def test_most_posts_are_exact_and_few_misread_without_a_doubt(name, least_exact, most_undoubted):
    """The weights were fitted on these posts, so this guards against regressions only."""
    posts = rows(f"cases/{name}.jsonl")
    charts = [read(post["question"]) for post in posts]
    misread = [it for it, post in zip(charts, posts, strict=True) if not is_right(it, post)]
    assert 1 - len(misread) / len(posts) >= least_exact
    assert sum(not chart.is_doubted for chart in misread) / len(posts) <= most_undoubted
    assert sum(chart.is_doubted for chart in charts) / len(posts) <= 0.4


def test_a_doubted_post_and_no_other_shows_the_stretch_in_doubt():
    for post in rows("cases/posts-2.jsonl"):
        chart = read(post["question"])
        assert (chart.doubt is not None) == chart.is_doubted
        assert not chart.doubt or post["question"][slice(*chart.doubt)][0].isalpha()


@pytest.mark.parametrize(
    "text",
    [
        "C Am F G",
        "c am f g",
        "What key is Dm7 | G7 | Cmaj7 in?",
        "G   C\nHello there\nD   G\nGoodbye now",
        "{title: Rain}\n[C]rain on [F]tin [G7]roofs",
    ],
)
def test_a_plain_list_a_sheet_and_a_song_file_are_certain(text):
    assert read(text).probability == 1


@pytest.mark.parametrize("typo", ["Fmaj77", "Fmja7", "F@7"])
def test_an_unreadable_symbol_in_a_list_is_doubted(typo):
    text = f"What key is C Am {typo} G in?"
    chart = read(text)
    assert chart.is_doubted
    assert text[slice(*chart.doubt)] == typo


@pytest.mark.parametrize(
    ("text", "is_gathered"),
    [
        ("C Am F G", False),
        ("Just two chords: E and A. Key?", False),
        ("It starts on Am, moves to F and ends on G.", False),
        ("G C D in the verse but B in the bridge", False),
        ("What key is F#m in?", False),
        ("No chords here", False),
        ("I hear D first and G last. Key?", True),
        ("The first chord is C. The second is F. The last one is G7.", True),
    ],
)
def test_chords_named_one_by_one_are_gathered(text, is_gathered):
    assert read(text).is_gathered == is_gathered


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Is C D G in the key of C?", "C"),
        ("Analyse Dm7 G7 Em7 A7 in D major", "D major"),
        ("Key of Bb\nCapo 3\n\nG   C\nHello", "Bb"),
        ("Em C G D, key: Em", "E minor"),
        ("G C D, is that G major?", "G major"),
        ("Is G the key of C D Em?", "G"),
        ("In G, C D Em are which degrees?", "G"),
        ("Does F G Am belong to C major?", "C major"),
        ("The song is in E minor and uses Am, B7 and C.", "E minor"),
        ("The tab says key of D but the chords are G C Em.", "D"),
        ("¿Está Lam Fa Do Sol en la tonalidad de Do mayor?", "C major"),
        ("Ist C F G in C-Dur?", "C major"),
        ("What key is Am in?", None),
        ("Is Am Dm E in a minor key?", None),
        ("Am I right that C, F, G is a major key?", None),
        ("Is Am F C G in A minor or C major?", None),
        ("G C D, G major or C major?", None),
        ("In F Fm C A7 I can't tell whether F or C is the tonic.", None),
        ("Em C G D - E minor?", "E minor"),
        ("The verse is in G and the chorus in Bb: G C D, Bb Eb F", None),
        ("My harmonica is in C, will it fit F Bb C?", None),
        ("I sing best in Eb. What key is C Am F G?", None),
        ("My last song was in E. This one goes C F G, what key?", None),
        ("Bach's Prelude in C is nice. What key is G D Em?", None),
        ("Transpose G C D to A please", None),
        ("Does the E minor pentatonic work over G D C?", None),
        ("Is Dm7 G7 in D dorian?", "D minor"),
        ("Is Em A in E dorian or D major?", None),
        ("Would A dorian work on Am7 D7?", None),
        ("Original Key: B (G shapes, Capo 4)\nG C D", None),
    ],
)
def test_a_key_counts_when_it_is_stated_or_asked_about(text, key):
    stated = read(text).key
    assert (stated and str(stated)) == key

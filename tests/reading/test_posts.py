"""Forum posts, and what a text says beside its chords."""

from itertools import groupby

import pytest

from keyid.reading import parse_symbol, read
from tests.support import rows

MISREAD = pytest.mark.xfail(reason="a post that the reader is known to misread", strict=True)
POSTS = [
    pytest.param(post, id=post["question"][:30], marks=[MISREAD] if post.get("misread") else [])
    for name in ("posts.jsonl", "more-posts.jsonl")
    for post in rows(f"cases/{name}")
]


def heard(chords):
    """Each chord's pitch, triad and bass, with immediate repeats collapsed."""
    sounds = ((each.root.pitch, each.quality, (each.bass or each.root).pitch) for each in chords)
    return [sound for sound, _ in groupby(sounds)]


@pytest.mark.parametrize("post", POSTS)
def test_a_post_gives_the_progression_that_it_presents(post):
    readings = [each.replace("none", "").split() for each in (post["chords"], *post["also_right"])]
    right = [heard(map(parse_symbol, reading)) for reading in readings]
    assert heard(read(post["question"]).chords) in right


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

import pytest

from keyid.wording import in_a_sentence, some_of


@pytest.mark.parametrize(("words", "text"), [("", ""), ("AB", "A, B"), ("ABC", "A, B and 1 more")])
def test_some_of(words, text):
    assert some_of(list(words), 2) == text


@pytest.mark.parametrize(
    ("words", "text"),
    [("A", "A"), ("ABCDE", "A, B, C, D and E"), ("ABCDEF", "A, B, C, D and 2 more")],
)
def test_in_a_sentence(words, text):
    assert in_a_sentence(list(words)) == text

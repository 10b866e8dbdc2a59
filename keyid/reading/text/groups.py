"""Groups a line's candidate chords: `C G, then Am and F` is one series of three runs."""

from collections.abc import Iterator
from itertools import pairwise

from keyid.reading.text import lexicon
from keyid.reading.text.tokens import Line, Token

# Chords with only spaces or bars between them.
Run = list[Token]
# Runs with only commas or small words between them.
Series = list[Run]

LINKS = lexicon.AND | lexicon.OR | lexicon.THEN | lexicon.INDEFINITE | {"the", "de", "chord"}
MOST_LINKS = 5
_PADDING = ("mark", "broken")


def runs(line: Line) -> Iterator[Run]:
    run: Run = []
    for token in line:
        is_close = token.gap in ("space", "bar")
        if run and not (is_close and (token.chord or token.word.shape in _PADDING)):
            yield from _without_aside(run)
            run = []
        if token.chord:
            run.append(token)
    if run:
        yield from _without_aside(run)


def _without_aside(run: Run) -> list[Run]:
    """A lone dash beside a spaced list is punctuation: `key of G - C D Em`."""
    bars = [at for at, token in enumerate(run) if token.gap == "bar" and at and " " in token.lead]
    if len(run) > 3 and bars in ([1], [len(run) - 1]):
        return [run[: bars[0]], run[bars[0] :]]
    return [run]


def series(line: Line) -> list[Series]:
    found: list[Series] = []
    for run in runs(line):
        if found and _are_linked(found[-1][-1], run):
            found[-1].append(run)
        else:
            found.append([run])
    return found


def _are_linked(first: Run, second: Run) -> bool:
    token = first[-1].after
    for _ in range(MOST_LINKS):
        if (token.folded not in LINKS and token.word.shape not in _PADDING) or token.chord:
            break
        token = token.after
    return token is second[0]


def links(group: Series) -> set[str]:
    """The small words between the runs of a series."""
    words = set()
    for first, second in pairwise(group):
        token = first[-1].after
        while token and token is not second[0]:
            words.add(token.folded)
            token = token.after
    return words


def is_choice(group: Series) -> bool:
    return not lexicon.OR.isdisjoint(links(group))


def members(group: Series) -> list[Token]:
    return [token for run in group for token in run]


def is_alphabet(tokens: list[Token]) -> bool:
    """`A, B and C` count things more often than they are played."""
    return 1 < len(tokens) < 8 and "abcdefg".startswith("".join(t.folded for t in tokens))

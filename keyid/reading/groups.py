"""Groups a line's candidate chords: `C G, then Am and F` is one series of three runs."""

from collections.abc import Iterator
from itertools import pairwise

from keyid.reading import lexicon
from keyid.reading.tokens import Line, Token

# Chords with only spaces or bars between them.
Run = list[Token]
# Runs with only commas or small words between them.
Series = list[Run]

_LINKS = lexicon.AND | lexicon.OR | lexicon.THEN | lexicon.INDEFINITE | {"the", "de", "d'un"}
_MOST_LINKS = 4


def runs(line: Line) -> Iterator[Run]:
    run: Run = []
    for token in line:
        continues = token.gap in ("space", "bar")
        is_filler = token.word.shape in ("mark", "broken")
        if run and not (continues and (token.chord or is_filler)):
            yield from _without_asides(run)
            run = []
        if token.chord:
            run.append(token)
    if run:
        yield from _without_asides(run)


def _without_asides(run: Run) -> list[Run]:
    """A lone dash beside a spaced list is punctuation: `key of G - C D Em`."""
    bars = [at for at, token in enumerate(run) if at and token.gap == "bar" and " " in token.lead]
    if len(run) > 3 and bars in ([1], [len(run) - 1]):
        return [run[: bars[0]], run[bars[0] :]]
    return [run]


def series(line: Line) -> list[Series]:
    found: list[Series] = []
    for run in runs(line):
        if found and links(found[-1][-1], run) is not None:
            found[-1].append(run)
        else:
            found.append([run])
    return found


def links(first: Run, second: Run) -> set[str] | None:
    """The small words between two runs, or None if anything else parts them."""
    words: set[str] = set()
    token = first[-1].after
    for _ in range(_MOST_LINKS + 1):
        if token is second[0]:
            return words
        if token.folded in _LINKS:
            words.add(token.folded)
        elif token.word.shape not in ("mark", "broken") and token.folded not in lexicon.CHORD:
            break
        token = token.after
    return None


def all_links(series: Series) -> set[str]:
    return {link for pair in pairwise(series) for link in links(*pair) or ()}


def members(series: Series) -> list[Token]:
    return [token for run in series for token in run]

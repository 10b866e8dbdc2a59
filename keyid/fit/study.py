"""Every measurement in docs/model.md."""

from collections.abc import Iterator, Sequence

from keyid.bench.measures.accuracy import key_on
from keyid.engines import ENGINES, OWN, load_engine
from keyid.fit import trials
from keyid.fit.examples import CHANGES, IDIOMS, Labelled
from keyid.fit.tables import accuracy_table, changes_table, details_table, right
from keyid.fit.trials import Guess

_UNITS = ("sections", "songs")


def study(
    examples: Sequence[Labelled], seed: int, is_quick: bool, with_peers: bool
) -> Iterator[str]:
    """Blocks of Markdown. A quick study only cross-validates our engine."""
    folded = list(trials.cross_validate(examples, seed))
    present = {trial.example.unit for trial in folded}
    units = [unit for unit in _UNITS if unit in present]
    if not is_quick:
        scored = [each for each in examples if trials.is_scored(each) and each.unit in units]
        left_out = list(trials.leave_each_corpus_out(examples, seed))
        engines = {
            f"**`{OWN}`**, cross-validated": folded,
            f"`{OWN}`, corpus left out": left_out,
            **{f"`{it}`": trials.ask(load_engine(it), scored) for it in ENGINES if it != OWN},
            "The first chord": [Guess(each, key_on(each.chords[0])) for each in scored],
            **(_music21(scored) if with_peers else {}),
        }
        yield from (accuracy_table(engines, unit) for unit in units)
    yield from (details_table(folded, unit) for unit in units)
    if CHANGES in present:
        yield changes_table(folded, "Cross-validated")
        if not is_quick:
            yield changes_table(left_out, "Corpus left out")
    idioms = [trial for trial in folded if trial.example.corpus == IDIOMS]
    yield f"Idioms, cross-validated: {100 * right(idioms):.1f}% of {len(idioms)}."


def _music21(examples: Sequence[Labelled]) -> dict[str, list[Guess]]:
    from keyid.fit.peers import PROFILES, music21_keys

    guesses = [(example, music21_keys(example.question)) for example in examples]
    return {
        f"music21 {profile}": [Guess(example, keys[profile]) for example, keys in guesses]
        for profile in PROFILES
    }

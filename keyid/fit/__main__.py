"""`python -m keyid.fit`: refit the weights of the engine or the reader, or measure them."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from keyid import console
from keyid.engines import own
from keyid.errors import KeyidError
from keyid.fit.examples import Labelled, load_corpora, load_idioms
from keyid.reading.text import choice
from keyid.textfile import write_all
from keyid.wording import in_a_sentence


def _parser() -> ArgumentParser:
    parser = ArgumentParser("python -m keyid.fit", description="Fit and measure the keyid engine.")
    commands = parser.add_subparsers(dest="command", required=True)
    weights = commands.add_parser("weights", help="fit on the corpora and the idioms")
    accuracy = commands.add_parser("accuracy", help="print the tables of docs/model.md")
    for command in (weights, accuracy):
        command.add_argument(
            "corpora",
            type=Path,
            help="a folder of corpora; see docs/model.md",
        )
        command.add_argument("--seed", type=int, default=7, help="picks excerpts and folds")
    accuracy.add_argument("--no-peers", action="store_true", help="leave music21 out")
    accuracy.add_argument("--quick", action="store_true", help="only cross-validate our engine")
    reader = commands.add_parser("reader", help="fit the weights that choose a text's chords")
    reader_accuracy = commands.add_parser(
        "reader-accuracy", help="print the table of posts in docs/reading.md"
    )
    for command in (reader, reader_accuracy):
        command.add_argument(
            "cases",
            type=Path,
            nargs="?",
            default=Path("tests/data/cases"),
            help="a folder of labelled texts (default: %(default)s)",
        )
    for command, module in ((weights, own), (reader, choice)):
        command.add_argument(
            "-o",
            "--out",
            type=Path,
            default=Path(str(module.__file__)).parent,
            metavar="DIR",
            help="where to write the weights (default: over the shipped ones)",
        )
    return parser


def _require(module: str, extra: str) -> None:
    if not find_spec(module):
        raise KeyidError(f"this needs {module}; install the project with its `{extra}` extra")


def _write_weights(examples: Sequence[Labelled], seed: int, folder: Path) -> str:
    from keyid.fit.training import fitted_files

    texts = fitted_files(examples, seed)
    write_all({folder / name: text.encode() for name, text in texts.items()})
    return f"Fitted on {len(examples)} examples; wrote {in_a_sentence(list(texts))} in {folder}"


def _reader_command(options: Namespace) -> str:
    from keyid.fit import reading

    cases = reading.load_cases(options.cases)
    if options.command == "reader-accuracy":
        return reading.accuracy_table(cases)
    write_all({options.out / choice.WEIGHTS_FILE: reading.weights_file(cases).encode()})
    return f"Fitted on {len(cases)} texts; wrote {choice.WEIGHTS_FILE} in {options.out}"


def _command(argv: Sequence[str] | None) -> int:
    options = _parser().parse_args(argv)
    _require("scipy", "fit")
    if options.command in ("reader", "reader-accuracy"):
        print(_reader_command(options))
        return 0
    examples = load_corpora(options.corpora) + load_idioms()
    if options.command == "weights":
        print(_write_weights(examples, options.seed, options.out))
    else:
        from keyid.fit.study import study

        if with_peers := not (options.no_peers or options.quick):
            _require("music21", "peers")
        print(*study(examples, options.seed, options.quick, with_peers), sep="\n\n")
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _command(argv))


if __name__ == "__main__":
    sys.exit(main())

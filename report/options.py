"""The options of `keyid-report`."""

from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path

from keyid import console
from keyid.bench.files.loading import SHIPPED
from keyid.bench.parsers.suite import CHORDS
from keyid.console import hunt_budget, hunt_seed, whole_number
from keyid.engines import ENGINES
from report.output import FORMATS, USUAL_FORMATS

_EXAMPLES = """\
  keyid-report textbook                               the lesson's grids
  keyid-report textbook -e 6baf32e --format issues    one file for each bug
  keyid-report all -e mine.toml --baseline saved      fail if a mark got worse
  keyid-report --hunt 2000 -e mine.toml               look for bugs that no suite shows
  keyid-report songs/ -e keyid                        check a songbook's key tags

exit status: 0 done; 1 a gate failed or an engine was given up; 2 bad usage or input"""


def _formats(text: str) -> list[str]:
    kinds = [kind.strip().lower() for kind in text.split(",")]
    for kind in kinds:
        if kind not in FORMATS:
            raise ArgumentTypeError(f"unknown format {kind!r}; use {', '.join(FORMATS)}")
    return kinds


def _percent(text: str) -> float:
    return console.number_between(text.removesuffix("%"), 0, 100)


def parse_options(argv: Sequence[str] | None) -> Namespace:
    description = "Put question files or songs to engines, and write reports on what goes wrong."
    parser = console.Parser("keyid-report", description, _EXAMPLES, ", ".join(ENGINES))
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help=f"a question file, a song or a folder of songs; one of {', '.join(SHIPPED)}; "
        f"{CHORDS}, for chord parsers; or all",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default="out", metavar="DIR", help="where to write (out)"
    )
    parser.add_argument(
        "--format",
        type=_formats,
        default=",".join(USUAL_FORMATS),
        help=f"what to write, of {','.join(FORMATS)} (%(default)s)",
    )
    parser.add_argument(
        "--by-pitch", action="store_true", help="accept enharmonic twins, such as C# for Db"
    )
    hunt = parser.add_argument_group("the hunt")
    hunt.add_argument(
        "--hunt",
        type=hunt_budget,
        metavar="N",
        help="search for failures and their triggers, with at most N questions an engine",
    )
    hunt.add_argument("--seed", type=hunt_seed, metavar="S", help="hunt with other questions (0)")
    gates = parser.add_argument_group("gates")
    gates.add_argument(
        "--baseline",
        type=Path,
        action="append",
        dest="baselines",
        default=[],
        metavar="PATH",
        help="fail if a mark is worse than in this saved run, or in any in this folder",
    )
    gates.add_argument(
        "--fail-under",
        type=_percent,
        metavar="PERCENT",
        help="fail if the last engine has = on a smaller share of a file's marked questions",
    )
    slow = parser.add_argument_group("live engines")
    slow.add_argument(
        "--repeat",
        type=lambda text: whole_number(text, 1, 100),
        default=1,
        metavar="N",
        help="ask each question N times, and take the most frequent mark",
    )
    slow.add_argument(
        "--resume", action="store_true", help="use the answers that an interrupted run left in DIR"
    )
    options = parser.parse_intermixed_args(argv)
    if not options.hunt and options.seed is not None:
        parser.error("--seed needs --hunt")
    if not options.files and not options.hunt:
        parser.error("give a FILE, such as textbook, or --hunt N")
    if not options.files and options.repeat > 1:
        parser.error("--repeat is for files; a hunt asks again wherever it needs to")
    return options

"""The `keyid-tui` command."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from keyid import console
from keyid.bench.runner import Runner
from keyid.engines import ENGINES
from keyid.errors import KeyidError
from keyid.lineup import open_engines
from tui.app import KeyidApp
from tui.escapes import guard_escapes

_EXAMPLES = """\
  keyid-tui
  keyid-tui songs/
  keyid-tui -e 6baf32e -e 'mine=cmd:python adapter.py'

F1 explains the screen, Ctrl+X lists every action, and Ctrl+C quits."""


@contextmanager
def build_app(argv: Sequence[str] | None) -> Iterator[KeyidApp]:
    description = "Type or browse questions, and flip between engines."
    parser = console.Parser("keyid-tui", description, _EXAMPLES, ", ".join(ENGINES))
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="songs, folders, question files or saved runs (default: the shipped suites)",
    )
    options = parser.parse_intermixed_args(argv)
    app = KeyidApp(options.files)
    specs = options.engines or list(ENGINES)
    with open_engines(specs, timeout=options.timeout, on_trouble=app.troubles.report) as engines:
        app.runners = list(map(Runner, engines))
        yield app


def _command(argv: Sequence[str] | None) -> int:
    with build_app(argv) as app:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise KeyidError("keyid-tui needs a terminal; keyid and keyid-report work in pipes")
        guard_escapes()
        app.run()
        if app.main.exporting:
            console.warn("The export had not finished when you quit.")
        return app.return_code or 0


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _command(argv))

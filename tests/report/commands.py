"""Runs `keyid-report` in this process, with stand-ins for live engines."""

import json
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from keyid.engines import Answer, Engine
from keyid.lineup import open_engines
from report import cli


def keyid_report(*words):
    """The exit status. A word may be an `Engine`, which is given with `-e`."""
    stand_ins = {word.name: word for word in words if isinstance(word, Engine)}

    @contextmanager
    def opened(specs, **options):
        real = [spec for spec in specs if spec not in stand_ins]
        with open_engines(real, **options) as engines:
            found = dict(zip(real, engines, strict=True)) | stand_ins
            yield [found[spec] for spec in specs]

    arguments = [f"--engine={it.name}" if isinstance(it, Engine) else str(it) for it in words]
    with patch.object(cli, "open_engines", opened):
        return cli.main(arguments)


def files_in(folder):
    """The bytes of every file, by its path inside the folder."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def summary(path):
    return json.loads(Path(path).read_bytes())["summary"]


def dead(answer):
    return Answer(answer.question, "mine", error="The engine raised KeyError.", failed=True)


def wrong(answer):
    return replace(answer, top=("F# major",))

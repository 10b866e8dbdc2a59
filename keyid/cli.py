"""The `keyid` command: a question, some song files, or a stream of questions."""

import glob
import json
import os
import shutil
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple, cast

from keyid import console
from keyid.display.card import card
from keyid.display.styled import Line, Piece, one_line, show
from keyid.engines import ENGINES, OWN, Answer, Engine, load_engine
from keyid.engines.answer import key_named, to_json
from keyid.engines.ga import PATCHES, GaEngine
from keyid.engines.messages import prompt_data, tool_result
from keyid.engines.own import OwnEngine
from keyid.engines.registry import LIVE_FORMS, stating
from keyid.errors import KeyidError
from keyid.limits import LARGEST_SONG_FILE, within_limit
from keyid.lineup import open_engines
from keyid.reading import KeyName, parse_key, read
from keyid.reading.formats import format_of
from keyid.reading.found import Song
from keyid.stream import answer_lines
from keyid.textfile import read_stream

_EXAMPLES = """\
  keyid "What key is C Am F G in?"
  keyid --key "D major" Dm7 G7 Em7 A7
  keyid --file song.cho tunes/*.abc
  keyid --file song.cho --to Bb
  keyid -e 6baf32e -e 6baf32e+repeats "C D G C"
  keyid -e a826864 --show prompt "What key is Db Gb Ab Db in?"
  echo '{"question": "Dm7 G7 Cmaj7"}' | keyid --jsonl

exit status: 0 done; 1 a question or song had no chords; 2 bad usage or input"""
_STANDARD_INPUT = "standard input"
_LONGEST_HEADING = 200


class _Input(NamedTuple):
    """A question, or a song and the file that it came from."""

    text: str
    song: Song | None = None
    file: str = ""


def _key_name(text: str) -> KeyName:
    if not (name := parse_key(text)):
        raise ArgumentTypeError("name a key, such as Bb or F#m")
    return name


def _options(argv: Sequence[str] | None) -> Namespace:
    parser = console.Parser("keyid", "Name the key of a chord progression.", _EXAMPLES, OWN)
    parser.add_argument(
        "words", nargs="*", metavar="QUESTION", help="chords or a sentence; - reads standard input"
    )
    parser.add_argument(
        "--file", type=Path, nargs="+", action="extend", help="read chord sheets or song files"
    )
    parser.add_argument("--key", help="check this key, such as Bb or F#m, and analyse in it")
    parser.add_argument(
        "--to", type=_key_name, metavar="KEY", help="print the chords and words in this key"
    )
    parser.add_argument("--nashville", action="store_true", help="print them in Nashville numbers")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one line of JSON per engine")
    output.add_argument(
        "--jsonl", action="store_true", help='answer {"question": "..."} lines from standard input'
    )
    output.add_argument("--show", choices=["prompt", "tool"], help="print what a model receives")
    output.add_argument("--list-engines", action="store_true", help="list engines and patches")
    parser.add_argument(
        "--as-list", action="store_true", help="skip a GA engine's extraction: hand it the chords"
    )
    options = parser.parse_intermixed_args(argv)
    sources = [options.words, options.file, options.jsonl, options.list_engines]
    if not any(sources):
        parser.error('ask a question, such as keyid "C Am F G"')
    if sum(map(bool, sources)) > 1:
        parser.error("give only one of QUESTION, --file, --jsonl and --list-engines")
    if options.jsonl and (options.as_list or len(options.engines or ()) > 1):
        parser.error("--jsonl takes one engine, and no --as-list")
    is_card = not (options.json or options.jsonl or options.show or options.list_engines)
    is_ours = options.engines in (None, [], [OWN]) and not options.as_list
    if (options.to or options.nashville) and not (is_card and is_ours):
        parser.error("--to and --nashville print a sheet, and take no other output or engine")
    return options


def _engine_list() -> list[Line]:
    def rows(descriptions: dict[str, str]) -> list[Line]:
        width = max(map(len, descriptions)) + 2
        return [
            [Piece(f"  {name:<{width}}", "read"), Piece(it)] for name, it in descriptions.items()
        ]

    return [
        [Piece("Engines", "strong")],
        *rows(ENGINES),
        [],
        [Piece("Patches", "strong"), Piece(", for either commit: 6baf32e+sharps+repeats")],
        *rows({name: patch.change for name, patch in PATCHES.items()}),
        [],
        [Piece("Live engines", "strong")],
        *rows(LIVE_FORMS),
    ]


def _questions(options: Namespace) -> Iterator[_Input | KeyidError]:
    """A file that cannot be read gives its error, so that the rest can go on."""
    if options.words and options.words != ["-"]:
        question = within_limit(" ".join(options.words))
        if "." in question and os.path.isfile(question):  # noqa: PTH113 (never raises)
            console.warn("That is the name of a file. To read it, put --file before it.")
        yield _Input(question)
        return
    # A typed question should not pay for loading the song formats.
    from keyid.reading.formats.opening import open_songs, song_text, songs_in

    if options.words:
        data = read_stream(sys.stdin.buffer, _STANDARD_INPUT, LARGEST_SONG_FILE)
        songs = songs_in(song_text(data, _STANDARD_INPUT).rstrip("\n"), _STANDARD_INPUT)
        yield from [_Input(song.question, song, "-") for song in songs]
    for path in _expanded(options.file or []):
        try:
            songs = open_songs(path)
        except KeyidError as error:
            yield error
        else:
            yield from [_Input(song.question, song, str(path)) for song in songs]


def _expanded(paths: list[Path]) -> Iterator[Path]:
    """The files that each pattern matches, since the shells of Windows leave `*.abc` as it is."""
    for path in paths:
        matches = [] if os.path.lexists(path) else glob.glob(str(path))  # noqa: PTH207
        yield from map(Path, sorted(matches)) if matches else [path]


def _ask(engine: Engine, question: _Input, as_list: bool) -> Answer:
    if as_list and engine.traits.ga:
        return GaEngine(*engine.traits.ga, engine.name).identify_as_list(question.text)
    if as_list:
        raise KeyidError(f"--as-list is for GA's engines, such as -e 6baf32e, not {engine.name}")
    if question.song and isinstance(engine, OwnEngine):
        return engine.answer_chart(question.text, question.song.chart)
    return engine.identify(question.text)


def _behind(model: Engine) -> Engine:
    if not model.traits.behind:
        raise KeyidError(f"{model.name} is offered no tool")
    return load_engine(model.traits.behind)


def _respond(engine: Engine, question: _Input, options: Namespace) -> tuple[list[Line], bool]:
    """What to print, and whether anything was found. A model is not called to show its input."""
    if options.show == "prompt" and (prompt := engine.prompt(question.text)) is not None:
        return [[Piece(prompt)]], True
    if options.show == "tool" and engine.traits.is_model:
        engine = _behind(engine)
    answer = _ask(engine, question, options.as_list)
    if options.json:
        song = question.song if options.file else None
        source = {"file": question.file, "title": song.title} if song else {}
        lines = [[Piece(to_json(answer, **source).decode())]]
    elif options.show == "prompt":
        lines = [[Piece(prompt_data(answer))]]
    elif options.show == "tool":
        lines = [[Piece(json.dumps(tool_result(answer), indent=2))]]
    else:
        lines = _card(engine, question, answer, options)
    return lines, bool(answer.chords or answer.top or answer.parsed or answer.asked)


def _card(engine: Engine, question: _Input, answer: Answer, options: Namespace) -> list[Line]:
    width = shutil.get_terminal_size().columns
    is_rewritten = options.to or options.nashville
    is_song = question.song and not options.key and (options.file or format_of(question.text))
    if not (isinstance(engine, OwnEngine) and answer.chords and (is_rewritten or is_song)):
        return card(engine.traits, answer, width)
    # A typed question should not pay for loading the bench.
    from keyid.bench.files.songs import song_question
    from keyid.display.song import playing_card, song_card, written_key

    song = song_question(question.song or Song("", question.text, read(question.text)))
    if not is_rewritten:
        return song_card(song, width)
    stated = answer.stated if options.key else None
    source = key_named(stated.shape_key or stated.key) if stated else None
    return playing_card(song, width, source or written_key(song), options.to, options.nashville)


def _heading(question: _Input, is_one_of_several: bool) -> list[str]:
    """A song's own title and artist, and its file if there are other songs."""
    chart = question.song.chart if question.song else None
    name = ", by ".join(filter(None, [chart.title, chart.artist])) if chart and chart.title else ""
    if is_one_of_several:
        name = f"{name} ({question.file})" if name else question.file
    return [one_line(name, _LONGEST_HEADING)] if name else []


def _answer_all(engines: list[Engine], options: Namespace) -> int:
    """Prints each answer as it comes, and returns the worst exit status."""
    questions = list(_questions(options))
    status, gap = 0, ""
    for question in questions:
        if isinstance(question, KeyidError):
            sys.stdout.flush()
            console.warn(f"error: {question}")
            status = 2
            continue
        responses = [_respond(engine, question, options) for engine in engines]
        if not any(is_found for _, is_found in responses):
            status = max(status, 1)
        for engine, (lines, _) in zip(engines, responses, strict=True):
            is_headed = len(questions) > 1 or not options.show
            names = _heading(question, len(questions) > 1) if is_headed else []
            names += [engine.name] if len(engines) > 1 else []
            if names and not options.json:
                show([[Piece(gap), Piece(": ".join(names), "strong")]], sys.stdout)
                gap = "\n"
            show(lines, sys.stdout)
    return status


def _command(argv: Sequence[str] | None) -> int:
    options = _options(argv)
    if options.list_engines:
        show(_engine_list(), sys.stdout)
        return 0
    specs = options.engines or [OWN]
    with open_engines(specs, timeout=options.timeout, on_trouble=console.warn) as opened:
        engines = opened if options.key is None else stating(options.key, opened)
        if not options.jsonl:
            return _answer_all(engines, options)
        answer_lines(engines[0], cast(BufferedIOBase, sys.stdin.buffer), sys.stdout.buffer)
        return 0


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _command(argv))

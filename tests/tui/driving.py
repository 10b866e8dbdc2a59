"""Steps and material that the behaviour tests and the snapshots share."""

import asyncio
import json
import shlex
import sys
from contextlib import asynccontextmanager
from itertools import groupby
from pathlib import Path

from textual import events
from textual.content import Content
from textual.messages import InvokeLater
from textual.notifications import Notify
from textual.widgets import Input, Static

from keyid.bench.runner import Runner
from keyid.display.styled import plain
from keyid.engines import Answer, Engine, Traits
from keyid.engines.answer import Reply
from tui.cli import build_app

# Seconds after which a test fails and does not hang.
PATIENCE = 90

TO_6BAF32E = ("ctrl+n", "ctrl+n")
TO_BROWSE = ("ctrl+t",) * 2
TO_CHANGES = ("ctrl+t",) * 3
TO_FINDINGS = ("ctrl+t",) * 4

SONGS = {
    "harbour.cho": "{title: Harbour Lights}\n{key: E}\n[E]Low tide, [A]slow [B7]boats [E]home\n",
    "lantern.cho": "{title: The Lantern}\n{key: B}\n[B]Hold it [E]high, [F#]hold it [B]still\n",
    "mill.cho": "{title: Old Mill Road}\n{key: F}\n[G]Dust on the [C]road [D7]to the [G]mill\n",
    "untagged.cho": "{title: No Tag}\n[Am]Cold [Dm]hands, [E7]warm [Am]tea\n",
    "words.cho": "{title: Only Words}\nNothing to play here\n",
}

# A song for each verdict, and one whose tag names only its first part.
BAND_BOOK = {
    **{name: SONGS[name] for name in ("harbour.cho", "lantern.cho", "untagged.cho")},
    "either.cho": "{title: Either Way}\n{key: C}\n[Am]Turn [F]left, [C]turn [G]right\n",
    "halves.cho": "{title: Two Halves}\n{artist: The Ferrymen}\n{key: C}\n"
    + "[C]Out [F]on [G7]the [C]tide\n" * 2
    + "[E]Home [A]by [B7]the [E]moon\n" * 3,
    "mill.cho": "{title: Old Mill Road}\n{artist: Zoë Marsh}\n{key: F}\n"
    "{comment: Verse}\n[G]Dust on the [C]road [D7]to the [G]mill\n"
    "{comment: Chorus}\n[Em]Round goes the [C]wheel, and the [D]water lies [G]still\n",
}

# It takes the first letter for the root, and refuses a slash or a word.
PARSER = """\
import json, sys
for line in sys.stdin:
    symbol = json.loads(line)["symbol"]
    is_refused = "/" in symbol or symbol == "Chorus"
    print(json.dumps({"error": "No."} if is_refused else {"root": symbol[0]}), flush=True)
"""

# It names the first chord's key, or, once the file `edited` exists, the last chord's.
EDITABLE = """\
import json, os, sys
place = -1 if os.path.exists("edited") else 0
for line in sys.stdin:
    chord = json.loads(line)["question"].split()[place]
    print(json.dumps({"top": [chord + " major"]}), flush=True)
"""
EDITABLE_QUESTIONS = "F G C :: C major\nD A G D :: D major\nA D E :: A major\nC D G :: G major\n"


def write_songs(songs=SONGS):
    Path("songs").mkdir()
    for name, song in songs.items():
        Path("songs", name).write_text(song, encoding="utf-8")


def script_engine(source):
    """The options that put this program on the bench as `mine`."""
    Path("mine.py").write_text(source)
    return "-e", f"mine=cmd:{shlex.quote(sys.executable)} mine.py"


def parser_engine():
    """The options that put a poor chord parser on the bench as `mine`."""
    target = script_engine(PARSER)[1].removeprefix("mine=")
    Path("mine.toml").write_text(f'target = {json.dumps(target)}\ntakes = "symbol"\n')
    return "-e", "mine.toml"


class Model(Engine):
    """It always says the same, and keeps what it was asked."""

    name = "model"
    traits = Traits(is_live=True, is_model=True, gives="key", behind="6baf32e")

    def __init__(self):
        self.calls = []
        self.is_down = False

    def prompt(self, question):
        return f"You are a music teacher.\nName the key: {question}"

    def _identify(self, question):
        self.calls.append(question)
        if self.is_down:
            return Answer(question, self.name, error="The engine is down.", failed=True)
        reply = Reply("Not A minor: those chords are in G major.", ((33, 40),))
        return Answer(question, self.name, top=("G major",), reply=reply, lists_chords=False)


class Driver:
    """What a person does at a running app. It waits on the app's work, and never on a clock."""

    def __init__(self):
        self.pilot = None
        self.notices = []
        self._messages = 0

    @property
    def app(self):
        return self.pilot.app

    def hear(self, message):
        if isinstance(message, Notify):
            self.notices.append(message.notification.message)
        if not isinstance(message, events.Callback | events.Timer | InvokeLater):
            self._messages += 1

    async def settle(self, is_done=None):
        """Until no widget has anything left to do, and every worker has ended or `is_done()`."""
        is_done = is_done or (lambda: all(worker.is_finished for worker in self.app.workers))
        async with asyncio.timeout(PATIENCE):
            quiet_rounds = 0
            while quiet_rounds < 2:
                while not is_done():
                    await asyncio.sleep(0.002)
                before = self._messages
                await self.pilot.pause(0)
                # Textual lays out and paints on a timer, which `pause` does not wait for.
                await self.app.screen.wait_for_refresh()
                quiet_rounds = quiet_rounds + 1 if self._messages == before and is_done() else 0

    async def press(self, *keys):
        """Each key that is more than a letter has its whole effect before the next."""
        for is_typing, run in groupby(keys, lambda key: len(key) == 1):
            for burst in [list(run)] if is_typing else ([key] for key in run):
                await self.pilot.press(*burst)
                await self.settle()

    async def press_until(self, is_done, *keys):
        """For keys that start work which is meant to go on."""
        await self.pilot.press(*keys)
        await self.settle(is_done)

    async def burst(self, *keys):
        """Keys that arrive together, as they do over SSH. `press` would hide any overtaking."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def paste(self, content):
        self.app.post_message(events.Paste(content))
        await self.settle()

    async def click(self, words):
        """Where these words first stand on the screen."""
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row)
        await self.pilot.click(offset=(row.index(words), y))
        await self.settle()

    async def resize(self, size):
        await self.pilot.resize_terminal(*size)
        await self.settle(lambda: self.app.screen.size == size)
        await self.settle()

    async def fill_in(self, *values):
        for field, value in zip(self.app.screen.query(Input), values, strict=True):
            field.value = value
        await self.settle()
        await self.press("enter")

    @property
    def rows(self):
        """The screen as it is seen."""
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def row(self, words):
        """The first row of the screen that has these words."""
        return next(row for row in self.rows if words in row)

    def text(self, selector="#current"):
        """What a widget holds, also where it is scrolled out of sight."""
        widget = self.app.screen.query_one(selector)
        lines = [str(widget.content)] if isinstance(widget, Static) else map(plain, widget.lines)
        return " ".join(" ".join(lines).split())

    def in_sight(self, selector="#current"):
        """As much of a widget as the screen shows, without its border."""
        x, y, width, height = self.app.screen.query_one(selector).scrollable_content_region
        return " ".join(" ".join(row[x : x + width] for row in self.rows[y : y + height]).split())

    def title(self, selector):
        return Content.from_markup(self.app.screen.query_one(selector).border_title).plain

    @property
    def told(self):
        """Every notice so far, however long it stayed."""
        return " ".join(self.notices)


@asynccontextmanager
async def started(*arguments, size=(80, 24), also=()):
    driver = Driver()
    with build_app(arguments or ["textbook"]) as app:
        app.runners = [*app.runners, *map(Runner, also)]
        options = {"size": size, "message_hook": driver.hear, "notifications": True}
        async with app.run_test(**options) as driver.pilot:
            await driver.settle()
            yield driver

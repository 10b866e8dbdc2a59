"""Through a real pseudo-terminal, since Pilot waits after each key and so hides any overtaking."""

import json
from random import Random

import pytest

from tests.tui.driving import EDITABLE, script_engine, write_songs
from tests.tui.terminal import running

ESC, ENTER, TAB, BACKSPACE = "\x1b", "\r", "\t", "\x7f"
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{it}" for it in "ABCDHF")
F1, F2, F3, F4 = (f"\x1bO{it}" for it in "PQRS")
PAGE_UP, PAGE_DOWN, F6, F7, F8, F9 = (f"\x1b[{it}~" for it in (5, 6, 17, 18, 19, 20))


def ctrl(letter):
    return chr(ord(letter) - 96)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.fixture
def after(folder, state):
    """Sends keys in one write, quits, and gives the questions that were kept."""

    def send(*keys):
        with running("lesson") as terminal:
            terminal.wait_for(b"Numerals")
            terminal.send("".join(keys))
            assert terminal.quit() == 0, terminal.output[-3000:]
        return json.loads((state / "history.json").read_text())

    return send


def test_keys_that_arrive_together_keep_their_order(after):
    assert after(
        *("junk", ctrl("u"), "Dm G7", ENTER),
        *("C G", LEFT, "F ", ENTER),
        *("Am", ctrl("n"), " E", ctrl("t"), DOWN, ctrl("x"), "go to ask", ENTER, "7", ENTER),
        *("D", F1, ESC, " A", F4, " ", ESC, " G", ESC),
        *("Bb Ebx", BACKSPACE, HOME, "F ", END, pasted(" Cm"), "7"),
    ) == ["Dm G7", "C F G", "Am E7", "D A G", "F Bb Eb Cm7"]


def test_a_long_paste_arrives_whole_with_or_without_brackets(after):
    long = "Am F C G " * 222
    assert after(long, ENTER, pasted("G D\r\x1b[31mC")) == [long, "G D\n␛[31mC"]


# Nothing here can spell an absolute path, so the monkey stays among its own files.
_KEYS = [
    *(ESC, ENTER, ENTER, TAB, BACKSPACE, UP, DOWN, DOWN, LEFT, RIGHT, HOME, END, " ", "?"),
    *(F1, F2, F3, F4, F6, F6, F7, F8, F9, "+", PAGE_UP, PAGE_DOWN, *map(ctrl, "bfjlnnorsttttxy")),
    *("C G ", "F#m7b5", "[b]", "songs", "界", pasted("[G]Rain\n[D]on\x07")),
]
_SIZES = [(80, 24), (150, 40), (4, 24), (80, 2), (1, 1), (30, 8), (120, 10)]


def _click(random):
    where = f"{random.randint(1, 80)};{random.randint(1, 23)}"
    return f"\x1b[<0;{where}M\x1b[<0;{where}m"


@pytest.mark.parametrize("seed", range(2))
def test_a_monkey_with_bursts_and_resizes_cannot_crash_it(seed, folder, monkeypatch):
    # The picker can climb to the folder above.
    (cage := folder.joinpath(*"abcdefgh")).mkdir(parents=True)
    monkeypatch.chdir(cage)
    write_songs()
    random = Random(seed)
    engines = ["-e", "6baf32e", "-e", "keyid", *script_engine(EDITABLE)] if seed % 2 else []
    with running("textbook", "songs", *engines) as terminal:
        terminal.wait_for(b"Question")
        for _ in range(30):
            if random.random() < 0.3:
                terminal.resize(*random.choice(_SIZES))
            keys = random.choices([*_KEYS, _click(random), _click(random)], k=random.randint(1, 8))
            terminal.send("".join(keys))
            terminal.drain(0.1)
        status = terminal.quit()
    assert status == 0, terminal.output[-6000:].decode(errors="replace")

"""A `cmd:` engine whose chords are the question's words. `say TEXT` prints the text instead."""

import json
import os
import signal
import sys
import time
from pathlib import Path

from faults import misbehave

if "--wait-for" in sys.argv:
    while not Path(sys.argv[-1]).exists():
        time.sleep(0.01)

for line in sys.stdin:
    question = json.loads(line)["question"]
    misbehave(question)
    answer = json.dumps({"chords": question.split(), "top": ["C major"]})
    match question.split(" ", 1):
        case ["say", text]:
            answer = text
        case ["pid"]:
            answer = json.dumps({"chords": [str(os.getpid())], "top": []})
        case ["meet", place]:  # Answers only when as many as the folder's name have come.
            Path(place, str(os.getpid())).touch()
            while len([*Path(place).iterdir()]) < int(Path(place).name):
                time.sleep(0.01)
        case ["twice"]:
            answer = f"{answer}\n{answer}"
        case ["mute"]:
            os.close(1)
            time.sleep(600)
        case ["stubborn"]:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            print("no", flush=True)
            time.sleep(600)
    os.write(1, answer.encode(errors="surrogateescape") + b"\n")
    match question.split(" ", 1):
        case ["afterthought", folder]:
            while not Path(folder, "go").exists():
                time.sleep(0.01)
            print(answer, flush=True)

if "--farewell" in sys.argv:
    Path(sys.argv[-1]).touch()

"""`py:` engines whose chords are the question's words."""

import os
import sys

from keyid.engines.answer import Answer
from tests.engines.live.fakes.faults import SECRET, misbehave

print("Importing is noisy.")


def identify(question):
    misbehave(question)
    match question:
        case "raise":
            raise LookupError(SECRET)
        case "quit":
            sys.exit()
        case "set":
            return {"chords": {"C"}, "top": []}
        case "none":
            return None
        case "failed":
            return Answer(question, "inner", error=SECRET, failed=True)
        case "pry":
            os.write(1, b"straight to the descriptor\n")
            question += sys.stdin.read() + "".join(sys.argv[1:])
    return {"chords": question.split(), "top": ("C major",)}


class Engine:
    def identify(self, question):
        return Answer(question, "inner", chords=tuple(question.split()), top=("C major",))


engine = Engine()

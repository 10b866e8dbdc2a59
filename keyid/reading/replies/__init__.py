"""The keys that a language model's reply gives as its answer.

`blanking` removes what cannot be the answer, `sentences` finds key names among cue words,
`stances` tells from each name's clause how it is meant, and `verdict` picks the answer.
"""

from keyid.reading.replies.blanking import without_thinking
from keyid.reading.replies.verdict import GivenKey, keys_in

__all__ = ["GivenKey", "keys_in", "without_thinking"]

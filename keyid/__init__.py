"""Name the key of a chord progression.

>>> import keyid
>>> keyid.identify("What key is Dm7 G7 Cmaj7 in?").key
'C major'

`__all__` is the whole public API; the modules beneath are the project's own business.
"""

from keyid.engines import OWN, Answer, load_engine
from keyid.engines.registry import stating
from keyid.errors import KeyidError

__all__ = ["Answer", "KeyidError", "identify"]
__version__ = "0.1.0"


def identify(question: str, engine: str = OWN, key: str | None = None) -> Answer:
    """One engine's answer to a sentence, a list of chords or a chord sheet.

    `engine` is `keyid`, `fixed`, or `a826864` or `6baf32e` with any `+patch`. `key` names a key for
    our own engine to check and to analyse in, such as `Bb major` or `F#m`; see `Answer.stated`.
    A bad name for either raises `KeyidError`. No question raises: where there is no key to name,
    the answer's `error` says why.
    """
    chosen = load_engine(engine)
    return (chosen if key is None else stating(key, [chosen])[0]).identify(question)

"""What every engine is, and what it declares about itself."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from keyid.engines.answer import Answer
from keyid.limits import LONGEST_QUESTION, TOO_LONG

Skip = Literal[
    "prose", "sheets", "punctuation", "unicode", "slash", "brackets", "jazz",
    "lowercase", "words", "solfege", "german", "brazilian", "harte",
]  # fmt: skip

# What an engine may say that it does not read.
SKIPS: dict[Skip, str] = {
    "prose": "any wording but a bare list and “What key is … in?”",
    "sheets": "lyrics, line breaks and section labels",
    "punctuation": "separators other than a space, quotes, brackets around chords and repeat marks",
    "unicode": "any character outside ASCII",
    "slash": "a bass after a slash, as in C/E",
    "brackets": "brackets inside a symbol, as in C7(b9)",
    "jazz": "jazz signs and abbreviations, as in C-7",
    "lowercase": "a root in lower case, as in am",
    "words": "chords in words, as in B flat minor",
    "solfege": "roots in solfège, as in Sol",
    "german": "German names, as in H",
    "brazilian": "Brazilian symbols, as in C7M",
    "harte": "Harte's labels, as in C:min7",
}


class GaVersion(NamedTuple):
    commit: str
    patches: tuple[str, ...] = ()


class Traits(Struct, frozen=True, omit_defaults=True):
    """All that the bench knows of an engine. It is saved with a run, so it holds no secret.

    A live engine is outside this process: it may be slow, fail, or answer differently next time.
    It `takes` the question, a list of its chords or one symbol, and is judged on what it `gives`.
    It is not asked what it would `skip`, and `reproduce` is a call in its own terms. A model's
    calls cost time or money, and it may be handed the data of the built-in engine `behind` it.
    """

    is_live: bool = False
    is_own: bool = False
    ga: GaVersion | None = None
    version: str | None = None
    takes: Literal["question", "chords", "symbol"] = "question"
    gives: Literal["both", "key", "chords"] = "both"
    jobs: int = 1
    is_model: bool = False
    behind: str | None = None
    offers_tool: bool = False
    is_replay: bool = False
    skip: tuple[Skip, ...] = ()
    reproduce: str | None = None

    @property
    def recorded(self) -> "Traits":
        """As they are kept with its answers, which do not depend on how many were in flight."""
        return replace(self, jobs=1)

    @property
    def parses_symbols(self) -> bool:
        return self.takes == "symbol" or self.is_own

    @property
    def reads_chords(self) -> bool:
        """Whether the chords in its answers are its own reading of the question."""
        return self.takes == "question" and self.gives != "key"


class Engine(ABC):
    """`identify` may be called from as many threads at once as `traits.jobs` says.

    `spec` is the `-e` argument that opens it again; None where that may hold a secret.
    `fingerprint` is a digest of the settings and code that decide its answers.
    """

    name: str
    spec: str | None = None
    fingerprint = ""
    traits = Traits()
    is_given_up = False

    def identify(self, question: str) -> Answer:
        if len(question) > LONGEST_QUESTION:
            return Answer(question, self.name, error=TOO_LONG)
        return self._identify(question)

    @abstractmethod
    def _identify(self, question: str) -> Answer: ...

    def prompt(self, question: str) -> str | None:
        """All that a model would be sent, if this engine is one. Nothing is called."""
        return None

    def restart(self) -> None:  # noqa: B027 (most engines have nothing to do)
        """Starts afresh, since a person may have mended the engine meanwhile."""

    def close(self) -> None:  # noqa: B027
        """Ends whatever the engine has started."""

"""The phrases that say what a name such as `G` stands for. `frames` explains their notation."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from keyid.reading.text import reasons
from keyid.reading.text.frames import Frames
from keyid.reading.text.tokens import Token


class Mention(NamedTuple):
    """Phrases in which a name is no chord."""

    why: str
    applies: Callable[[Token], bool]
    frames: Frames
    # "The key of C and G" may be keys, but "the key of C, F and G" asks about chords.
    is_weak: bool = False


# These may name every string of an instrument.
STRINGS = Frames(
    "TUNING|tune ... to _",
    "!standard TUNING FILLER|IN* :_",
    "STRING BE|OF* :_",
    "_ TUNING|standard",
)
_A_NOTE = Frames(
    "REGISTER _ !CHORD",
    "!. note|nota _",
    "NOTE CLOSE|starts|stays on DETERMINER? _",
    "_ note|notes|bass|pedal|drone|root",
    "_ IN|on DETERMINER? NOTE|top",
    "third|fourth|fifth|octave|semitone|step above|below _",
)
_A_KEY = Frames(
    "DETERMINER _ KEY|PIECE",
    "PLAY|with|using|use _ shapes|position",
    "_ BE|as|como|comme|als FILLER|ORDINAL* KEY !CHORD",
    "BE _ FILLER FILLER|ORDINAL* KEY !CHORD",
    "!KEY BE HEDGE* IN _",
    "IN DETERMINER? KEY OF? _",
    "_ IN|on DETERMINER circle|circulo|cercle|circolo",
    "MODULATE|borrowed|borrows ... TO|FROM _",
    "diatonic TO _",
    "KEY change|changes ... TO|FROM _",
)
_PERHAPS_A_KEY = Frames("!ARRIVE IN _", "KEY FILLER* :_", "RELATIVE ... OF|BE _")
_A_WRITTEN_KEY = Frames("CHORDS|part OF|for _", "difference|decide WITH _")
_is_note, _is_key = attrgetter("word.is_note"), attrgetter("word.is_key")

# The first that fits gives the reason.
MENTIONS = [
    Mention(reasons.NAME, attrgetter("is_code"), Frames("NAMED _", "_ THING")),
    Mention(reasons.TUNING, _is_note, STRINGS),
    Mention(reasons.TUNING, _is_note, Frames("drop :_", "tune DETERMINER _", "!the open _ !CHORD")),
    Mention(reasons.STRING, _is_note, Frames("_ STRING")),
    Mention(reasons.INSTRUMENT, _is_note, Frames("_ INSTRUMENT")),
    Mention(reasons.NOTE, _is_note, _A_NOTE),
    Mention(reasons.SCALE, _is_key, Frames("_ SCALE")),
    Mention(reasons.SCALE, _is_key, Frames("SCALE OF _"), is_weak=True),
    Mention(reasons.KEY, _is_key, _A_KEY),
    Mention(reasons.KEY, _is_key, _PERHAPS_A_KEY, is_weak=True),
    Mention(reasons.KEY, attrgetter("is_written_key"), _A_WRITTEN_KEY, is_weak=True),
]

# "What key is Am in?" and "Find the key of Am and G" ask about chords.
ASKED_ABOUT = Frames("WHICH KEY BE|HAVE|does|do|for|fits? DETERMINER|both? :_")
KEY_OF = Frames(
    "WHICH|find|identify|name|me|know|out BE? DETERMINER KEY OF|for :_",
    "me|find|name DETERMINER KEY :_",
    "WHICH ... BE DETERMINER KEY OF|for :_",
)

# These present a part of a song, however short it is or often it has been heard.
PRESENTED = Frames(
    "SECTION NUMBER|ORDINAL|a|b? FILLER|PLAY|HAVE|WITH|CHORD|PROGRESSION|ALONG* :_",
    "SECTION ... hangs|sits|stays|holds|vamps|alternates ALONG|WITH* _",
    "CHORD|PROGRESSION BE|PLAY|used|HEDGE* :_",
    "NEXT ALONG|PLAY|BE|TO* :_",
    "_ for|IN|on|during DETERMINER SECTION",
)
CALLED_NOTES = Frames(
    "notes|notas|noten FILLER* :_",
    "_ BE|make|makes|form|forms|spell|spells? FILLER|single* notes|notas|bassline|melody|triad",
    "WHICH ONE_CHORD BE|HAVE|with _",
)
OPENS_A_LIST = Frames("KEY|PROGRESSION|CHORDS BE|OF|for? :_", "PLAY|HAVE|OVER _", ". BE _")

# Beside a list of chords, these offer an answer.
GUESSED = Frames("OPINION FILLER|it|that|que* :_", "THIS|be BE|HEDGE* _", ". _ .|right|correct")
YES_OR_NO = Frames(". is|isn't|would|es|est|ist|sind FILLER|KEY|PROGRESSION* _ !IN", "_ SCALE|OR")
# A key that the writer gives for the song, or asks about.
STATED = Frames(
    "IN DETERMINER? KEY? OF? _",
    "KEY FILLER* :_",
    "belong|belongs|really TO? _",
    "_ BE? FILLER|ORDINAL* KEY|right|correct",
    "is|it's|that's|OPINION it|that|this? BE|HEDGE* _ .|but|for",
)

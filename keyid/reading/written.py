"""Written-out chord names: `B-flat major seventh` is `Bbmaj7`."""

import re

from keyid.reading.notes import DOUBLE_WORDS, GERMAN_MODE_WORDS, MODE_WORDS, SIGN_WORDS, meanings

_SPELLINGS = {
    "dim": """diminished disminuido disminuida diminue diminuee diminuto diminuta diminuito
        diminuita vermindert""",
    "aug": "augmented aumentado aumentada augmente augmentee aumentato eccedente ubermassig",
    "ø": "semidisminuido semidiminuito semidiminuto halbvermindert",
    "h": "half demi meio semi",
    "sus": "suspended suspendido suspendida suspendu suspenso sospeso sospesa",
    "add": "added",
    "alt": "altered",
    "dom": "dominant dominante",
    "5": "power five fifth 5th",
    "2": "two second 2nd",
    "4": "four fourth 4th cuarta quarta quarte",
    "6": "six sixth 6th sexta sixte sesta",
    "7": "seven seventh 7th septima setima septieme settima siete sept sieben 7ma 7a 7e 7eme",
    "9": "nine ninth 9th novena nona neuvieme",
    "11": "eleven eleventh 11th",
    "13": "thirteen thirteenth 13th",
    "/": "over slash",
    "": "con com",
}
FRAGMENTS = {
    **meanings(_SPELLINGS),
    **{word: mode[:3] for word, mode in MODE_WORDS.items()},
    **{word: word for word in GERMAN_MODE_WORDS},
    **SIGN_WORDS,
    **dict.fromkeys(DOUBLE_WORDS, ""),
}
_NEVER_LAST = DOUBLE_WORDS | {"con", "com", "dominant", "dominante"}
# A piece of a symbol that may stand apart from its root: `C maj7`, `F #m`, `G7 (b9)`.
_PIECE = r"\(?(?:[\d#°øΔ]|b\d|[mM](?![a-z])|(?i:maj|min|sus|add|dim|aug|alt|(?:no|dom)\d))"


def continues_name(word: str) -> bool:
    """Whether a word, in plain signs, can follow the root in a chord's name."""
    return word.lower() in FRAGMENTS or bool(re.match(_PIECE, word))


def abbreviate(name: str) -> str | None:
    """The symbol for a name of several words, or None if a word has no place in one."""
    root, *words = re.split(r" +|-(?=[A-Za-z]{3})", name)
    if not root or not words or words[-1].lower() in _NEVER_LAST:
        return None
    symbol = root
    for previous, word in zip([root, *words], words, strict=False):
        fragment = FRAGMENTS.get(word.lower(), word)
        is_bass = "/" in (fragment[:1], symbol[-1])
        is_flat = word == "b" and len(symbol) > 1
        if not (continues_name(word) or is_bass or is_flat):
            return None
        if previous.lower() in DOUBLE_WORDS:
            fragment *= 2
        elif symbol == root and fragment[:1] == "b" and fragment[1:].isdigit():
            fragment = f"({fragment})"
        symbol += fragment
    return symbol

"""The grammar of what follows a chord's root.

suffix := triad? size? modifier*
"""

import re
from collections.abc import Callable
from functools import lru_cache

from keyid.reading.voicing import Voicing
from keyid.theory import Chord

_MAJOR = r"(?:(?i:major|maj|ma(?!dd))|M(?![iI])|Δ|j(?=\d))"
_DEGREE = r"(?:13|11|[24569])"
_TRIAD = re.compile(
    rf"(?P<minor>(?i:minor|min|mi)|(?!{_MAJOR})m|-(?!5))"
    r"|(?P<half_diminished>ø|hdim|h(?=7|9|$))"
    r"|(?P<diminished>(?i:diminished|dim)|°|o(?!mit))"
    r"|(?P<augmented>(?i:augmented|aug)|\+(?!5))"
    r"|dom(?=\d)"
)
_SIZE = re.compile(rf"(?P<major>{_MAJOR})?(?P<size>13|11|[679](?!M))?")


def _triad(voicing: Voicing, name: str | None) -> None:
    if name == "augmented":
        voicing.fifth = "#5"
    elif name:
        voicing.minor = True
        voicing.fifth = "5" if name == "minor" else "b5"
        voicing.diminished = name == "diminished"
        voicing.seventh = "minor" if name == "half_diminished" else None


def _size(voicing: Voicing, major: str | None, size: str | None) -> None:
    """size := major? (6 | 7 | 9 | 11 | 13). A triangle alone means a major seventh."""
    if size == "6":
        voicing.add("6")
    elif size or major == "Δ":
        voicing.stack(int(size or 7), major=bool(major))


def _altered(voicing: Voicing, sign: str, degree: str) -> None:
    voicing.add(("b" if sign in "b-" else "#") + degree)


def _major_seventh(voicing: Voicing, size: str = "7") -> None:
    voicing.stack(int(size or 7), major=True)


_RULES: list[tuple[str, Callable[..., None]]] = [
    (r"(?i:sus)(24|42|2|4|9|)", Voicing.suspend),
    (rf"(?i:add)\(?([b#]?{_DEGREE})", Voicing.add),
    (r"(?:(?i:omit|no)|\*)b?([135])(?:rd|th)?", Voicing.omit),
    (r"(?i:alt)\.?", Voicing.alter),
    (r"(?i:aug)", lambda voicing: voicing.add("#5")),
    (rf"{_MAJOR}(13|11|7|9)", _major_seventh),
    (r"7M(?:aj)?|7maj|Δ|[#+]7", _major_seventh),
    (r"b?7", lambda voicing: voicing.stack(7)),
    (rf"([b#+-])({_DEGREE})", _altered),
    (rf"({_DEGREE})([+-])(?!\d)", lambda voicing, degree, sign: _altered(voicing, sign, degree)),
    (r"\+", lambda voicing: voicing.add("#5")),
    (r"4", lambda voicing: voicing.suspend("4")),
    (rf"(?!5)({_DEGREE})", Voicing.add),
    (r"[()]|[,/](?=.)", lambda voicing: None),
]
_MODIFIERS = [(re.compile(pattern), action) for pattern, action in _RULES]


def _balanced(suffix: str) -> bool:
    """Parentheses pair up, and commas stand only inside them."""
    return not re.search(r"[(),]", re.sub(r"\([^()]+\)", "", suffix))


@lru_cache(maxsize=4096)
def parse_suffix(suffix: str) -> Chord | None:
    """The chord that a suffix in plain signs makes on C, or None if it is not a suffix."""
    voicing = Voicing()
    if not _balanced(suffix):
        return None
    at = 0
    if triad := _TRIAD.match(suffix):
        _triad(voicing, triad.lastgroup)
        at = triad.end()
    elif re.match(r"5(?![+-])", suffix):
        voicing.omit("3")
        at = 1
    if size := _SIZE.match(suffix, at):
        _size(voicing, size["major"], size["size"])
        at = size.end()
    while at < len(suffix):
        for pattern, action in _MODIFIERS:
            if modifier := pattern.match(suffix, at):
                action(voicing, *modifier.groups())
                at = modifier.end()
                break
        else:
            return None
    return voicing.chord()

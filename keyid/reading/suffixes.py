"""The grammar of what follows a chord's root.

suffix := triad? size? modifier*
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from keyid.reading.voicing import Voicing
from keyid.theory import Chord

_MAJOR = r"(?:(?i:major|maj|(?<!^m)ma(?![dl])|ma(?=\d))|M(?![iI])|Δ|j(?=\d))"
_DEGREE = r"(?:13|11|[24569])"
_TRIAD = (
    rf"(?P<minor>(?i:minor|min|mi|moll)|(?!{_MAJOR})m|-(?!5))"
    r"|(?P<half_diminished>[ø%]|h(?:alf-?)?dim|h(?=7|9|$))"
    r"|(?P<diminished>(?i:diminished|dim)|°|o(?!mit))"
    r"|(?P<augmented>(?i:augmented|aug)|\+(?!5))"
    r"|(?P<dominant>(?i:dom))|(?i:dur)"
)
_SIZE = rf"(?P<major>{_MAJOR})?(?P<size>(?:13|11|[679])(?!M))?"
# Degrees that people run together. Any other number belongs to a model, a vitamin or a bomber.
_NUMBER = r"[1-79]|1[013]|4[79]|6[79]|7[469]|[79]1[13]"
# Other ways to write a suffix, each with the way that the grammar knows.
_RESPELLINGS = (
    (r"(?<=[a-z])\.|(?<=\d)(?:th|rd)|^_(?=[a-zM])", ""),  # `min.`, `7th`, `_m`
    (r"\[(.*)\]", r"(\1)"),
    (r"^Δ(?=[o°])", ""),  # A forum's superscript: `^o7`.
    (r"^\(((?:m|dim)[^()]*)\)$", r"\1"),  # `(m7)`
    (r"^(\([b#]5\))(m.*)", r"\2\1"),  # `(b5)m7`
    (r"^m7\+(?!\d)", "mM7"),  # The minor-major seventh, as Brazilians write it.
    (r"^maj#(?:4|11)$", "maj7#11"),
    (r"(?<=[\dm])-(?=[b#]\d|sus|add|maj)", ""),  # `m7-b5`
    (r"^(m?[67]),([49]|1[13])$", r"\1/\2"),  # `6,9`
    (r"sus4?add3$|add3sus4?$", "add4"),  # With its third, nothing is suspended.
    (r"^2sus$", "sus2"),
    (r"\(\+2\)", "add2"),
    (r"9/6", "6/9"),
)


def _triad(voicing: Voicing, name: str | None) -> None:
    if name == "augmented":
        voicing.fifth = "#5"
    elif name == "dominant":
        voicing.stack(7)
    elif name:
        voicing.minor = True
        voicing.fifth = "5" if name == "minor" else "b5"
        voicing.diminished = name == "diminished"
        voicing.seventh = "minor" if name == "half_diminished" else None


def _size(voicing: Voicing, major: str | None, size: str | None) -> None:
    """size := major? (6 | 7 | 9 | 11 | 13). A triangle alone, or `mM`, is a major seventh."""
    if size == "6":
        voicing.add("6")
    elif size or major == "Δ" or (voicing.minor and major):
        voicing.stack(int(size or 7), major=bool(major))


def _altered(voicing: Voicing, sign: str, degree: str) -> None:
    voicing.add(("b" if sign in ("b", "-", "dim") else "#") + degree)


def _major_seventh(voicing: Voicing, size: str = "7") -> None:
    voicing.stack(int(size), major=True)


def _suspended_stack(voicing: Voicing, size: str) -> None:
    voicing.suspend("4")
    voicing.stack(int(size))


# The first pattern that matches wins.
_MODIFIERS: list[tuple[str, Callable[..., None]]] = [
    (r"(?i:sus)(13|9)", _suspended_stack),
    (r"(?i:sus)\(?(2/?4|4/?2|2|4|)", lambda voicing, them: voicing.suspend(them.replace("/", ""))),
    (rf"(?i:add)\(?([b#]?{_DEGREE})", Voicing.add),
    (r"(?:(?i:omit|no)|\*)b?([135])", Voicing.omit),
    (r"(?i:altered|alt)", Voicing.alter),
    (rf"{_MAJOR}(13|11|7|9)", _major_seventh),
    (r"(7|9)(?:M(?:aj)?|maj)", _major_seventh),
    (r"Δ|[#+]7", _major_seventh),
    (r"(?:b|addb?|dom)?7", lambda voicing: voicing.stack(7)),
    (r"b10", lambda voicing: voicing.add("#9")),
    (rf"([b#+-]|dim|aug)({_DEGREE})", _altered),
    (rf"({_DEGREE})([b#+-])(?!\d)", lambda voicing, degree, sign: _altered(voicing, sign, degree)),
    (r"(?<!dim)(?<!\+)(?:\+|(?i:aug))", lambda voicing: voicing.add("#5")),
    (r"4", lambda voicing: voicing.suspend("4")),
    (rf"(?!5)({_DEGREE})", Voicing.add),
    (r"[()]|[,/](?=.)", lambda voicing: None),
]


@cache
def _modifiers() -> list[tuple[re.Pattern[str], Callable[..., None]]]:
    return [(re.compile(pattern), action) for pattern, action in _MODIFIERS]


def _is_well_formed(suffix: str) -> bool:
    """Parentheses pair up, commas stand only inside them, and numbers are degrees."""
    numbers = re.findall(r"\d+", suffix.replace("sus24", "").replace("sus42", ""))
    is_balanced = not re.search(r"[(),]", re.sub(r"\([^()]+\)", "", suffix))
    return is_balanced and all(re.fullmatch(_NUMBER, number) for number in numbers)


def _standard(suffix: str) -> str:
    for pattern, spelling in _RESPELLINGS:
        suffix = re.sub(pattern, spelling, suffix)
    return suffix


@lru_cache(maxsize=4096)
def parse_suffix(suffix: str) -> Chord | None:
    """The chord that a suffix in plain signs makes on C, or None if it is not a suffix."""
    voicing = Voicing()
    if not re.fullmatch(r"[A-Za-z]*7?", suffix):
        suffix = _standard(suffix)
        if not _is_well_formed(suffix):
            return None
    at = 0
    if triad := re.match(_TRIAD, suffix):
        _triad(voicing, triad.lastgroup)
        at = triad.end()
    elif suffix[:1] == "5" and suffix[1:] not in ("b", "#") and suffix[1:2] not in ("+", "-"):
        voicing.omit("3")
        at = 1
    if size := re.compile(_SIZE).match(suffix, at):
        _size(voicing, size["major"], size["size"])
        at = size.end()
    while at < len(suffix):
        for pattern, action in _modifiers():
            if modifier := pattern.match(suffix, at):
                action(voicing, *modifier.groups())
                at = modifier.end()
                break
        else:
            return None
    return voicing.chord()

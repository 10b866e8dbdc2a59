"""The parts of a chord as the grammar meets them, and the plain symbol they add up to."""

from keyid.reading.notes import note_above
from keyid.theory import Chord, Note, Quality, Seventh
from keyid.theory.chord import SEVENTHS

_C = Note.named("C")


def _number(degree: str) -> int:
    return int(degree.lstrip("b#"))


class Voicing:
    """Starts as a major triad on C."""

    def __init__(self) -> None:
        self.minor = False
        self.diminished = False
        self.fifth = "5"
        self.seventh: Seventh | None = None
        self.size = 7
        self.sus: str | None = None
        self.altered = False
        self.added: list[str] = []
        self.omitted: set[str] = set()

    def stack(self, size: int, major: bool = False) -> None:
        """Pile thirds up to the seventh, ninth, eleventh or thirteenth."""
        self.size = max(size, self.size)
        if major:
            self.seventh = "major"
        elif not self.seventh:
            self.seventh = "diminished" if self.diminished else "minor"

    def add(self, degree: str) -> None:
        if degree in ("5", self.fifth):
            return
        if _number(degree) == 5 and self.fifth == "5":
            self.fifth = degree
        elif degree not in self.added:
            self.added.append(degree)

    def suspend(self, degrees: str) -> None:
        self.sus = "".join(sorted({*(self.sus or ""), *degrees}))

    def omit(self, degree: str) -> None:
        self.omitted.add(degree)

    def alter(self) -> None:
        self.stack(7)
        self.altered = True

    def chord(self) -> Chord:
        if self.seventh and self.size == 7 and "9" in self.added:
            self.added.remove("9")
            self.size = 9
        return Chord(_C, self._suffix(), self._quality(), self.seventh, self._tones())

    def _quality(self) -> Quality:
        if self.sus is not None:
            return "suspended"
        if "3" in self.omitted:
            return "power"
        if self.minor:
            return "diminished" if self.fifth == "b5" else "minor"
        return "augmented" if self.fifth == "#5" else "major"

    def _tones(self) -> frozenset[int]:
        degrees = [*self.added]
        tones = {0}
        if self.sus is not None:
            degrees += self.sus or "4"
        elif "3" not in self.omitted:
            tones.add(3 if self.minor else 4)
        if self.altered:
            degrees += ["b9", "#9", "b5", "#5"]
        elif "5" not in self.omitted:
            degrees.append(self.fifth)
        if self.seventh:
            tones.add(SEVENTHS[self.seventh])
            # A thirteenth chord leaves its eleventh out; an altered degree replaces the plain one.
            stacked = {9, self.size} if self.size > 7 else set()
            degrees += map(str, stacked - set(map(_number, self.added)))
        return frozenset(tones.union(note_above(_C, degree).pitch for degree in degrees))

    def _suffix(self) -> str:
        added = list(self.added)
        third = "m" if self.minor else ""
        fifth = "" if self.fifth == "5" else self.fifth
        size = ""
        if self.seventh:
            size = f"maj{self.size}" if self.seventh == "major" else str(self.size)
        elif "6" in added:
            size = "6/9" if "9" in added else "6"
            added = [degree for degree in added if degree not in ("6", "9")]
        if self.minor and fifth == "b5" and self.seventh != "minor":
            third, fifth = "dim", ""
        elif not self.minor and fifth == "#5" and not size:
            third, fifth = "aug", ""
        if third and self.seventh == "major":
            size = f"({size})"
        head = third + size + ("alt" if self.altered else "")
        if self.sus is not None:
            head += "sus2sus4" if self.sus == "24" else f"sus{self.sus}"
        omitted = sorted(self.omitted)
        if not head and not fifth and omitted == ["3"]:
            head, omitted = "5", []
        head += "".join(f"add{degree}" for degree in added if degree.isdigit())
        signs = fifth + "".join(degree for degree in added if not degree.isdigit())
        # Straight after the root, a flat or sharp would belong to the root.
        tail = f"({signs})" if signs and not head else signs
        return head + tail + "".join(f"(no{degree})" for degree in omitted)

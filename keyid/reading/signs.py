"""Musical signs and their look-alikes, reduced to one spelling each."""

import unicodedata

_LOOK_ALIKES = {
    "b": "♭ᵇ",
    "#": "♯＃⌗",
    "bb": "𝄫",
    "##": "𝄪",
    "": "♮\ufe0e\ufe0f",
    "Δ": "∆△▵▲^",
    "°": "º˚ᵒ○◦∘",
    "ø": "Ø∅⌀",
    "-": "−–—‐‑‒⁻",
    "/": "⁄∕",
}
_PLAIN = {ord(sign): plain for plain, signs in _LOOK_ALIKES.items() for sign in signs}


def plain_signs(text: str) -> str:
    """`B♭⁷` is `Bb7`. Accents are composed, and full-width forms become ASCII."""
    return unicodedata.normalize("NFKC", text.translate(_PLAIN))

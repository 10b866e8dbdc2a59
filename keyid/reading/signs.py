"""Musical signs and their look-alikes, reduced to one spelling each."""

import unicodedata

DASHES = "-−–—‐‑‒⁻"
# A pattern for `x2`, `×4` or `3 X`.
REPEAT_MARK = r"(?:[xX×] ?\d\d?|\d\d? ?[xX×])"
_LOOK_ALIKES = {
    "b": "♭ᵇ",
    "#": "♯＃⌗",
    "bb": "𝄫",
    "##": "𝄪",
    "": "♮\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff",
    "Δ": "∆△▵▲^𝚫δᐞ",
    "°": "º˚ᵒ○◦∘𝆩",
    "ø": "Ø∅⌀",
    "-": DASHES,
    "/": "⁄∕",
    # Cyrillic capitals, which sheets typed on a Russian keyboard are full of.
    **dict(zip("ABCEH", "АВСЕН", strict=True)),
}
_PLAIN = {ord(sign): plain for plain, signs in _LOOK_ALIKES.items() for sign in signs}


def plain_signs(text: str) -> str:
    """`B♭⁷` is `Bb7`. Accents are composed, and full-width forms become ASCII."""
    return unicodedata.normalize("NFKC", text.translate(_PLAIN))


def unaccented(text: str) -> str:
    """`Ré` is `Re`."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))

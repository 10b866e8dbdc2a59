"""Whole numbers as a person types them, on the command line or in the TUI."""

import re
from argparse import ArgumentTypeError

from keyid.limits import LONGEST_HUNT

_WHOLE = re.compile(r"[0-9]{1,19}|[0-9]{1,3}(?:,[0-9]{3}){1,6}")


def whole_number(text: str, least: int, most: int) -> int:
    if _WHOLE.fullmatch(text) and least <= (number := int(text.replace(",", ""))) <= most:
        return number
    raise ArgumentTypeError(f"{text!r} is not a whole number from {least:,} to {most:,}")


def hunt_budget(text: str) -> int:
    return whole_number(text, 1, LONGEST_HUNT)


def hunt_seed(text: str) -> int:
    return whole_number(text, 0, 10**18)

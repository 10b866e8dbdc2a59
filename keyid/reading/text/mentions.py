"""Finds the keys, scales, strings, notes and names that are spelled like chords."""

from itertools import takewhile

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.cues import ASKED_ABOUT, KEY_OF, MENTIONS, Mention
from keyid.reading.text.groups import Run, Series, is_choice, links, members
from keyid.reading.text.tokens import Line, Token

_LONGEST_REACH = 12
_FEWEST_STRINGS = 4
_NOUNS = lexicon.NAMED | lexicon.THING | lexicon.STRING | lexicon.SCALE | lexicon.KEY | {"notes"}
_PLURALS = {noun for noun in _NOUNS if noun.endswith("s") and noun[:-1] in _NOUNS | {"note"}}
_BEFORE_A_KEY = lexicon.IN | lexicon.OF | lexicon.KEY
# Other phrases judge `G-chord`, `G-string` and `drop-D`.
_NO_COMPOUNDS = (lexicon.MUSIC - lexicon.STRINGED) | lexicon.STRING | lexicon.TUNING | {"drop"}


def drop_mentions(line: Line, groups: list[Series]) -> None:
    """Drops what the words around it claim, from the series of a line."""
    mentions = None
    for group in groups:
        for at, run in enumerate(group):
            if not run[0].chord or (len(run) > 1 and not all(t.word.is_note for t in run)):
                continue
            if len(run) == 1 and _is_fused(run[0]):
                run[0].drop(reasons.NAME)
                continue
            if mentions is None:
                words = {token.folded for token in line}
                mentions = [each for each in MENTIONS if not words.isdisjoint(each.frame.clues)]
            _drop_first_claim(mentions, group, at, is_alone=len(groups) == 1)


def _is_fused(token: Token) -> bool:
    """`USB-C`, `R&B`, `E-mail`, `D-28`, `C++`, and the label in `B: G C D`."""
    if token.word.shape == "symbol":
        return False
    for mark, other in ((token.lead, token.before), (token.trail, token.after)):
        if (
            mark in ("-", "&", "/", "+", ".")
            and other.may_be_noun
            and other.folded not in _NO_COMPOUNDS
        ):
            return True
    if token.trail.strip(" *") == ":" != token.trail and token.after.chord and token.is_code:
        return token.left.folded not in _BEFORE_A_KEY
    is_model = (
        token.trail == "-" and token.after.folded[:2].isdigit() and len(token.after.folded) > 1
    )
    return is_model or token.trail.startswith("++")


def _drop_first_claim(mentions: list[Mention], group: Series, at: int, is_alone: bool) -> None:
    run = group[at]
    first, last = run[0], run[-1]
    for mention in mentions:
        if len(run) > 1 and mention.reach not in ("all", "strings"):
            continue
        if not (mention.applies(first) and mention.frame.fits(first, last)):
            continue
        if mention.why == reasons.KEY and _is_asked_about(first, is_alone):
            return
        if claimed := _claimed(mention, group, at):
            for token in members(claimed):
                token.drop(mention.why)
            return


def _is_asked_about(token: Token, is_alone: bool) -> bool:
    return ASKED_ABOUT.fit(token) or (is_alone and KEY_OF.fit(token) and not token.is_written_key)


def _may_be_strings(run: Run) -> bool:
    """Four strings have four notes; `A D E A` is a progression."""
    return len(run) > _FEWEST_STRINGS or len({token.folded for token in run}) == _FEWEST_STRINGS


def _claimed(mention: Mention, group: Series, at: int) -> Series:
    """The runs that a frame claims, from the one that it fits and away from its words."""
    run = group[at]
    if len(run) > 1:
        return [run] if mention.reach == "all" or _may_be_strings(run) else []

    def is_alike(other: Run) -> bool:
        return len(other) == 1 and bool(other[0].chord) and mention.applies(other[0])

    step = 1 if mention.frame.looks_back else -1
    places = range(at, len(group) if step > 0 else -1, step)[:_LONGEST_REACH]
    alike = list(takewhile(is_alike, (group[place] for place in places)))
    cue = run[0].left if step > 0 else run[0].right
    if cue.folded in _PLURALS or (mention.reach == "strings" and len(alike) >= _FEWEST_STRINGS):
        return alike
    if mention.reach == "all":  # "The bass plays C, Am, F" has chords after all.
        is_whole = len(alike) == len(places) or len(group[places[len(alike)]]) > 1
        return alike if is_whole else []
    if mention.reach == "pair" and not is_choice(alike):
        return [] if len(alike) > 2 else alike if links(alike) else [run]
    while len(alike) > 1 and not is_choice(alike[-2:][::step]):
        alike.pop()
    return alike

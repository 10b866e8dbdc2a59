"""Finds the keys, scales, strings, notes and names that are spelled like chords.

Each rule looks at the words on one side of a series, and says how many of its runs they claim.
"""

from collections.abc import Callable

from keyid.reading import lexicon
from keyid.reading.context import Context, head, words_before
from keyid.reading.groups import Run, Series, links, members, series
from keyid.reading.tokens import Line, Token

KEY = "names a key"
SCALE = "names a scale"
TUNING = "names a tuning"
STRING = "names a string"
NOTE = "names a note"
NAME = "part of a name"

Claim = tuple[Series, str] | None
_FEWEST_STRINGS = 4
_OPEN_TUNINGS = ("eadgbe", "eadghe", "ebgdae", "dadgbe", "dadgad", "dgdgbd", "gcea", "eadg", "gdae")


def drop_mentions(line: Line, context: Context) -> None:
    for group in series(line):
        for rule in _RULES:
            if group and (claim := rule(group, context)):
                claimed, why = claim
                for token in members(claimed):
                    token.drop(why)
                group = [run for run in group if run[0].chord]


def _leading(group: Series, test: Callable[[Token], bool]) -> Series:
    """The lone tokens that pass a test, from the start of a series."""
    count = next((at for at, run in enumerate(group) if len(run) > 1 or not test(run[0])), None)
    return group[:count]


def _is_key(token: Token) -> bool:
    return token.word.is_key


def _is_note(token: Token) -> bool:
    return token.word.is_note


def _is_code(token: Token) -> bool:
    return token.word.shape == "code" or token.folded in ("a", "e")


def _coordinated(runs: Series, table: frozenset[str]) -> Series:
    """`C`, `C or G`, `C, G or D`: the first run, and the others up to the last such link."""
    linked = [at for at in range(1, len(runs)) if table & (links(runs[at - 1], runs[at]) or set())]
    return runs[: linked[-1] + 1] if linked else runs[:1]


def _key_before(group: Series, context: Context) -> Claim:
    """`in G`, `the key is C or G`, `modulates from C to D`; but not `the key of C, F and G`."""
    keys = _leading(group, _is_key)
    if not keys:
        return None
    first = keys[0][0]
    cue = head(first)
    is_after_in = first.left.folded in lexicon.IN and first.left.left.folded not in lexicon.ENDS_IN
    is_asked = bool(words_before(cue, 2) & lexicon.WHICH) and cue.folded in lexicon.KEY
    if is_after_in or (cue.folded in lexicon.KEY and not is_asked):
        alternatives = _coordinated(keys, lexicon.OR)
        is_stated = bool(words_before(cue, 2) & lexicon.IN) and not is_after_in
        if len(alternatives) > 1 or (is_stated and len(keys) > 2):
            return alternatives, KEY
        if len(keys) > 2 and cue.folded not in ("keys", "tonalidades", "tonarten"):
            return None
        return _coordinated(keys, lexicon.AND | {"to"}), KEY
    if is_asked and first.left.folded in lexicon.OF and len(group) == 1:
        return keys, KEY
    if cue.folded in lexicon.SCALE and first.left.folded in lexicon.OF:
        return _coordinated(keys, lexicon.OR), SCALE
    near = words_before(first, 4)
    if near & lexicon.RELATIVE and len(keys) < 3:
        return keys, KEY
    changes_key = near & lexicon.KEY and near & {"change", "changes", "cambia", "cambio", "shift"}
    if (words_before(first, 8) & lexicon.MODULATE or changes_key) and len(keys) < 3:
        return keys, KEY
    return None


def _key_after(group: Series, context: Context) -> Claim:
    """`the A minor scale`, `D dorian`, `is G the key`, `transpose C F G to D`."""
    keys = _leading(group[::-1], _is_key)
    if not keys:
        return None
    last = keys[0][0]
    following = last.after if last.trail == "-" else last.right
    if following.folded in lexicon.SCALE and (following.folded != "blues" or len(group) == 1):
        return _alternatives(keys), SCALE
    if words_before(group[0][0], 4) & lexicon.MODULATE and len(keys) < min(len(group), 3):
        return (keys, KEY) if last.left else None
    if following.folded in lexicon.KEY and len(group) == 1 and last.left.folded not in lexicon.THEN:
        return keys, KEY
    for _ in range(3):
        if following.folded in lexicon.BE | {"as", "como", "comme", "als"} | lexicon.DETERMINERS:
            following = following.right
            if following.folded in lexicon.KEY and len(keys) < 3:
                return _alternatives(keys), KEY
    return None


def _alternatives(backwards: Series) -> Series:
    """The last run, and the one before it if they are alternatives."""
    is_pair = len(backwards) > 1 and lexicon.OR & (links(backwards[1], backwards[0]) or set())
    return backwards[:2] if is_pair else backwards[:1]


def _notes(group: Series) -> Series:
    """The list of bare notes that a series starts with."""
    if len(group[0]) > 1:
        return group[:1] if all(map(_is_note, group[0])) else []
    return _leading(group, _is_note)


def _notes_before(group: Series, context: Context) -> Claim:
    """`tuned G C E A`, `drop D`, `the notes are C, E and G`, `the low E`."""
    notes = _notes(group)
    if not notes:
        return None
    first, count = notes[0][0], len(members(notes))
    cue = head(first)
    if cue.folded in lexicon.IN | {"goes", "go", "plays", "walks", "line", "on", "hits"}:
        cue = head(cue)
        cue = head(cue) if cue.folded == "line" else cue
    is_beside = first.gap != "pause" or "," not in first.lead
    if not is_beside:
        return None
    if words_before(first, 6) & {"tuned", "afinada", "afinado"} and first.left.folded == "to":
        return notes, TUNING
    if cue.folded in lexicon.TUNING | lexicon.STRING:
        why = TUNING if cue.folded in lexicon.TUNING else STRING
        if cue.folded in ("tune", "standard", "dropped") and cue is not first.left:
            return None
        if count >= _FEWEST_STRINGS:
            return notes, why
        return (notes, why) if len(notes[0]) == 1 and count < 3 else None
    if (
        first.left.folded == "open"
        and count == 1
        and first.left.left.folded not in lexicon.DETERMINERS
    ):
        return notes, TUNING
    if first.left.folded in lexicon.REGISTER and len(notes[0]) == 1:
        return notes[:1], NOTE
    is_heading = cue.folded == "note" and not cue.before
    if cue.folded in lexicon.NOTE and not is_heading and len(notes) == len(group):
        return notes, NOTE
    if cue.folded == "chord" and cue.left.folded in lexicon.WHICH and count > 2:
        return notes, NOTE
    return None


def _notes_after(group: Series, context: Context) -> Claim:
    """`the E and A strings`, `D standard`, `a Bb clarinet`, `with F# in the bass`."""
    notes = _notes(group[::-1])
    if not notes:
        return None
    last = notes[0][-1]
    following = last.after if last.trail == "-" else last.right
    noun = following.folded
    if len(notes[0]) > 1:
        is_tuning = noun in lexicon.TUNING | lexicon.STRING and len(notes[0]) >= _FEWEST_STRINGS
        return (notes, TUNING) if is_tuning else None
    claimed = notes if noun.endswith(("s", "en")) and noun != "bass" else _alternatives(notes)
    if noun in lexicon.STRING:
        return claimed, STRING
    if noun in lexicon.TUNING - {"tune"}:
        return claimed, TUNING
    if noun in lexicon.INSTRUMENT:
        return claimed, "names an instrument's key"
    if noun in lexicon.IN | {"on", "no", "al", "im", "as", "a"} and len(group) == 1:
        following = following.right
        noun = (following.right if following.folded in lexicon.DETERMINERS else following).folded
    return (claimed, NOTE) if noun in lexicon.NOTE else None


def _name_before(group: Series, context: Context) -> Claim:
    """`plan B`, `options A, B and C`, `USB-C`, `an A in theory`."""
    codes = _leading(group, _is_code)
    first = group[0][0]
    if not codes:
        return None
    if first.left.folded in lexicon.NAMED:
        return (
            codes if first.left.folded.endswith("s") else _coordinated(codes[:2], lexicon.OR)
        ), NAME
    if first.lead in ("-", "&", "/") and first.before.word.shape == "word" and first.before:
        return codes[:1], NAME
    if first.trail.startswith(":") and len(group) > 1 and first.word.is_note:
        return codes[:1], "labels what follows"
    is_graded = first.left.folded in lexicon.INDEFINITE and head(first).folded in lexicon.GRADED
    if is_graded and group[-1][-1].right.folded in {"in", "on", "for", "en", "from", "at"}:
        return (
            (codes, "a grade") if group[-1][-1].right.right.folded not in ("it", "there") else None
        )
    return None


def _name_after(group: Series, context: Context) -> Claim:
    """`the B section`, `A4 paper`, `E-mail`, `C++`."""
    last = group[-1][-1]
    if len(group[-1]) > 1:
        return None
    is_compound = last.trail in ("-", "&", "/") and last.after and not last.after.chord
    if is_compound and last.word.shape != "symbol" and last.after.folded not in lexicon.CHORD:
        return group[-1:], NAME
    if last.trail.startswith("++"):
        return group[-1:], NAME
    codes = _leading(group[::-1], _is_code)
    if codes and last.right.folded in lexicon.THING:
        return (codes if last.right.folded.endswith("s") else _alternatives(codes)), NAME
    return None


_RULES = (_name_before, _name_after, _notes_before, _notes_after, _key_after, _key_before)


def is_open_tuning(run: Run, context: Context) -> bool:
    spelled = "".join(token.folded for token in run) if len(run) < 7 else ""
    if spelled in _OPEN_TUNINGS[:3]:
        return True
    return spelled in _OPEN_TUNINGS and context.mentions(lexicon.TUNING - {"tune"})

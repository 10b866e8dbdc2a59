"""Finds the keys, scales, strings, notes and names that are spelled like chords."""

import re

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.series import Cluster, Series
from keyid.reading.text.tokens import Context, Labels, Token

_MOST_CLAIMED = 12
_BEFORE_A_KEY = lexicon.IN | lexicon.OF | lexicon.KEY
# Phrases judge `G-chord`, `G-string` and `drop-D`.
_NO_COMPOUNDS = (lexicon.MUSIC - lexicon.STRINGED) | lexicon.STRING | lexicon.TUNING | {"drop"}
_ABOUT_STRINGS = lexicon.TUNING | lexicon.STRING | lexicon.STRINGED | {"tune"}


def claimed_by_phrases(found: list[Series], context: Context) -> Labels:
    """The names that the words around them show to be no chords."""
    is_unmusical = context.words and context.words.isdisjoint(lexicon.MUSIC)
    for series in found:
        if is_unmusical and len(series) == 2 and series.last.lead == "&":  # `A&E`
            yield series.tokens, reasons.NAME
        for at, cluster in enumerate(series.clusters):
            if _ends_with_guess(cluster):
                yield cluster[-1:], reasons.KEY
            elif len(cluster) == 1:
                yield from _claims(series, at, is_only_series=len(found) == 1)


def _ends_with_guess(cluster: Cluster) -> bool:
    """`Is Am F C G A minor or C major?`"""
    *chords, last = cluster
    is_key = last.is_written_key and not any(token.is_written_key for token in chords)
    return is_key and len(chords) > 1 and bool(cues.YES_OR_NO.fit(chords[0], last))


def _claims(series: Series, at: int, is_only_series: bool) -> Labels:
    """What the phrase around a lone name, the cluster at `at`, makes of it and its fellows."""
    token = series.clusters[at][0]
    if (token.is_code or token.word.shape == "unlikely") and _is_part_of_a_name(token):
        yield [token], reasons.NAME
    for mention in cues.MENTIONS:
        if not (token.chord and mention.applies(token) and (frame := mention.frames.fit(token))):
            continue
        # "Find the key of C, F and G" asks about chords.
        could_be_played = len(series) > 2 or series.last.is_charted
        could_be_played |= is_only_series and not token.is_written_key
        is_asked_about = cues.ASKED_ABOUT.fit(token) or (could_be_played and cues.KEY_OF.fit(token))
        if mention.why == reasons.KEY and is_asked_about:
            return
        yield _claimed_names(mention, series, at, step=1 if frame.before else -1), mention.why


def _is_part_of_a_name(token: Token) -> bool:
    """`USB-C`, `R&B`, `E-mail`, `C++`, and the label in `B: G C D`."""
    for mark, other in ((token.lead, token.before), (token.trail, token.after)):
        if mark in ("-", "&", "+") and other.may_be_noun and other.folded not in _NO_COMPOUNDS:
            return True
    has_spaced_colon = token.trail.strip(" *") == ":" and token.trail != ":"
    is_label = has_spaced_colon and token.after.chord and token.left.folded not in _BEFORE_A_KEY
    return bool(is_label) or "++" in token.trail


def _claimed_names(mention: cues.Mention, series: Series, at: int, step: int) -> list[Token]:
    """The names that a phrase claims, from the one that it fits and away from its words."""
    names, joints = [series.clusters[at][0]], []
    for place in range(at + step, len(series.clusters) if step > 0 else -1, step)[:_MOST_CLAIMED]:
        token, *others = series.clusters[place]
        if others or token.row != names[0].row or not mention.applies(token):
            break
        names.append(token)
        joints.append(series.joints[max(place, place - step)])
    noun = names[0].left if step > 0 else names[0].right
    if noun.folded in lexicon.PLURALS or (mention.frames is cues.STRINGS and len(names) > 3):
        return names
    if choices := [count for count, joint in enumerate(joints, 2) if joint & lexicon.OR]:
        return names[: choices[-1]]  # "in C, G or D"
    if step < 0 and len(series) == len(names) > 2:
        return []  # "G, C, D is my key" speaks of chords.
    if mention.is_weak and joints and joints[0].isdisjoint(lexicon.PLAY):
        if len(names) > 2:
            return []  # "in C, F and G"
        if joints[0]:
            return names  # "in C and G"
    return names[:1]


def spellings(tokens: list[Token]) -> Labels:
    """The notes that follow a chord to spell it: `Am (A C E)`, `G7 = G, B, D, F`."""
    for head in tokens:
        token, mark = head.after, head.trail.strip(" *")
        if not (head.chord and mark) or mark.strip(":=-–—>→( ["):
            continue
        unnamed, notes = {note.pitch for note in head.chord.notes}, []
        while token.chord and token.word.is_note and token.chord.root.pitch in unnamed:
            unnamed.remove(token.chord.root.pitch)
            notes.append(token)
            token = token.after
            if token.word.text in lexicon.AND and token.trail == " ":
                token = token.after
        is_one_list = any(note.trail.strip() == mark for note in notes[:-1])  # `Am7-G-C-E`
        if len(notes) > 2 and len(unnamed) < 2 and not is_one_list:
            yield notes, reasons.NOTE


def lone_basses(found: list[Series], context: Context) -> Labels:
    """The `B` of `C /B Am`, which moves the bass, unless slashes part all the chords."""
    for cluster in (cluster for series in found for cluster in series.clusters):
        slashed = [token for token in cluster[1:] if token.lead.endswith((" /", "-/"))]
        if any("/" not in token.lead for token in cluster[1:]):
            yield [token for token in slashed if token.word.is_note], reasons.BASS


def tunings_and_note_rows(found: list[Series], context: Context) -> Labels:
    """Rows that their letters give away: tunings, `do re mi`, pitches and the parts of a song."""
    is_english = context.language == "english"
    for series in found:
        is_the_question = context.is_brief and len(found) == len(series.clusters) == 1
        for cluster in (cluster for cluster in series.clusters if len(cluster) > 2):
            spelled = "" if is_the_question else "".join(token.folded for token in cluster[:9])
            if _is_tuning(cluster, spelled, context):
                yield cluster, reasons.TUNING
            elif spelled.startswith("doremi") and cluster[1].is_lower and is_english:
                yield cluster, reasons.SCALE
        if len(series.chords) < 2 or (context.is_sheet and series.first.is_charted):
            continue
        if _are_pitches(series):
            yield series.tokens, reasons.NOTE
        elif _are_parts(series):
            yield series.tokens, reasons.SECTION


def _is_tuning(cluster: Cluster, spelled: str, context: Context) -> bool:
    if spelled in (lexicon.TUNINGS if context.words & _ABOUT_STRINGS else lexicon.GUITAR_TUNINGS):
        return True
    are_notes = len(cluster) > 3 and all(token.word.is_note for token in cluster)
    is_loop = len(cluster) == 4 and cluster[0].chord == cluster[-1].chord  # `A D E A`
    return are_notes and not is_loop and bool(cues.STRINGS.fit(cluster[0], cluster[-1]))


def _are_pitches(series: Series) -> bool:
    """`C4 E4 G4`. No chord has a 3 or a 1, and few songs have only 4s."""
    if not all(re.fullmatch(r"[a-g][b#]?[1-6]", token.folded) for token in series.tokens):
        return False
    near = *series.tokens, series.first.before, series.first.after, series.last.after
    return any(re.fullmatch(r"[a-g][b#]?[134]", token.folded) for token in near)


def _are_parts(series: Series) -> bool:
    """`The form is A-B-A-C`."""
    names = [token.folded for token in series.tokens]
    is_form = not lexicon.FORM.isdisjoint([*series.lead_in[:4], series.last.after.folded])
    return is_form and "a" in names and all(re.fullmatch("[a-e]2?", name) for name in names)

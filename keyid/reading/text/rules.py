"""Reads any text: finds its words, labels each that could be a chord, and charts the rest."""

import re
from collections.abc import Iterator

from keyid.reading.found import Chart, Ignored
from keyid.reading.text import habits, homonyms, progression, reasons, rows, sheets
from keyid.reading.text.mentions import mentions
from keyid.reading.text.names import join_names
from keyid.reading.text.series import find_series
from keyid.reading.text.sounding import find_capo, find_shift
from keyid.reading.text.stated import stated_key
from keyid.reading.text.tidy import Markup, blank_markup, tidy
from keyid.reading.text.tokens import Context, Labels, Token, tokenize


def read_by_rules(typed: str) -> Chart:
    text, origins = tidy(typed)
    visible, markup = blank_markup(text)
    context = Context.of(tokens := tokenize(visible))
    habits.read_capitals(tokens, context)
    tokens = join_names(tokens, visible)
    lines = sheets.charted_lines(tokens)
    _apply(sheets.around_the_chords(lines, visible))
    candidates = [token for token in tokens if token.word.chord or token.is_padding]
    is_gathered = _select(candidates, context._replace(is_sheet=sheets.is_sheet(lines)))
    chords = [token for token in candidates if token.chord]
    habits.respell(chords, context)
    left_out = [(origins[a], origins[b], why) for a, b, why in sorted(_left_out(tokens, markup))]
    key, mode = stated_key(candidates)
    return Chart(
        tuple(token.chord for token in chords if token.chord),
        tuple((origins[token.start], origins[token.end]) for token in chords),
        tuple(Ignored((start, end), typed[start:end], why) for start, end, why in left_out),
        capo=find_capo(text),
        shift=find_shift(text),
        key=key,
        stated_mode=mode,
        is_gathered=is_gathered,
    )


def _select(candidates: list[Token], context: Context) -> bool:
    """Labels each candidate that is not played. Says whether the others had to be gathered."""
    _apply(homonyms.ordinary_words(candidates, context))
    _apply(rows.spellings(candidates))
    found = find_series(candidates)
    found = find_series(candidates) if _apply(mentions(found)) else found
    found = find_series(candidates) if _apply(rows.rows_of_notes(found, context)) else found
    if lists := progression.find_lists(found, context):
        _apply(progression.beside_lists(found, lists, context))
        return False
    _apply(progression.gather(found, context))
    return len([series for series in found if series.chords]) > 1


def _apply(labels: Labels) -> bool:
    """A label takes effect at once, so each rule sees only the candidates that are left."""
    token = None
    for tokens, label in labels:
        for token in tokens:
            token.label, token.chord = token.label or label, None
    return token is not None


def _left_out(tokens: list[Token], markup: Markup) -> Iterator[tuple[int, int, str]]:
    """Small words are worth a line only when they look like the text's chords."""
    notations = {token.word.notation for token in tokens if token.chord} or {"letters"}
    for token in tokens:
        why = reasons.UNREADABLE if token.word.shape == "broken" else token.label
        if token.lead == "/" and token.before.chord and re.fullmatch("[I-Z][b#]?", token.word.text):
            why = reasons.NO_BASS
        if why == reasons.WORD and (token.is_lower or token.word.notation not in notations):
            continue
        if why and not (why == reasons.LYRIC and token.is_homonym):
            yield token.start, token.end, why
    for part, why in markup:
        if why == reasons.NO_CHORD:
            yield *part.span(), why
            continue
        for token in tokenize(part[0]):
            if token.chord and not token.is_small_word:
                yield part.start() + token.start, part.start() + token.end, why

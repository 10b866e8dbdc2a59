"""Reads free text: finds its words, labels each that is not a played chord, charts the rest."""

import re
from collections.abc import Iterator

from keyid.reading.found import DOUBTED_BELOW, Chart, Ignored, Span
from keyid.reading.text import choice, homonyms, mentions, reasons, respelling, sheets
from keyid.reading.text.names import join_names
from keyid.reading.text.series import Series, find_series
from keyid.reading.text.sounding import find_capo, find_shift
from keyid.reading.text.stated import stated_key
from keyid.reading.text.tidy import blank_markup, tidy
from keyid.reading.text.tokens import Context, Labels, Token, tokenize


def read_by_rules(typed: str) -> Chart:
    return Reading(typed).chart(choice.shipped_weights())


class Reading:
    """A text, cut down by rules to the `series` that may be played. Weights choose among those."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._text, self._origins = tidy(typed)
        visible, self._markup = blank_markup(self._text)
        tokens = tokenize(visible)
        context = Context.of(tokens)
        respelling.read_capitals(tokens, context)
        self._tokens = join_names(tokens, visible)
        respelling.read_unknown_words(self._tokens)
        lines = sheets.charted_lines(self._tokens)
        _apply(sheets.around_the_chords(lines, visible))
        self.context = context._replace(is_sheet=sheets.is_sheet(lines))
        self._candidates = [token for token in self._tokens if token.word.chord or token.is_padding]
        self.series = _unclaimed_series(self._candidates, self.context)
        self.risks: choice.Sizes = {}

    def chart(self, weights: choice.Weights) -> Chart:
        """Chooses what is played. That labels the tokens, so it can be done only once."""
        chances = choice.choose(self.series, self.context, weights)
        played = [token for token in self._candidates if token.chord]
        respelling.read_in_dialect(played, self.context)
        self.risks = choice.risks(self._tokens, chances, self.context)
        probability, doubt = choice.probability(self.risks, weights), None
        if probability < DOUBTED_BELOW:
            first, last = choice.least_sure(self._tokens, chances)
            doubt = self._span(first.start, last.end)
        spans = tuple(self._span(token.start, token.end) for token in played)
        key, mode = stated_key(self._candidates)
        kept = [series for series in self.series if series.first.chord]
        return Chart(
            tuple(token.chord for token in played if token.chord),
            spans,
            tuple(self._ignored(*each) for each in sorted(self._left_out())),
            capo=find_capo(self._text),
            shift=find_shift(self._text),
            key=key,
            stated_mode=mode,
            is_gathered=len(kept) > 1 and all(len(it) == 1 and not it.is_charted for it in kept),
            probability=probability,
            doubt=doubt,
            sheet=sheets.sheet_of(self._typed, spans, played),
        )

    def _span(self, start: int, end: int) -> Span:
        """A stretch of the tidy text, as a span of the typed one."""
        return self._origins[start], self._origins[end]

    def _ignored(self, start: int, end: int, why: str) -> Ignored:
        span = self._span(start, end)
        return Ignored(span, self._typed[slice(*span)], why)

    def _left_out(self) -> Iterator[tuple[int, int, str]]:
        """The start, end and reason of each thing that looks like a chord but is not played.

        An everyday word such as `a` is reported only if it is written like the text's chords.
        """
        notations = {token.word.notation for token in self._tokens if token.chord} or {"letters"}
        for token in self._tokens:
            why = reasons.UNREADABLE if token.word.shape == "broken" else token.label
            is_after_slash = token.lead == "/" and token.before.chord
            if is_after_slash and re.fullmatch("[I-Z][b#]?", token.word.text):
                why = reasons.NO_BASS
            if why == reasons.WORD and (token.is_lower or token.word.notation not in notations):
                continue
            if why and not (why == reasons.LYRIC and token.is_homonym):
                yield token.start, token.end, why
        for part, why in self._markup:
            if why == reasons.NO_CHORD:
                yield *part.span(), why
                continue
            for token in tokenize(part[0]):
                if token.chord and not token.is_small_word:
                    yield part.start() + token.start, part.start() + token.end, why


def _unclaimed_series(candidates: list[Token], context: Context) -> list[Series]:
    """The series that are left when words, keys, tunings and the like have been labelled."""
    _apply(homonyms.ordinary_words(candidates, context))
    _apply(mentions.spellings(candidates))
    found = find_series(candidates)
    for rule in (mentions.lone_basses, mentions.claimed_by_phrases, mentions.tunings_and_note_rows):
        if _apply(rule(found, context)):
            found = find_series(candidates)
    return found


def _apply(labels: Labels) -> bool:
    """Applies each label as a rule yields it, so the rule sees the effect. True if any."""
    count = 0
    for tokens, label in labels:
        for token in tokens:
            token.leave_out(label)
            count += 1
    return count > 0

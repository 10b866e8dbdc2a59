"""Tells chords from the words that are spelled like them: `A`, `Am`, `e`, `Do`, `la`, `Es`.

People write a list in one notation and one case, so a homonym that differs from its neighbours
is a word. One without neighbours is a word if it stands where that word would.
"""

from keyid.reading import lexicon
from keyid.reading.context import Context, is_noun
from keyid.reading.groups import Run, runs
from keyid.reading.tokens import Line, Token

WORD = "an ordinary word here"
_ARTICLES = ("a", "la", "mi")
_CONJUNCTIONS = ("a", "e")
_AFTER_A_CHORD = lexicon.AND | lexicon.OR | lexicon.THEN | lexicon.CHORD


def drop_words(line: Line, context: Context) -> None:
    if not any(token.word.shape == "homonym" for token in line):
        return
    for run in list(runs(line)):
        for at, token in enumerate(run):
            if token.word.shape == "homonym" and _is_odd_one_out(run, at, context):
                token.drop(WORD)
    for run in list(runs(line)):
        if _is_article(run, context):
            run.pop(0).drop(WORD)
        while run and _opens_a_phrase(run, context):
            run.pop().drop(WORD)


def _is_odd_one_out(run: Run, at: int, context: Context) -> bool:
    token = run[at]
    is_inside = 0 < at < len(run) - 1
    if token.word.notation == "german" and token.word.is_note and not is_inside:
        is_foreign = bool(context.words) and not context.speaks(lexicon.GERMAN)
        if is_foreign and (token.is_lower or not token.before):
            return True
    if token.folded in lexicon.UNLIKELY_CHORDS and not is_inside:
        return len(run) == 1 or token.is_lower or (not token.before and bool(context.words))
    if len(run) == 1 or "bar" in (at and token.gap, token.after.chord and token.after.gap):
        return False
    near = [other for other in run[max(at - 2, 0) : at + 3] if other is not token and other.chord]
    near = [other for other in near if other.word.shape != "homonym"] or near
    if is_inside and token.folded not in _CONJUNCTIONS:
        return False
    if token.folded == "e" and at == len(run) - 2 and run[0].gap == "pause" and len(run) == 3:
        if context.speaks(lexicon.PORTUGUESE_OR_ITALIAN) and (token.is_lower or context.is_shouted):
            return True
    return not any(_are_alike(token, other) for other in near)


def _are_alike(token: Token, other: Token) -> bool:
    if (token.word.notation == "solfege") != (other.word.notation == "solfege"):
        # `Do` among letters may be D diminished, but not at the head of a question.
        return token.word.text == "Do" and token.before.chord is not None
    is_capitalised_by_habit = not token.before or not other.before
    return token.is_lower == other.is_lower or (is_capitalised_by_habit and _is_list(token, other))


def _is_list(token: Token, other: Token) -> bool:
    """`Am f c g` has one capital, which a phone put there."""
    first = other if token.is_lower else token
    second = first.right
    return not first.before and all(t.chord and t.is_lower for t in (second, second.right))


def _may_be_word(token: Token, context: Context) -> bool:
    """A capital in the middle of a sentence marks a name, not a small word."""
    opens = not token.before or any(mark in token.lead for mark in ':"(') or " - " in token.lead
    return token.is_lower or context.is_caseless or opens


def _is_article(run: Run, context: Context) -> bool:
    """`a g chord`, `A C G Am F progression`, `A C, a G and an F`."""
    first, last = run[0], run[-1]
    if len(run) == 1 or first.folded != "a" or run[1].lead != " ":
        return False
    if not _may_be_word(first, context) or first.left.folded in lexicon.DETERMINERS:
        return False
    if last.right.folded in lexicon.ONE_OF_A_KIND:
        return len(run) == 2 or first.is_lower
    if len(run) > 2:
        return False
    following = last.after
    while following.folded in _AFTER_A_CHORD and following.folded != "a":
        following = following.after
    is_parallel = following.folded in lexicon.INDEFINITE and following.right.chord is not None
    return is_parallel or (first.is_lower and bool(first.left))


def _opens_a_phrase(run: Run, context: Context) -> bool:
    """Whether a run's last token is a word that belongs with what follows: `Am I`, `la guitarra`."""
    token = run[-1]
    following = token.right
    if token.word.shape != "homonym" or not _may_be_word(token, context):
        return False
    if token.left.folded.isdigit() and token.folded == "am":
        return True
    if not following or token.trail.strip() or following.word.shape in ("mark", "broken"):
        return False
    if len(run) > 1:
        if token.gap == "bar" or following.folded in lexicon.CHORD | lexicon.KEY:
            return False
        only_words = len(run) == 2 and run[0].word.shape == "homonym" and run[0].is_lower
        is_article = token.folded.split()[0] in _ARTICLES and is_noun(following)
        return is_article or (only_words and not context.mentions(lexicon.CHORD | lexicon.KEY))
    if token.left.folded in ("an", "the", "un", "el", "le", "um", "il"):
        return False
    if " " in token.folded:
        return is_noun(following) and following.folded not in lexicon.SCALE
    if following.folded in _AFTER_A_CHORD and following.folded not in lexicon.CHORD:
        return not _leads_to_chord(following)
    # The last of a series: "c, g and am in".
    closes = token.gap == "pause" or token.left.folded in _AFTER_A_CHORD
    return not (closes and _follows_chord(token) and following.folded in lexicon.CLOSERS)


def _leads_to_chord(token: Token) -> bool:
    for _ in range(5):
        token = token.after
        if token.word.chord:
            return True
    return False


def _follows_chord(token: Token) -> bool:
    return any(
        other.chord for other in (token.before, token.before.before, token.before.before.before)
    )

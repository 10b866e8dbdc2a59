"""Tells chords from the words that are spelled like them: `A`, `Am`, `e`, `Do`, `la`, `Es`.

People write a list in one notation and one case, so a homonym that differs from its neighbours
is a word. One that does not is a word if it stands where that word would.
"""

from typing import Literal

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.context import Context
from keyid.reading.text.frames import Frames
from keyid.reading.text.groups import LINKS, MOST_LINKS, Run, runs
from keyid.reading.text.tokens import Line, Token

_ARTICLES = ("a", "la", "mi")
_JOINERS = lexicon.AND | lexicon.OR | lexicon.THEN
_ONE_THING = Frames("_ chord|triad|shape|PROGRESSION|THING|SCALE|STRING")
_ANOTHER_ARTICLE = Frames("_ chord? AND|OR|THEN* INDEFINITE")
_AS_A_NOUN = Frames(
    "an|the|un|el|le|um|il _",
    "WHICH KEY BE _ in|.",
    "_ is|was|comes|goes|sounds|feels|resolves|for|twice|SCALE|STRING",
)
_ENDS_A_LIST = Frames("_ CHORD|KEY")
_GOES_ON = Frames("_ AND|OR|THEN|IN")
_AFTER_A_SERIES = Frames("_ IN|BE|WHICH|WITH|CHORD|KEY|please|pls|for|at|but|so|mais|pero")


def drop_words(line: Line, context: Context) -> None:
    if not any(token.is_homonym for token in line):
        return
    for run in list(runs(line)):
        places = [at for at, token in enumerate(run) if token.is_homonym]
        # Of two that differ, the word is the one in lower case, or at the head of the sentence.
        places.sort(
            key=lambda at: (not run[at].is_lower, bool(run[at].before), len(run[at].folded))
        )
        for at in places:
            if _is_odd_one_out(run, at, context):
                run[at].drop(reasons.WORD)
    for run in list(runs(line)):
        if _starts_with_article(run, context):
            run.pop(0).drop(reasons.WORD)
        while run and _ends_with_word(run, context):
            run.pop().drop(reasons.WORD)


def _is_odd_one_out(run: Run, at: int, context: Context) -> bool:
    token = run[at]
    near = [other for other in run[max(at - 2, 0) : at + 3] if other.chord and other is not token]
    if token.is_barred:
        return False
    is_verb = token.folded == "am" and "i" in (token.left.folded, token.right.folded)
    if is_verb and (token.is_lower or context.is_caseless):
        return True
    if token.word.notation == "german" and _is_stray(token, context):
        return True
    if not near:
        return False
    if 0 < at < len(run) - 1:
        if not _may_link(run, at, context):
            return False
        if context.language == "portuguese or italian" and _ends_a_series(run, context):
            return True
    elif _is_stray(token, context):
        return True
    elif _is_small_chord(token, context):
        return False
    near = [other for other in near if other.word.text not in ("a", "e")] or near
    sure = [other for other in near if not other.is_homonym]
    return not any(_are_alike(token, other) for other in sure or near)


def _is_small_chord(token: Token, context: Context) -> bool:
    """In `G D em` and `C F G a?` the writer only let go of the shift key."""
    if token.word.notation != "letters" or not token.is_lower or token.lead.endswith("'"):
        return False
    is_foreign_word = context.language != "english" and bool(context.words)
    ends_list = not token.right and token.left.word.notation == "letters"
    return ends_list or not (is_foreign_word or token.folded[:2] in ("a", "a ", "e"))


def _may_link(run: Run, at: int, context: Context) -> bool:
    """`de G a C` and `D e E` have a small word in the middle; `C G a F` has a small chord."""
    if run[at].folded not in ("a", "e", "em") or context.language == "german":
        return False
    is_bare_list = not context.words and len(run) > 3 and run[at].folded != "e"
    return run[at + 1].is_written_key or not (context.language == "english" or is_bare_list)


def _ends_a_series(run: Run, context: Context) -> bool:
    """`c, f e g`, where the case gives no clue."""
    is_and = len(run) == 3 and run[1].folded == "e" and (run[1].is_lower or context.is_shouted)
    return is_and and "," in run[0].lead


def _is_stray(token: Token, context: Context) -> bool:
    """An unlikely chord, or a German name in another language, at either end of a list."""
    if not context.words:
        return False
    if token.word.notation == "german" and context.language != "german":
        return token.is_lower or not token.before
    is_exclaimed = token.folded in lexicon.EXCLAMATIONS and not token.before
    return token.word.shape == "unlikely" and (token.is_lower or is_exclaimed)


def _are_alike(token: Token, other: Token) -> bool:
    if (token.word.notation == "solfege") != (other.word.notation == "solfege"):
        # After letters, `Do` is D diminished.
        return token.word.text == "Do" and token.before.word.notation == "letters"
    if token.is_lower == other.is_lower:
        return True
    # `Am f c g` has one capital, which a phone put there.
    first = other if token.is_lower else token
    rest = (first.right, first.right.right)
    return not first.before and all(each.chord and each.is_lower for each in rest)


def _may_be_word(token: Token, context: Context) -> bool:
    """A capital in the middle of a sentence marks a name, not a small word."""
    if not token.is_homonym or token.is_charted:
        return False
    opens = not token.before or token.lead.strip()[-1:] in (":", '"', "(", "-", "–", "—", ">")
    sides = (token.left, token.right)  # "Like A Stone"
    is_in_title = token.folded == "a" and all(t.word.text.istitle() and not t.chord for t in sides)
    is_in_title = is_in_title and token.right.folded != "i"
    return token.is_lower or context.is_caseless or opens or is_in_title


def _starts_with_article(run: Run, context: Context) -> bool:
    """`a g chord`, `A C, a G and an F`."""
    first, last = run[0], run[-1]
    if len(run) == 1 or first.folded != "a" or first.trail != " ":
        return False
    if not _may_be_word(first, context) or first.left.folded in lexicon.DETERMINER:
        return False
    if _ONE_THING.fit(last):
        return len(run) == 2 or first.is_lower
    if len(run) > 2:
        return False
    has_parallel = last.after.folded in lexicon.INDEFINITE or _ANOTHER_ARTICLE.fit(last)
    is_mid_sentence = bool(first.left) and (first.is_lower or first.left.folded in _JOINERS)
    return has_parallel or (is_mid_sentence and last.right.folded != "in")


def _ends_with_word(run: Run, context: Context) -> bool:
    """Whether a run's last token belongs with the word after it: `Am I`, `la guitarra`."""
    token = run[-1]
    following = token.right
    if not _may_be_word(token, context) or token.is_barred or token.trail.strip():
        return False
    if not following or following.word.shape in ("mark", "broken"):
        return False
    if token.word.notation == "letters" and _AS_A_NOUN.fit(token):
        return False
    if len(run) > 1 or " " in token.folded:
        if len(run) > 1 and _ENDS_A_LIST.fit(token):
            return False
        is_article = token.folded.partition(" ")[0] in _ARTICLES and following.may_be_noun
        is_phrase = len(run) == 2 and run[0].is_homonym and _may_be_word(run[0], context)
        return is_article or (is_phrase and not _GOES_ON.fit(token))
    if following.folded in _JOINERS:
        is_and = token.folded == "e" and context.language == "portuguese or italian"
        return (is_and and following.folded in lexicon.THEN) or not _is_linked(token, "after")
    closes_series = token.gap == "pause" or token.left.folded in _JOINERS
    return not (closes_series and _is_linked(token, "before") and _AFTER_A_SERIES.fit(token))


def _is_linked(token: Token, side: Literal["before", "after"]) -> bool:
    """Whether only small words part a token from a chord that is written like it."""
    other = token
    for _ in range(MOST_LINKS):
        other = getattr(other, side)
        if other.chord or other.folded not in LINKS:
            break
    return bool(other.chord) and (_are_alike(token, other) or not (token.before or token.is_lower))

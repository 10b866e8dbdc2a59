"""Tells chords from the words that are spelled like them: `A`, `Am`, `e`, `Do`, `la`, `Es`.

People write a list in one notation and one case, so a homonym that differs from its neighbours
is a word. One that does not is a word if it stands where that word would.
"""

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.frames import Frames
from keyid.reading.text.series import LINKS, Cluster, clusters
from keyid.reading.text.tokens import EDGE, Context, Labels, Token

_ONE_THING = Frames("_ ONE_CHORD|PROGRESSION|THING|SCALE|STRING")
_ANOTHER_ARTICLE = Frames("_ chord? JOINER* INDEFINITE !.")
_AS_A_NOUN = Frames("an|the _", "_ BEHAVE|for|twice|SCALE|STRING")
_AFTER_A_SERIES = Frames("_ IN|BE|WHICH|WITH|CHORD|KEY|please|pls|for|at|but|so|mais|pero")
_GOES_ON = ",;)]}*_'`&=-–—|/>→"  # After these, a sentence has not started afresh.


def ordinary_words(tokens: list[Token], context: Context) -> Labels:
    """First the odd ones out of each cluster, then the words at the edges of what is left."""
    for cluster in list(clusters(tokens)):
        # Of two that differ, the word is the one in lower case or after dots, or else the first.
        marked = [t.is_lower or (t.gap == "bar" and not t.is_barred) for t in cluster]
        for at, token in sorted(enumerate(cluster), key=lambda it: not marked[it[0]]):
            if token.is_homonym and _is_odd_one_out(cluster, at, context):
                yield [token], reasons.WORD
    for cluster in list(clusters(tokens)):
        if _starts_with_article(cluster, context):
            yield [cluster.pop(0)], reasons.WORD
        while cluster and cluster[-1].is_homonym and _ends_with_word(cluster, context):
            yield [cluster.pop()], reasons.WORD


def _is_odd_one_out(cluster: Cluster, at: int, context: Context) -> bool:
    token, language = cluster[at], context.language
    if token.word.text == "a" and token.right.may_be_noun and not token.before.is_lower:
        return True  # `F7 - a secondary dominant`
    if token.is_barred or (language == "german" and token.folded in ("a", "e")):
        return False
    is_abroad = token.word.notation == "german" and language != "german"
    is_verb = token.word.text in ("am", "AM") and "i" in (token.left.folded, token.right.folded)
    is_verb |= f"{token.folded} {token.right.folded}" in ("am i", "do you") and not token.left.chord
    if is_verb or (is_abroad and context.words and (token.is_lower or not token.before)):
        return True
    is_foreign, may_be_word = language != "english" and bool(context.words), True
    if 0 < at < len(cluster) - 1:  # `de G a C` has a small word, and `C G a F` a small chord.
        may_be_word = token.folded in ("a", "e", "em") and is_foreign and language != "german"
        if token.word.text == "e" and len(cluster) == 3 and language == "portuguese or italian":
            return True  # `c, f e g`, where the case gives no clue.
        may_be_word |= cluster[at + 1].is_written_key
    elif token.is_lower and token.word.notation == "letters":  # `G D em` and `C F G a?` are lists.
        ends_list = not token.right and token.left.word.notation == "letters"
        may_be_word = not ends_list and (is_foreign or token.folded[:2] in ("a", "a ", "e"))
    near = [t for t in cluster[max(at - 2, 0) : at + 3] if t.chord and t is not token]
    near = [other for other in near if other.word.text not in ("a", "e")] or near
    return may_be_word and bool(near) and not any(_are_alike(token, other) for other in near)


def _are_alike(token: Token, other: Token) -> bool:
    if (token.word.notation == "solfege") != (other.word.notation == "solfege"):
        # After letters, `Do` is D diminished.
        return token.word.text == "Do" and token.before.word.notation == "letters"
    if token.folded in lexicon.EXCLAMATIONS and not token.before:
        return token.is_charted
    # `Am f c g` has one capital, which a phone put there.
    first = other if token.is_lower else token
    is_phoned = not first.before and all(t.chord and t.is_lower for t in first.following(2))
    return token.is_lower == other.is_lower or (is_phoned and bool(first.right.right))


def _is_plain(token: Token, context: Context) -> bool:
    """A capital in the middle of a sentence marks a name, not a small word."""
    opens = not token.before or token.gap == "bar" or token.lead.strip()[-1:] not in _GOES_ON
    return (token.is_lower or context.is_caseless or opens) and not token.is_charted


def _starts_with_article(cluster: Cluster, context: Context) -> bool:
    """`a g chord`, `a | C F G | loop`, `A C, a G and an F`."""
    first, last = cluster[0], cluster[-1]
    if first.word.text == "a" and first.trail[:2] in (" (", ' "', " [", " {", " |"):
        return first is last or bool(first.left and "|" in last.trail)
    if first is last or first.folded + first.trail != "a " or not _is_plain(first, context):
        return False
    if _ONE_THING.fit(last):
        return len(cluster) == 2 or first.is_lower
    has_parallel = last.after.folded in lexicon.INDEFINITE or bool(_ANOTHER_ARTICLE.fit(last))
    has_parallel &= context.is_caseless or all(t.word.text != "A" for t in last.following(3))
    is_mid_sentence = bool(first.left) and (first.is_lower or first.left.folded in lexicon.JOINER)
    return len(cluster) == 2 and (has_parallel or (is_mid_sentence and last.right.folded != "in"))


def _ends_with_word(cluster: Cluster, context: Context) -> bool:
    """Whether a cluster's last token belongs with the word after it: `Am I`, `la guitarra`."""
    token, following = cluster[-1], cluster[-1].right
    if not (following and _is_plain(token, context)) or token.is_barred or token.trail.strip():
        return False
    if token.word.notation == "letters" and _AS_A_NOUN.fit(token):
        return False
    if len(cluster) > 1 or " " in token.folded:
        is_article = token.folded.partition(" ")[0] in ("a", "la", "mi") and following.may_be_noun
        return is_article and not (len(cluster) > 1 and _AFTER_A_SERIES.fit(token))
    if following.folded in lexicon.JOINER:
        is_and = token.folded == "e" and context.language == "portuguese or italian"
        is_linked = _is_linked(token, token.following(5)) or _is_linked(token, token.preceding(1))
        return (is_and and following.folded in lexicon.THEN) or not is_linked
    earlier = token.preceding(5) or ([token.previous] if following.folded == "in" else [])
    return not (_AFTER_A_SERIES.fit(token) and _is_linked(token, earlier))


def _is_linked(token: Token, beside: list[Token]) -> bool:
    """Whether only small words part a token from a chord that is written like it."""
    other = next((t for t in beside if t.chord or not (t.folded in LINKS or t.is_padding)), EDGE)
    return bool(other.chord) and (_are_alike(token, other) or not (token.before or token.is_lower))

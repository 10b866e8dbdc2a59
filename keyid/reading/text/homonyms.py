"""Tells chords from the words that are spelled like them: `A`, `Am`, `e`, `Do`, `la`, `Es`.

People write a list in one notation and one case, so a homonym that differs from its neighbours
is a word. One that does not is a word if it stands where that word would.
"""

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.frames import Frames
from keyid.reading.text.series import LINKS, Cluster, clusters
from keyid.reading.text.tokens import Context, Labels, Token

_ONE_THING = Frames("_ ONE_CHORD|PROGRESSION|THING|SCALE|STRING")
_ANOTHER_ARTICLE = Frames("_ chord? JOINER* INDEFINITE !.")
_AS_A_NOUN = Frames("an|the _", "_ BEHAVE|for|twice|SCALE|STRING")
_AFTER_A_SERIES = Frames("_ IN|BE|WHICH|WITH|CHORD|KEY|please|pls|for|at|but|so|mais|pero")
_MID_SENTENCE_MARKS = ",;)]}*_'`&=-–—|/>→"


def ordinary_words(tokens: list[Token], context: Context) -> Labels:
    """First the odd ones out of each cluster, then the words at the edges of what is left."""
    for cluster in list(clusters(tokens)):
        # Of two that differ, the word is the one in lower case or after dots, or else the first.
        suspects = [at for at, it in enumerate(cluster) if it.is_lower or it.gap == "bar"]
        for at in dict.fromkeys([*suspects, *range(len(cluster))]):
            if cluster[at].is_homonym and _is_odd_one_out(cluster, at, context):
                yield [cluster[at]], reasons.WORD
    for cluster in list(clusters(tokens)):
        if _starts_with_article(cluster, context):
            yield [cluster.pop(0)], reasons.WORD
        while cluster and cluster[-1].is_homonym and _ends_with_word(cluster, context):
            yield [cluster.pop()], reasons.WORD


def _is_odd_one_out(cluster: Cluster, at: int, context: Context) -> bool:
    token = cluster[at]
    if token.word.text == "a" and token.right.may_be_noun and not token.before.is_lower:
        return True  # `F7 - a secondary dominant`
    if token.is_barred or (context.language == "german" and token.folded in ("a", "e")):
        return False
    is_abroad = token.word.notation == "german" and context.language != "german"  # `as`, `Es`
    if _is_verb(token) or (is_abroad and context.words and (token.is_lower or not token.before)):
        return True
    if _may_be_and(token, context) and token.is_lower and len(cluster) == 3 and at == 1:
        return True  # `c, f e g`, where the case gives no clue.
    near = [it for it in cluster[max(at - 2, 0) : at + 3] if it.chord and it is not token]
    near = [it for it in near if it.word.text not in ("a", "e")] or near
    differs = bool(near) and not any(_are_alike(token, other) for other in near)
    return differs and _could_be_word_at(cluster, at, context)


def _is_verb(token: Token) -> bool:
    """`I am`, `Am I`, `Do you`."""
    if token.word.text in ("am", "AM") and "i" in (token.left.folded, token.right.folded):
        return True
    return f"{token.folded} {token.right.folded}" in ("am i", "do you") and not token.left.chord


def _may_be_and(token: Token, context: Context) -> bool:
    return token.folded == "e" and context.language == "portuguese or italian"


def _could_be_word_at(cluster: Cluster, at: int, context: Context) -> bool:
    """Whether the text's language has such a word for that place in a cluster."""
    token = cluster[at]
    is_foreign = context.language != "english" and bool(context.words)
    if 0 < at < len(cluster) - 1:  # `de G a C` has a small word, and `C G a F` a small chord.
        is_link = token.folded in ("a", "e", "em") and is_foreign and context.language != "german"
        return is_link or cluster[at + 1].is_written_key
    if not (token.is_lower and token.word.notation == "letters"):
        return True
    ends_list = token.left.chord and not token.right  # `G D em`, `C F G a?`
    return not ends_list and (is_foreign or token.folded.split()[0] in ("a", "e"))


def _are_alike(token: Token, other: Token) -> bool:
    """Whether two are written in one notation and one case."""
    if (token.word.notation == "solfege") != (other.word.notation == "solfege"):
        # After letters, `Do` is D diminished.
        return token.word.text == "Do" and token.before.word.notation == "letters"
    if token.is_lower == other.is_lower:
        return True
    # `Am f c g` has one capital, which a phone put there.
    capital = other if token.is_lower else token
    small = [it for it in capital.following(2) if it.chord and it.is_lower]
    return not capital.before and len(small) == 2


def _has_case_of_word(token: Token, context: Context) -> bool:
    """A capital in the middle of a sentence marks a name, not a small word."""
    mark = token.lead.strip()[-1:]
    opens_sentence = not token.before or token.gap == "bar" or mark not in _MID_SENTENCE_MARKS
    return (token.is_lower or context.is_caseless or opens_sentence) and not token.is_charted


def _starts_with_article(cluster: Cluster, context: Context) -> bool:
    """`a g chord`, `a {C F G} loop`, `a | C | F | loop`, `A C, a G and an F`."""
    first, last = cluster[0], cluster[-1]
    if first is last:
        return first.word.text == "a" and first.trail[:2] in (" (", ' "', " [", " {", " |")
    if first.word.text + first.trail[:2] == "a |" and first.left:
        return not first.left.chord and not last.is_lower
    if first.folded + first.trail != "a " or not _has_case_of_word(first, context):
        return False
    if _ONE_THING.fit(last):
        return len(cluster) == 2 or first.is_lower
    if len(cluster) > 2:
        return False
    has_parallel = last.after.folded in lexicon.INDEFINITE or _ANOTHER_ARTICLE.fit(last)
    has_chord_a = not context.is_caseless and any(it.word.text == "A" for it in last.following(3))
    if has_parallel and not has_chord_a:
        return True
    is_mid_sentence = bool(first.left) and (first.is_lower or first.left.folded in lexicon.JOINER)
    return is_mid_sentence and last.right.folded != "in"


def _ends_with_word(cluster: Cluster, context: Context) -> bool:
    """Whether a cluster's last token belongs with the word after it: `Am I`, `la guitarra`."""
    token, following = cluster[-1], cluster[-1].right
    if not following or token.is_barred or not _has_case_of_word(token, context):
        return False
    if token.word.notation == "letters" and _AS_A_NOUN.fit(token):
        return False
    is_article = token.folded.split()[0] in ("a", "la", "mi") and following.may_be_noun
    if len(cluster) > 1:
        return is_article and not _AFTER_A_SERIES.fit(token)
    if " " in token.folded:  # `A minor detail`
        return is_article
    if _may_be_and(token, context) and following.folded in lexicon.THEN:
        return True  # `E quindi…`
    if following.folded in lexicon.JOINER:
        return not (_is_linked(token, token.following(5)) or _is_linked(token, token.preceding(1)))
    earlier = token.preceding(5) or ([token.previous] if following.folded == "in" else [])
    return not (_AFTER_A_SERIES.fit(token) and _is_linked(token, earlier))


def _is_linked(token: Token, beside: list[Token]) -> bool:
    """Whether only small words part a token from a chord that is written like it."""
    for other in beside:
        if other.chord:
            return _are_alike(token, other) or not (token.before or token.is_lower)
        if not (other.folded in LINKS or other.is_padding):
            break
    return False

"""Groups the candidates for chords: `C G, then Am and F` is one series of three clusters."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from keyid.reading.signs import DASHES
from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.tokens import EDGE, Token
from keyid.theory import Chord

# Chords with only spaces or bars between them.
Cluster = list[Token]

LINKS = lexicon.JOINER | lexicon.INDEFINITE | lexicon.CHORD | {"the", "de"}
# "…, and then it goes back up to…"
_NARRATION = LINKS | lexicon.PLAY | lexicon.ALONG | lexicon.HEDGE
_COUNTS = lexicon.NUMBER | lexicon.COUNTED | lexicon.NUMERAL - {"i"}
_AROUND_COUNTS = {"for", "of", "each", "more", "couple", "de", "por", "pour"}
_CUT_AT = lexicon.AND | {"then", "to"}
_REMARKS = lexicon.AND | lexicon.BEHAVE
_ONWARD = lexicon.TO | {"up", "down"}
_MOST_LINKS = 12
_LONGEST_LEAD_IN = 16


class Series:
    """Clusters with only commas, asides or small words between them."""

    def __init__(self, first: Token) -> None:
        self.first = self.last = first
        self.tokens: list[Token] = []
        self.clusters: list[Cluster] = []
        self.joints: list[set[str]] = []  # The words that link each cluster to the one before.
        self.links: set[str] = set()  # All of those words.
        self.is_loose = True  # Words or commas part all of its chords.
        self.is_choice = False  # `C, F or G`
        self.is_bare = True  # Its chords have no suffix, so they may as well be notes.

    def extend(self, joint: set[str], cluster: Cluster) -> None:
        self.last = cluster[-1]
        self.tokens += cluster
        self.clusters.append(cluster)
        self.joints.append(joint)
        self.links |= joint
        self.is_loose &= len(cluster) == 1
        self.is_choice = self.is_loose and not self.links.isdisjoint(lexicon.OR)
        self.is_bare = self.is_bare and all(token.word.is_note for token in cluster)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def is_charted(self) -> bool:
        """On a line of chords, and neither spelled out there nor a guess at the key after them."""
        is_guess = self.first.before.chord and self.first.is_written_key
        if is_guess or self.last.after.label == reasons.NOTE:
            return False
        return any(token.is_charted for token in (*self.clusters[0][:2], self.last))

    @property
    def is_row_of_letters(self) -> bool:
        return len(self) > 2 and self.is_bare

    @property
    def is_alphabet(self) -> bool:
        return [token.folded for token in self.tokens] in (["a", "b"], ["a", "b", "c"])

    @property
    def opens_with_chords(self) -> bool:
        """Whether its sentence starts with two or more of its chords: `G D - softly`."""
        return len(self.clusters[0]) > 1 and not self.first.before

    @property
    def chords(self) -> list[Chord]:
        return [token.chord for token in self.tokens if token.chord]

    @property
    def is_presented(self) -> bool:
        """As a part of the song: `the chorus goes…`, `Verse (x2):`."""
        is_headed = ":" in self.first.lead and not lexicon.SECTION.isdisjoint(self.lead_in[:4])
        return is_headed or bool(cues.PRESENTED.fit(self.first, self.last))

    @cached_property
    def lead_in(self) -> list[str]:
        """The words that introduce it, nearest first. They may stand in the sentence before."""
        nearest = self.first.previous
        if nearest.is_charted or (nearest.word.chord and not self.first.before):
            return []
        return [token.folded for token in (nearest, *nearest.preceding(_LONGEST_LEAD_IN))]


def clusters(tokens: list[Token]) -> Iterator[Cluster]:
    cluster: Cluster = []
    members = [token for token in tokens if token.chord or token.is_padding]
    for previous, token in pairwise([EDGE, *members, EDGE]):
        if cluster and (token.before is not previous or token.gap == "pause"):
            yield from _cut_at_a_lone_dash(cluster)
            cluster = []
        if token.chord:
            cluster.append(token)


def _cut_at_a_lone_dash(cluster: Cluster) -> list[Cluster]:
    """A lone dash at the edge of a spaced list is punctuation: `key of G - C D Em`."""
    dashes = [at for at, it in enumerate(cluster[1:], 1) if it.gap == "bar" and " " in it.lead]
    if len(cluster) > 3 and dashes in ([1], [len(cluster) - 1]):
        return [cluster[: dashes[0]], cluster[dashes[0] :]]
    return [cluster]


def find_series(tokens: list[Token]) -> list[Series]:
    found: list[Series] = []
    for cluster in clusters(tokens):
        joint = _words_between(found[-1].last, cluster[0]) if found else None
        if joint is None or not _only_link(joint) or not _continues(found[-1], joint, cluster):
            found.append(Series(cluster[0]))
            joint = set()
        found[-1].extend(joint, cluster)
    return found


def _words_between(last: Token, first: Token) -> set[str] | None:
    """The words between two chords, without asides and durations, or None if they lie apart."""
    words: set[str] = set()
    token, in_aside, are_lines = first, False, last.is_charted and first.is_charted
    for _ in range(_MOST_LINKS):
        if token.gap == "stop" and (are_lines or not _runs_on(token)):
            return None
        in_aside = "(" not in token.lead and (in_aside or ")" in token.lead)
        token = token.previous
        if token is last:
            counts = {word for word in words if word in _COUNTS or word[:1].isdigit()}
            return words - counts - _AROUND_COUNTS if counts else words
        is_numeral = token.folded == "i" and not token.right
        if not (in_aside or is_numeral or token.is_padding or token.folded in lexicon.KIND):
            words.add(token.folded)
    return None


def _only_link(words: set[str]) -> bool:
    """Whether some words do no more than lead from one chord to the next."""
    if words <= LINKS:
        return True
    unknown = words - _NARRATION
    is_going_on = words & lexicon.TO and len(words & lexicon.THEN) > 1  # "and back to"
    if words & lexicon.NEXT or is_going_on:  # After "then", a verb need not be one that we know.
        return len(unknown) < 2
    return not unknown and bool(words & lexicon.THEN or words & lexicon.PLAY)


def _runs_on(token: Token) -> bool:
    """Whether a list goes on at this token, though a line or a sentence has ended."""
    last = token.previous
    if last.trail.strip() in (",", *DASHES) or (not last.chord and last.folded in _CUT_AT):
        return True
    if token.folded in lexicon.NEXT:
        return bool(last.chord and token.right.chord)
    if not (token.chord and (last.chord or last.is_padding)):
        return False
    if token.row == last.row:  # `Cmaj7. Gmaj7. Em7.`
        return last.trail == ". " and not (last.before or token.after)
    if token.row > last.row + 1 or any(mark in last.trail for mark in ".?!:"):
        return False
    # A lone name may only end a title, `Help with the F#m`, or start a remark, `G and A are…`.
    is_begun = last.before.chord or not last.before or cues.OPENS_A_LIST.fit(last)
    is_remark = token.right.may_be_noun or (last.is_charted and token.right.folded in _REMARKS)
    is_about_notes = any(other.folded in lexicon.NOTE for other in last.preceding(8))
    return bool(is_begun) and not (is_remark or is_about_notes)


def _continues(series: Series, joint: set[str], cluster: Cluster) -> bool:
    """Whether a cluster that is linked to a series is more of it, and no remark on it."""
    first = cluster[0]
    if first.lead.strip(" *") in (":", "=") and first.lead != ":" and not joint:
        return False  # `In G: C D Em`
    if len(cluster) == 1 and first.right.folded in lexicon.BEHAVE:  # `C F G, and the F is…`
        return "the" not in joint and (series.is_loose or first.right.right.folded in lexicon.WHICH)
    if len(cluster) == 1 and not (joint or series.is_loose):
        return not _is_guess(first, series)
    is_in_brackets = ")" in series.last.trail and "(" not in series.last.lead
    if is_in_brackets and joint & lexicon.PLAY:  # "In my song (C F G) it goes to F"
        return bool(joint & lexicon.NEXT)
    is_spaced_list = len(series.clusters[0]) > 2 and not series.links
    if is_spaced_list and len(cluster) == 1 and joint and joint <= _ONWARD:
        return False  # "Change C F G to D"
    if joint & lexicon.THEN or len(series) == len(cluster) == 1:
        return True
    if len(series) != 2 and not joint <= LINKS:
        return False  # "…B, D, E and I play Bm…"
    return series.is_loose or joint.isdisjoint(lexicon.OR | {"the"})  # Not `C F G or Em`.


def _is_guess(token: Token, series: Series) -> bool:
    """Whether a name after a list guesses at its key: `G C D, G or C?`, `Em C G D - E minor?`"""
    stands_out = token.is_written_key and not any(it.is_written_key for it in series.tokens[-8:])
    is_last = not any(other.chord for other in token.following(3))
    return (stands_out and is_last) or token.right.folded in lexicon.OR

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
        is_charted = any(token.is_charted for token in (*self.clusters[0][:2], self.last))
        return is_charted and not (is_guess or self.last.after.label == reasons.NOTE)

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
    for end, token in pairwise([EDGE, *(t for t in tokens if t.chord or t.is_padding), EDGE]):
        if cluster and (token.before is not end or token.gap == "pause"):
            # A lone dash beside a spaced list is punctuation: `key of G - C D Em`.
            bars = [at for at, t in enumerate(cluster) if t.gap == "bar" and at and " " in t.lead]
            is_aside = len(cluster) > 3 and bars in ([1], [len(cluster) - 1])
            yield from (cluster[: bars[0]], cluster[bars[0] :]) if is_aside else [cluster]
            cluster = []
        if token.chord:
            cluster.append(token)


def find_series(tokens: list[Token]) -> list[Series]:
    found: list[Series] = []
    for cluster in clusters(tokens):
        joint = _joint(found[-1].last, cluster[0]) if found else None
        if joint is None or not _continues(found[-1], joint, cluster):
            found.append(Series(cluster[0]))
            joint = set()
        found[-1].extend(joint, cluster)
    return found


def _joint(last: Token, first: Token) -> set[str] | None:
    """The words between two chords, if they do no more than link them. Asides do not count."""
    words: set[str] = set()
    token, in_aside, are_lines = first, False, last.is_charted and first.is_charted
    for _ in range(_MOST_LINKS):
        if token.gap == "stop" and (are_lines or not _runs_on(token)):
            return None
        in_aside = "(" not in token.lead and (in_aside or ")" in token.lead)
        if (token := token.previous) is last:
            return _linking(words, first.gap == "bar" and "bar" in (last.gap, last.after.gap))
        is_numeral = token.folded == "i" and not token.right
        if not (in_aside or is_numeral or token.is_padding or token.folded in lexicon.KIND):
            words.add(token.folded)
    return None


def _linking(words: set[str], is_between_bars: bool) -> set[str] | None:
    if counts := {word for word in words if word in _COUNTS or word[:1].isdigit()}:
        words -= counts | _AROUND_COUNTS
    if words <= LINKS or (is_between_bars and not counts and len(words) < 3):  # `C - G - etc - F`
        return words
    unknown = words - _NARRATION
    is_moving = words & lexicon.TO and len(words & lexicon.THEN) > 1 and not words & lexicon.BE
    if words & lexicon.NEXT or is_moving:  # After "then", a verb need not be one that we know.
        return words if len(unknown) < 2 and unknown.isdisjoint(lexicon.UNPLAYED) else None
    return words if not unknown and (words & lexicon.THEN or words & lexicon.PLAY) else None


def _runs_on(token: Token) -> bool:
    """Whether a list goes on at this token, though a line or a sentence has ended."""
    last = token.previous
    is_cut = last.trail.strip() in (",", *DASHES) or (not last.chord and last.folded in _CUT_AT)
    if is_cut and not token.is_charted:
        return True
    if token.folded in lexicon.NEXT:
        return bool(last.chord and token.right.chord)
    if not (token.chord and (last.chord or last.is_padding)):
        return False
    if token.row == last.row:  # `Cmaj7. Gmaj7. Em7.`
        return last.trail == ". " and not (last.before or token.after)
    if token.row > last.row + 1 or {*last.trail} & {*".?!:"}:
        return False
    # A lone name may only end a title, `Help with the F#m`, or start a remark, `G and A are…`.
    is_begun = is_cut or last.before.chord or not last.before or cues.OPENS_A_LIST.fit(last)
    is_remark = token.right.may_be_noun or (last.is_charted and token.right.folded in _REMARKS)
    is_about_notes = any(other.folded in lexicon.NOTE for other in last.preceding(8))
    return bool(is_begun) and not (is_remark or is_about_notes)


def _continues(series: Series, joint: set[str], cluster: Cluster) -> bool:
    """A list takes no more from what only follows it: `C F G, and the F is…`, `C F G or Em`."""
    first = cluster[0]
    if first.lead.strip(" *") in (":", "=") and first.lead != ":" and not joint:
        return False
    if len(cluster) == 1 and first.right.folded in lexicon.BEHAVE:
        return "the" not in joint and (series.is_loose or first.right.right.folded in lexicon.WHICH)
    if len(cluster) == 1 and not (joint or series.is_loose):  # A guess: `G C D, G or C?`
        is_key = first.is_written_key and not any(t.is_written_key for t in series.tokens[-8:])
        is_last = is_key and not any(t.chord for t in first.following(3))
        return not (is_last or first.right.folded in lexicon.OR)
    is_aside = ")" in series.last.trail and "(" not in series.last.lead and not series.is_loose
    if is_aside and joint & lexicon.PLAY:
        return bool(joint & lexicon.NEXT)  # Not "in my song (C F G) it goes to F".
    if (
        joint
        and joint <= _ONWARD
        and len(series.clusters[0]) > 2 > len(cluster) + len(series.links)
    ):
        return False  # "Change C F G to D"
    if joint & lexicon.THEN or len(series) == len(cluster) == 1:
        return True
    if len(series) != 2 and not joint <= LINKS:  # "…B, D, E and I play Bm…"
        return False
    if len(series) == 1 or series.is_loose:
        return True
    return "the" not in joint and lexicon.OR.isdisjoint(joint)

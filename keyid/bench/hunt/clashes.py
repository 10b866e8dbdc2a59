"""Choices that do not go together: nobody would type the result, or it could be read two ways.

Each rule yields the choice that must give way, and whether it must.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from keyid.bench.hunt import layout, music, prose
from keyid.bench.hunt.playing import Played, play
from keyid.bench.hunt.recipes import Recipe

Rules = Iterator[tuple[str, object]]

_MOST_SPELLED_OUT = 16
_FEWEST_UNMISTAKABLE = 4
_USUAL = (" ", ", ", " - ", " | ", "  ", " -> ", " → ")
_KEY_OF = r"\b(of|de) {}"
_SAYABLE = (*layout.SUFFIX_WORDS, "sus2", "sus4", "add9")


def is_block(recipe: Recipe) -> bool:
    """Whether the chords need lines of their own. A sentence may only wrap once among them."""
    is_in_lines = re.search("[\r\n]", recipe.midway) and recipe.place in music.MANY_PLACES
    is_sheet = "{lyric}" in recipe.around_chords or re.search(r"(?s)\n.*[\n:]", recipe.midway)
    return bool(is_in_lines or is_sheet) or "\n" in recipe.separator + recipe.around_list[0]


def _has_own_lines(frame: str) -> bool:
    return frame == prose.PLAIN_FRAME or bool(re.search(r"(^|\n){}(\r?\n|$)", frame))


def breaks(recipe: Recipe, count: int) -> list[int]:
    """The chords that the recipe's break stands before."""
    return [max(it, 1) for it in music.PLACES[recipe.place](count) if recipe.midway]


def _in_names(recipe: Recipe, chords: list[Played]) -> Rules:
    suffixes, joint = [it.suffix for it in chords], recipe.separator
    signs = max(abs(it.sharps) for one in chords for it in (one.chord.root, one.chord.bass) if it)
    yield "is_respelled", recipe.is_respelled and signs > 1
    yield "bass", recipe.bass and signs > 2
    # Without an `m` among them, a capital `M` is not surely major.
    yield "major", "M" in suffixes and "m" not in suffixes
    if recipe.names == "letters":
        return
    yield "names", signs > 1 or len(chords) < 3 or "{lyric}" in "".join(map(str, recipe))
    # `cM7`, `Doo7` and `Fami` are nobody's spellings.
    yield "names", any(re.search(r"[A-Z]|^o|^mi(?!n)|^ma7|dom", it) for it in suffixes)
    if recipe.names in layout.IN_WORDS:
        yield "names", any(it.suffix not in _SAYABLE or it.chord.bass for it in chords)
        yield "names", len(chords) > _MOST_SPELLED_OUT or ("-" in joint and " " not in joint)
    if recipe.names in (*layout.IN_WORDS, "spaced"):
        yield "names", joint.isspace() or (recipe.names == "spaced" and " " not in joint)
        yield "names", joint.strip() in ("/", "...")
        yield "midway", recipe.midway
        yield "around_chords", recipe.around_chords != "{}"
        # In `the key of C major, A minor`, the first chord may be the name of a key.
        yield "frame", re.search(_KEY_OF, recipe.frame)
    if recipe.names == "small":
        # Without an `m` among them, small letters might mean minor chords.
        yield "names", not any(re.match("m(?!a)", it) for it in suffixes) or len({*chords}) < 3
        yield "last_joint", recipe.last_joint.strip() not in ("", "and")
        # At the end, or at the start before a word, `a` may be the article.
        ends = [chords[-1], chords[0]] if re.search(r"[\w&]", joint) else chords[-1:]
        yield "names", any(str(it.chord) == "A" for it in ends)
        # In Italian and Portuguese, `e` is "and".
        has_and = prose.FRAMES.get(recipe.frame) in ("Italian words", "Portuguese words")
        yield "frame", has_and and any(str(it.chord) == "E" for it in chords)
        # In half a list, `a f#m` may be an article and one chord.
        yield "midway", recipe.midway and any(str(it.chord) == "A" for it in chords)
    # `a c am f g progression` may have no article, and `C maj major` is nobody's.
    yield "frame", " a {}" in recipe.frame or "{} major" in recipe.frame


def _in_the_list(recipe: Recipe, chords: list[Played]) -> Rules:
    joint, suffixes = recipe.separator, "".join(it.suffix for it in chords)
    is_short, is_wordy = len(chords) < _FEWEST_UNMISTAKABLE, re.search(r"\w", joint)
    has_slash = "/" in suffixes or any(it.chord.bass for it in chords)
    yield "separator", "/" in joint and (has_slash or is_short)
    # `G/C/F/G` starts like a slash chord, and `C/Am/F/G` does not.
    yield "separator", joint == "/" and (chords[1].suffix != "m" or suffixes.strip("m7"))
    yield "separator", "-" in suffixes and re.search("[-–—>]", joint)
    yield "separator", "+" in suffixes and "+" in joint
    yield "separator", is_wordy and not 2 < len(chords) <= _MOST_SPELLED_OUT
    yield "separator", "{lyric}" in recipe.around_chords and joint not in (" ", "\n", "\r\n")
    if recipe.midway:
        yield "midway", is_short or is_wordy or joint == "/" or is_block(recipe.without("midway"))
        yield "midway", "-" in suffixes and "-" in recipe.midway
        yield from _at_the_breaks(recipe, chords)
    if recipe.last_joint:
        yield "last_joint", is_block(recipe) or recipe.midway or joint not in (" ", ", ")
        yield "last_joint", len(chords) < 3
    if recipe.around_some != "{}":
        yield "around_some", recipe.around_chords != "{}" or joint not in _USUAL or is_short
        yield "around_some", recipe.midway or recipe.names != "letters" or recipe.case == "upper"
        # At the start of a line, `[C]` may be the label of a section.
        is_apart = recipe.place in ("first", *music.MANY_PLACES) or is_block(recipe)
        yield "around_some", recipe.around_some == "[{}]" and is_apart
        yield "frame", re.search(_KEY_OF, recipe.frame)
    if recipe.around_chords != "{}":
        is_code = recipe.around_chords in layout.IN_CODE and recipe.around_list == "[{}]"
        is_crowded = recipe.around_list != "{}" or re.search("{|^[-=]+>", joint)
        yield "around_chords", is_crowded and not is_code
    yield "around_list", recipe.around_list != "{}" and re.search("[\r\n]", joint + recipe.midway)
    # Nobody puts remarks and further marks inside a list that is marked already.
    is_busy = recipe.around_some != "{}" or re.search(r"\w", recipe.midway)
    yield "around_list", recipe.around_list != "{}" and is_busy
    # Beside words or marks, a bare `-` at either end of the list may be a dash.
    is_exposed = recipe.around_list != "{}" or recipe.frame != prose.PLAIN_FRAME
    yield "minor", is_exposed and "-" in (chords[0].suffix, chords[-1].suffix)
    yield "around_some", recipe.around_some != "{}" and {"-", "+"} & {it.suffix for it in chords}


def _at_the_breaks(recipe: Recipe, chords: list[Played]) -> Rules:
    places, midway = breaks(recipe, len(chords)), recipe.midway
    # Nobody says the same words, or gives the same label, again and again.
    yield "midway", places[1:] and re.search(r"(?<![{\w])[A-Za-z]{3}|\u200b", midway)
    if places and re.search(r"(?s)[a-z]{3}|\n.*\n", midway):
        # Words or a new section leave a list on either side, and not a chord by itself.
        fewest = 2 if "\n" in midway else 3
        yield "midway", any(b - a < fewest for a, b in pairwise([0, *places, len(chords)]))
        # A part that only names some chords again may be a comment on them.
        earlier, later = (
            {it.chord.root for it in part} for part in (chords[: places[0]], chords[places[0] :])
        )
        yield "midway", "\n" not in midway and later <= earlier
    # A chord that is set apart may be a key, as in `the key of C, Am F G` and `F | G major or`.
    is_uneven = 1 in places or places[1:] or recipe.opening or recipe.closing
    yield "frame", "{} major" in recipe.frame or (is_uneven and re.search(_KEY_OF, recipe.frame))
    yield "midway", 1 in places and re.search(r"\n[|\t]|\u200b", midway)
    # Or it may belong to the words on its line, as in a title.
    is_lone = re.search("[\r\n]", midway) and {1, len(chords) - 1} & {*places}
    yield "frame", is_lone and not _has_own_lines(recipe.frame)


def _in_the_prose(recipe: Recipe, chords: list[Played]) -> Rules:
    frame, language = recipe.frame, prose.FRAMES.get(recipe.frame, "")
    yield "frame", is_block(recipe) and not _has_own_lines(frame)
    ends_a_sentence = re.search(r"{}($|[.?])", frame) and not recipe.around_list.endswith("```")
    is_in_lines = re.search("[\r\n]", recipe.separator + recipe.midway)
    yield "stop", recipe.stop and (is_in_lines or not ends_a_sentence)
    yield "frame", " a {}" in frame and (recipe.midway or recipe.around_some != "{}")
    yield "around_list", " a {}" in frame and recipe.around_list not in ("{}", '"{}"')
    # The English remarks go with an English question, and some are words in other languages.
    for choice in ("opening", "closing", "preamble", "postscript", "case"):
        yield choice, language.endswith(" words") and choice in recipe.unusual
    # Two chords do not stand out from a story, or from a remark such as `Em, this may be…`.
    for choice in ("opening", "closing", "preamble", "postscript"):
        yield choice, len(chords) < 3 and getattr(recipe, choice)
    # Under a song's header, a line of one letter may be the label of a section.
    is_sheet = recipe.opening.startswith("Title:")
    yield "opening", is_sheet and (is_in_lines or recipe.names != "letters")
    # In German, `B` is B flat.
    yield "frame", language == "German words" and any("B" in str(it.chord) for it in chords)
    if recipe.case == "upper":
        # Nobody shouts a whole story, and among capitals `CM7` might be minor and `A` a chord.
        yield "case", recipe.names != "letters" or recipe.preamble or recipe.postscript
        yield "case", any("M" in it.suffix for it in chords) or re.search(" a {}|{} major", frame)
        joints = recipe.separator + recipe.midway + recipe.last_joint + recipe.around_list
        yield "case", re.search("[a-z]{2}", joints)


def clashes(recipe: Recipe, chords: list[Played]) -> set[str]:
    """The choices that would have to give way."""
    for rules in (_in_names, _in_the_list, _in_the_prose):
        if giving_way := {choice for choice, must in rules(recipe, chords) if must}:
            return giving_way
    return set()


def settled(recipe: Recipe) -> Recipe:
    """With the plain option wherever one has to give way."""
    while giving_way := clashes(recipe, play(recipe)):
        recipe = recipe.without(*giving_way)
    return recipe

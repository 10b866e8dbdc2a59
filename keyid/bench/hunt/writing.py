"""From a recipe and its chords to the text that a person would type."""

from keyid.bench.hunt import layout, music, prose
from keyid.bench.hunt.clashes import breaks, is_block
from keyid.bench.hunt.playing import Played
from keyid.bench.hunt.recipes import Recipe
from keyid.reading import Span
from keyid.theory import Note


def _note(note: Note, recipe: Recipe) -> str:
    sign = str(note)[1:]
    match recipe.names:
        case "words" | "hyphenated":
            joint = " " if recipe.names == "words" else "-"
            return note.letter + {"": "", "#": f"{joint}sharp", "b": f"{joint}flat"}[sign]
        case "small":
            return note.letter.lower() + sign
        case "solfège":
            return layout.SYLLABLES[note.letter] + sign
        case "capital solfège":
            return layout.SYLLABLES[note.letter].upper() + sign
    return str(note)


def _suffix(played: Played, recipe: Recipe, root: str) -> str:
    suffix = played.suffix
    if recipe.names in layout.IN_WORDS and (suffix or recipe.names != "spelled but for major"):
        return layout.SUFFIX_WORDS.get(suffix, " " * (len(root) > 2) + suffix)
    is_word = suffix.startswith(("maj", "min", "sus", "dim", "aug", "add"))
    return " " * (recipe.names == "spaced" and is_word) + suffix


def _symbol(played: Played, recipe: Recipe) -> str:
    root, bass = _note(played.chord.root, recipe), played.chord.bass
    notes = [root + _suffix(played, recipe, root), *([_note(bass, recipe)] if bass else [])]
    # The first letter of a note may be a small `b`, which is no flat.
    signs = str.maketrans("#b", recipe.signs)
    return "/".join(it[0] + it[1:].translate(signs) for it in notes)


def _joints(recipe: Recipe, count: int) -> list[str]:
    """What stands before each chord. A list's bullet or number stands before the first as well."""
    is_itemised = recipe.separator.startswith("\n") and recipe.separator.endswith(" ")
    joints = [recipe.separator[1:] * is_itemised, *[recipe.separator] * (count - 1)]
    for place in breaks(recipe, count):
        joints[place] = recipe.midway
    joints[-1] = recipe.last_joint or joints[-1]
    return joints


def _surroundings(recipe: Recipe) -> tuple[str, str]:
    """All that stands before the list and after it."""
    is_moved = is_block(recipe) and recipe.frame == prose.PLAIN_FRAME
    before, after = (prose.BLOCK_FRAME if is_moved else recipe.frame).split("{}")
    after = recipe.stop + after.lstrip(".?") if recipe.stop else after
    earlier = recipe.opening + prose.story(recipe.preamble)
    later = recipe.closing + f" {prose.story(recipe.postscript)}".rstrip()
    # Where the frame has no words to part them, a remark goes on a line of its own.
    if earlier and not before:
        earlier = earlier.rstrip(" ") + "\n"
    if later and not after.strip(",;"):
        later = "\n" + later.lstrip(" ")
    before, after = earlier + before, after + later
    if recipe.case == "lower":
        before, after = before.lower(), after.lower()
    elif recipe.case == "upper":
        before, after = before.upper(), after.upper()
    start, end = recipe.padding.split("{}")
    opener, closer = recipe.around_list.lstrip("\n").split("{}")
    return start + before + opener, closer + after + end


def write(recipe: Recipe, chords: list[Played]) -> tuple[str, list[Span]]:
    """The text, and where each chord stands in it."""
    text, ending = _surroundings(recipe)
    marked = music.PLACES[recipe.place](len(chords)) if recipe.around_some != "{}" else ()
    spans = []
    for place, (joint, chord) in enumerate(zip(_joints(recipe, len(chords)), chords, strict=True)):
        fields = {"number": place + 1, "lyric": layout.LYRICS[place % len(layout.LYRICS)]}
        opener, closer = (recipe.around_some if place in marked else recipe.around_chords).split(
            "{}"
        )
        text += joint.format(**fields) + opener
        symbol = _symbol(chord, recipe)
        spans.append((len(text), len(text) + len(symbol)))
        text += symbol + closer.format(**fields)
    return text + ending, spans

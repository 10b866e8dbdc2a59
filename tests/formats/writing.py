"""Writes one song in each format, as its specification describes."""

import io
import zipfile
from urllib.parse import quote

# Each suffix as MusicXML and iReal Pro name it.
KINDS = {
    "": ("major", ""),
    "m": ("minor", "-"),
    "7": ("dominant", "7"),
    "m7": ("minor-seventh", "-7"),
    "maj7": ("major-seventh", "^7"),
    "dim7": ("diminished-seventh", "o7"),
    "m7b5": ("half-diminished", "h7"),
    "sus4": ("suspended-fourth", "sus4"),
    "aug": ("augmented", "+"),
    "m6": ("minor-sixth", "-6"),
}


def tag(key):
    return f"{key.tonic}{'m' * (key.mode == 'minor')}"


def chordpro(title, key, chords):
    body = "\n".join(f"A [{chord}]day, am I" for chord in chords)
    return f"{{title: {title}}}\n{{key: {tag(key)}}}\n\n{body}\n"


def onsong(title, key, chords):
    body = "\n".join(f"Do [{chord}]go on" for chord in chords)
    return f"{title}\nA Band\nKey: [{tag(key)}]\nFlow: I V1 C B C\n\nVerse 1:\n{body}\n"


def open_song(lyrics, head=""):
    return f'<?xml version="1.0"?>\n<song>\n{head}\n<lyrics>{lyrics}</lyrics>\n</song>\n'


def opensong(title, key, chords):
    body = "\n".join(f"[C]\n.{chord}\n A day &amp; a night" for chord in chords)
    return open_song(body, f"<title>{title}</title><key>{tag(key)}</key>")


def abc(title, key, chords):
    bars = "|".join(f'"{chord}"A2 B2 CDEF' for chord in chords)
    return f"X:1\nT:{title}\nM:4/4\nK:{tag(key)}\n|:{bars}:: G\nw: A B C\n"


def harmony(kind, more="", root="<root><root-step>C</root-step></root>"):
    return f"<harmony>{root}<kind>{kind}</kind>{more}</harmony>"


def score(measure, head=""):
    return (
        f'<?xml version="1.0"?>\n<score-partwise version="4.0">{head}\n'
        f'<part id="P1"><measure>{measure}</measure></part>\n</score-partwise>\n'
    )


def musicxml(title, key, chords):
    def named(role, note):
        step = f"<{role}-step>{note.letter}</{role}-step>"
        return f"<{role}>{step}<{role}-alter>{note.sharps}</{role}-alter></{role}>"

    measure = f"<attributes><key><fifths>{key.signature}</fifths><mode>{key.mode}</mode></key>"
    measure += "</attributes>"
    for chord in chords:
        bass = named("bass", chord.bass) if chord.bass else ""
        measure += harmony(KINDS[chord.suffix][0], bass, named("root", chord.root))
        measure += "<note><pitch><step>A</step><octave>4</octave></pitch></note>\n"
    return score(measure, f"<work><work-title>{title}</work-title></work>")


def packed(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def _ireal_chart(chords):
    cells = (f"{it.root}{KINDS[it.suffix][1]}{f'/{it.bass}' if it.bass else ''}" for it in chords)
    return "[*AT44" + "   |".join(cells) + " <D.C. al Coda> Z"


def irealbook(title, key, chords):
    return f"irealbook://{title}=Me=Ballad={tag(key).replace('m', '-')}=n={_ireal_chart(chords)}"


def irealb(title, key, chords):
    rest, blocks = _ireal_chart(chords).replace("   ", "XyQ"), ""
    while len(rest) > 51:
        block, mirror, rest = rest[:50], rest[49::-1], rest[50:]
        blocks += mirror[:5] + block[5:10] + mirror[10:24] + block[24:26]
        blocks += mirror[26:40] + block[40:45] + mirror[45:]
    fields = f"{title}=Me==Ballad={tag(key).replace('m', '-')}==1r34LbKcu7{blocks}{rest}==0=0"
    return "irealb://" + quote(fields)


WRITERS = {
    "cho": chordpro,
    "onsong": onsong,
    "xml": opensong,
    "abc": abc,
    "musicxml": musicxml,
    "txt": irealbook,
    "html": irealb,
}

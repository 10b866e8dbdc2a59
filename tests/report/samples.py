"""Small reports of each kind that the page shows."""

import json
from itertools import count

from msgspec.structs import replace

from keyid.bench.baselines import compare
from keyid.bench.files import load
from keyid.bench.question import QuestionFile
from keyid.bench.runner import Runner, run_file
from keyid.engines import ENGINES, Answer
from keyid.engines.answer import Reply
from report.model import Report
from tests.support import Altered, questions_in, report_of, run_of, runner

_SONG = """\
{key: D}
[G]Rain on the [Bm7]window, [E7]light in the [Am7]hall [D7]
And [G]nobody [Cm]calls at [G]all"""
SHEET = f"@json {json.dumps(_SONG)} :: G major"


def report_on(content, *runners):
    file = QuestionFile("q.txt", "q", questions_in(content))
    return Report(run_file(file, runners), runners)


def _saying(changes, **traits):
    return Altered(lambda it: replace(it, **changes.get(it.question, {})), **traits)


def gated_report():
    """The first answer got worse, the second lost its key, and the third was mended."""
    content = "C F G C :: C\nD G A D :: D\nE A B E :: E\nF Bb C F :: F"
    misread = {"chords": ("D", "G"), "readings": ()}
    before = {"D G A D": misread, "E A B E": {"top": ("A major",)}}
    after = {"C F G C": {"top": ("F major",)}, "D G A D": misread | {"top": ("G major",)}}
    report = report_on(content, Runner(_saying(after, version="1.4")))
    report.comparisons = [compare(report.run, run_of(content, _saying(before)))]
    return report


def model_report():
    """It is right in C, spoils D, names no key for E, and wavers on F."""
    calls = count()

    def reply(answer):
        wavering = ["F major", "D minor"][next(calls) % 2]
        key = {"C": "C major", "D": "G major", "E": "", "F": wavering}[answer.question[0]]
        text = f"Not <b>A minor</b>, but {key or 'who knows'}."
        spans = ((text.index(key), len(text) - 1),) if key else ()
        said = Reply(text, spans, route="key-skill" if key else "small-talk")
        top = (key,) if key else ()
        return Answer(answer.question, "model", top=top, reply=said, lists_chords=False)

    model = Altered(reply, "model", is_model=True, behind="keyid")
    return report_on("C F G C :: C\nD G A D :: D\nE A B E :: E\nF Bb C F :: F", Runner(model, 2))


def songs_report(folder, engines=ENGINES):
    """The tag of Moon is doubted, that of Loop is a near tie, and one song has none."""
    songs = {
        "Zebra": "{artist: AC/DC}\n{key: C}\n{c: Verse}\n[C]Rain on the [F]window, [G7]light [C]on",
        "Moon": "{artist: Björk}\n{key: Eb}\n[C]Moon [F]over [G7]the [C]water",
        "Loop": "{key: C}\n[Am]One [F]two [C]three [G]four",
        "apple": "{key: C#}\n[Db]One [Gb]two [Ab7]three [Db]four",
        "Untagged": "[Am]La [Dm]la [E7]la [Am]la",
    }
    for title, song in songs.items():
        (folder / f"{title}.cho").write_text(f"{{title: {title}}}\n{song}", encoding="utf-8")
    runners = list(map(runner, engines))
    return Report(run_file(load(str(folder)), runners), runners)


def patchy_report():
    """A live engine that crashes on some questions and stops listing its chords on others,
    against a floor and a baseline that lacks a group."""

    def patchy(answer):
        if "Eb" in answer.question:
            return Answer(answer.question, "mine", error="The engine crashed.", failed=True)
        answer = replace(answer, top=("C major",)) if "F#" in answer.question else answer
        return replace(answer, chords=(), lists_chords=False) if "m7" in answer.question else answer

    content = "@major {I IV V I}\n==\n@major {ii7 V7 I}\n==\nC D G C :: C\nAm F C G :: A minor"
    report = report_of(content + "\n==\n@minor {i iv V}", Altered(patchy))
    report.comparisons, report.floor = [compare(report.run, run_of(content, Altered()))], 90
    return report


def regressed_report(size, mended=0):
    """The first answers were mended, and all the others got worse."""
    texts = [f"Song_{number}: C F G C" for number in range(size)]
    content, wrong = "\n".join(f"{text} :: C" for text in texts), {"top": ("F major",)}
    report = report_on(content, Runner(_saying(dict.fromkeys(texts[mended:], wrong))))
    baseline = run_of(content, _saying(dict.fromkeys(texts[:mended], wrong)))
    report.comparisons = [compare(report.run, baseline)]
    return report

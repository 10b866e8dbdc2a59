"""`run:PATH`: a saved run, or a folder of them, as an engine."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from keyid.bench.run import Result, Run
from keyid.bench.saved import load_all_saved
from keyid.engines import Answer, Engine
from keyid.errors import KeyidError


class Replay(Engine):
    """Gives the answers saved at `target`: a path, with `#ENGINE` after it to pick an engine."""

    def __init__(self, name: str, target: str) -> None:
        path, wanted = target, ""
        if "#" in target[1:] and not Path(target).exists():
            path, wanted = target.rsplit("#", 1)
        if not path:
            raise KeyidError("expected run:PATH, such as run:out/textbook.json")
        found = load_all_saved(Path(path))
        engine = _choose([it.run for it in found], path, wanted, name)
        runs = [it.run for it in found if engine in it.run.engines]
        self.paths = [it.path for it in found if engine in it.run.engines]
        saved = runs[0].engines[engine].recorded
        self.name = name
        self.traits = replace(saved, is_live=True, is_replay=True, is_own=False, ga=None)
        self.is_given_up = any(engine in run.given_up for run in runs)
        self._results: dict[str, Result] = {}
        for run in runs:
            for question, result in zip(run.questions, run.results[engine], strict=True):
                known = self._results.get(question.text)
                if result.mark != "-" and not (known and known.is_answer):
                    self._results[question.text] = result

    def with_details(self, question: str, result: Result) -> Result:
        """The result, with what was saved beyond the answer itself."""
        saved = self._results.get(question, result)
        return result._replace(
            contradictions=saved.contradictions or result.contradictions,
            relatives=saved.relatives,
            failed_calls=saved.failed_calls,
        )

    def _identify(self, question: str) -> Answer:
        if not (result := self._results.get(question)):
            error = "The saved run was not asked this question."
            return Answer(question, self.name, error=error, was_asked=False)
        return result.as_answer(question, self.name)


def _choose(runs: Sequence[Run], path: str, wanted: str, name: str) -> str:
    names = list(dict.fromkeys(engine for run in runs for engine in run.engines))
    if not names:
        raise KeyidError(f"{path}: it has no engine's answers")
    if not wanted and len(names) == 1:
        return names[0]
    if (wanted or name) in names:
        return wanted or name
    lack = f"it has no engine named {wanted!r}" if wanted else "it has several engines"
    raise KeyidError(f"{path}: {lack}; after the path, put # and one of {', '.join(names)}")

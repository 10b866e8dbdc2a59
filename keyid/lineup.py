"""The engines that a command was given with `-e`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from msgspec.structs import replace

from keyid.engines import Engine, load_engine
from keyid.engines.registry import is_live
from keyid.errors import KeyidError


@contextmanager
def open_engines(
    specs: Sequence[str], *, timeout: float, on_trouble: Callable[[str], None]
) -> Iterator[list[Engine]]:
    """Opens engines with distinct names, and closes them afterwards.

    Every spec is read before any engine starts, so that a mistake in the last costs no waiting.
    """
    openers: dict[str, Callable[[], Engine]] = {}
    for spec in specs:
        name, opener = _live(spec, timeout, on_trouble) if is_live(spec) else _built_in(spec)
        if name in openers:
            raise KeyidError(f"two engines are named {name!r}")
        openers[name] = opener
    with ExitStack() as stack:
        engines: list[Engine] = []
        for opener in openers.values():
            engines.append(opener())
            stack.callback(engines[-1].close)
        yield engines


def _built_in(spec: str) -> tuple[str, Callable[[], Engine]]:
    engine = load_engine(spec)
    return engine.name, lambda: engine


def _live(
    spec: str, timeout: float, on_trouble: Callable[[str], None]
) -> tuple[str, Callable[[], Engine]]:
    # `keyid "C G"` should not pay for loading these.
    from keyid.engines.live.engine_file import engine_class, settings_of
    from keyid.engines.live.settings import resolved

    settings = settings_of(spec)

    def open_engine() -> Engine:
        engine: Engine
        if live_engine := engine_class(settings.kind):
            engine = live_engine(settings, timeout=timeout, on_trouble=on_trouble)
        else:
            from keyid.bench.replay import Replay

            path = str(resolved(settings.address, settings.folder)) if settings.address else ""
            engine = Replay(settings.name, path)
            engine.traits = replace(
                engine.traits, version=settings.version or engine.traits.version
            )
        # A file's name and a function's are safe to print; a command or a URL is not.
        if not spec.endswith(settings.target) or settings.kind == "py":
            engine.spec = spec
        return engine

    return settings.name, open_engine

"""Keeps an engine's tokens, headers and URL out of whatever it says back."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from keyid.engines.answer import key_named
from keyid.engines.live.settings import Settings
from keyid.reading import parse_symbol

# A shorter secret may be part of an ordinary word, so it is hidden only where it stands alone.
_LONG = 6
# A variable that is shorter still is a setting, such as `1` or `on`.
_SHORTEST_VARIABLE = 4
_HIDDEN = "[hidden]"
_URL = re.compile(r"(?i)https?://(?:([^/?#\s]*)@)?([^/?#\s'\"]*)([^?#\s'\"]*)\??([^\s'\"]*)")
_SECRET_OPTION = re.compile(r"""(?i)(?:token|secret|password|api.?key)[= ]+["']?([^\s"']+)""")
_SECRET_NAME = re.compile(r"(?i)auth|token|secret|pass|key|cookie")


def hider(settings: Settings) -> Callable[[str], str]:
    """A function that gives a text back without the engine's secrets."""
    patterns = {
        secret: re.escape(secret) if len(secret) >= _LONG else rf"(?<!\w){re.escape(secret)}(?!\w)"
        for value, is_declared in _candidates(settings)
        for secret in (value.strip(), unquote(value).strip())
        if (is_declared or len(secret) >= _LONG) and not _is_music(secret)
    }
    if not patterns:
        return lambda text: text
    pattern = re.compile("|".join(patterns[it] for it in sorted(patterns, key=len, reverse=True)))
    return lambda text: pattern.sub(_HIDDEN, text)


def _is_music(secret: str) -> bool:
    """Hiding a key, a chord or the end of one would change the engine's answers."""
    if len(secret) >= _LONG:
        return bool(key_named(secret))
    is_chord = parse_symbol(secret) or parse_symbol(f"C{secret}")
    return bool(is_chord or any(map(key_named, (secret, f"C {secret}", f"C {secret} major"))))


def _candidates(settings: Settings) -> Iterator[tuple[str, bool]]:
    """Each value that may be a secret, and whether its place or its name declares it one."""
    yield from ((it, len(it.strip()) >= _SHORTEST_VARIABLE) for it in settings.variables)
    for text in (settings.address, *(f"{name}={it}" for name, it in settings.request.items())):
        yield from ((it, True) for it in _SECRET_OPTION.findall(text))
    named = [
        (name, it)
        for name, value in settings.headers.items()
        for it in (value, value.strip().rpartition(" ")[2])
    ]
    for url in _URL.finditer(settings.address):
        user, host, path, query = url.groups("")
        name, _, password = user.partition(":")
        yield from ((it, False) for it in (url[0], name, host, path))
        yield password or name, True
        for pair in query.split("&"):
            name, _, value = pair.partition("=")
            named.append((name, value) if value else ("", pair))
    yield from ((value, bool(_SECRET_NAME.search(name))) for name, value in named)

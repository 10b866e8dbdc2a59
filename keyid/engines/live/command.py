"""A command as it was typed, turned into a program and its arguments without a shell."""

import re
import shlex
import shutil
import sys
import sysconfig

from keyid.errors import KeyidError


def split_command(command: str) -> list[str]:
    """The words of a command, with the path of its program first."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash separates folders there.
    try:
        words = list(lexer)
    except ValueError as error:
        raise KeyidError(f"cannot read the command: {str(error).lower()}") from None
    if not words:
        raise KeyidError("the command is empty")
    return [_find(words[0]), *words[1:]]


def _find(program: str) -> str:
    if re.match(r"\w+=", program):
        raise KeyidError("the command runs without a shell; to set a variable, start it with `env`")
    # Our own commands are not on PATH when their virtual environment was not activated.
    path = shutil.which(program) or shutil.which(program, path=sysconfig.get_path("scripts"))
    if path is None:
        raise KeyidError(f"command not found, or not executable: {program!r}")
    return path

"""Blanks the parts of a reply that cannot hold its answer: thinking, markup and side fields.

Whatever is hidden is overwritten with as many characters, so spans hold for the text as given.
"""

import json
import re

# Takes the place of an escape's other characters, and is no part of the word that it stands in.
PADDING = "\u200b"

_THOUGHT = r"(?:\w{1,10}:)?(?:think|thinking|thought|reasoning|scratchpad|tool_call|tool_response)"
_THINKING = re.compile(
    # gpt-oss answers in its `final` channel. Some servers drop the marks and leave the words.
    r"\A.*<\|channel\|>final|<\|channel\|>.*|\Aanalysis.*assistantfinal"
    rf"|[<\[◁]{_THOUGHT}[>\]▷].*?(?:[<\[◁]/{_THOUGHT}[>\]▷]|\Z)"
    # Some chat templates put the opening tag in the prompt.
    rf"|\A(?:(?!<{_THOUGHT}>).)*?</{_THOUGHT}>"
    r"|<\|\w{1,20}\|>",
    re.DOTALL | re.IGNORECASE,
)
# Words that are struck out, HTML's tags and LaTeX's commands.
_MARKUP = re.compile(r"~~[^~\n]++~~|</?[a-z]{1,10}>|\\(?:boxed|text|textbf|mathbf|mathrm)\b")
_FIRST_FIELD = re.compile(r'\{\s*"[^"\n]*"\s*:')
# Models break off and put raw line ends in strings, so a JSON parser would refuse much.
_JSON_TOKEN = re.compile(r'"(?P<string>(?:[^"\\]|\\.)*+)"?(?P<is_name>\s*:)?|[\[\]{}]', re.DOTALL)
_SIDE_FIELD = re.compile(
    "evidence|assum|reason|thought|think|question|query|argument|param|example|partial|reject"
    "|relativ|signature|chord|note|numeral|tips",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r'\\(?:u[0-9a-fA-F]{4}|[nrt"/])')
# `Tonic: A, Mode: minor` is one name.
_MODE_FIELD = re.compile(
    r"""["*]{0,3}+[,\n][\s"*-]{0,40}+(?:mod[eo]|scale|quality)["*]*+\ ?:[ "*]*+
    (?=[a-z]{5,10}["*.]*+[,}\n]|[a-z]{5,10}[*.]*+\Z)""",
    re.IGNORECASE | re.VERBOSE,
)


def without_thinking(reply: str) -> str:
    """The reply with spaces in place of the model's thinking and its template's marks."""
    return _THINKING.sub(_blank, reply)


def answering_text(reply: str) -> str:
    """The reply with spaces in place of all that cannot hold its answer."""
    text = without_thinking(reply)
    for hidden in _MARKUP, _MODE_FIELD:
        text = hidden.sub(_blank, text)
    return _ESCAPE.sub(_unescaped, _without_side_fields(text))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _unescaped(escape: re.Match[str]) -> str:
    character: str = json.loads(f'"{escape[0]}"')
    return character.ljust(len(escape[0]), PADDING if escape[0][1] == "u" else " ")


def _without_side_fields(text: str) -> str:
    """The text with its JSON laid out as prose, without such fields as `evidence`.

    A field becomes a heading with its value below, and a list of objects becomes a list.
    """
    characters, end = list(text), 0
    while opening := _FIRST_FIELD.search(text, end):
        depth = 0
        hidden_from = None  # The depth of the side field that is being read.
        for token in _JSON_TOKEN.finditer(text, opening.start()):
            start, end = token.span()
            depth += (token[0] in "[{") - (token[0] in "]}")
            if hidden_from and depth + (not token["is_name"]) <= hidden_from:
                hidden_from = None
            if token["is_name"] and not hidden_from and _SIDE_FIELD.search(token["string"]):
                hidden_from = depth
            if hidden_from or token["string"] is None:
                characters[start:end] = " " * (end - start)
            elif token["is_name"] and depth > 2:
                characters[start:end] = "\n- ".ljust(end - start)
            elif token["is_name"] or depth == 1:
                characters[start] = "\n"
            if not depth:
                break
    return "".join(characters)

"""What a model is told. These follow the structure of GuitarAlchemist's prompts, in our words."""

from keyid.engines.live.settings import DEFAULT_TOOL

SKILL = """\
You are a specialist in music theory. A guitarist has asked: "{question}"
The chords found in the question: [{chords}]

The analysis below is your only source. Make no guesses, and add no analysis beyond it.

{data}

Your tasks:
1. Name the likeliest key, or keys, and give the reasons.
2. Where keys are tied, as C major and A minor can be, say how the ear tells them apart.
3. Give each chord's Roman numeral, such as I, vi, IV and V in C major.
4. Give the scale to play over the chords, such as the A minor scale.
5. Write for guitarists.

Reply with one JSON object, whose field "result" holds your whole answer as prose."""

TOOL_USE = f"""\
You answer questions about the key of a chord progression. Call {DEFAULT_TOOL} with the \
user's question, and never work the key out yourself.

If the result has one top candidate, open your answer with that key. If it has several, name them \
all. If it holds an error, pass the error on to the user."""

PARSER = """\
The user's message is one chord symbol. Reply with one JSON object and nothing else.
For C7/E, reply {"root": "C", "bass": "E", "notes": ["C", "E", "G", "Bb"]}.
If the message is not a chord symbol, reply {"error": "not a chord"}."""

SYSTEM_MESSAGES = {"bare": "", "skill": SKILL, "tool": TOOL_USE}

TOOL = {
    "type": "function",
    "function": {
        "name": DEFAULT_TOOL,
        "description": "Name the key of a chord progression.",
        "parameters": {
            "type": "object",
            "properties": {
                "query": {"type": "string", "description": "The question, as the user wrote it."}
            },
            "required": ["query"],
        },
    },
}

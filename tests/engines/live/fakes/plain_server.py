"""An MCP server as one in C# behaves: the older handshake, and JSON in one text block.

Its chords are the question's words. Run as a program, it serves stdio.
"""

import json
import os
import sys

from tests.engines.live.fakes.faults import SECRET, misbehave


def respond(request, tools=("tune", "ga_key_identify")):
    params = request.get("params") or {}
    match request["method"]:
        case "initialize":
            info = {"name": "plain", "version": "1"}
            outcome = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}}
            outcome = {"result": {**outcome, "serverInfo": info}}
        case "tools/list":
            page = int(params.get("cursor", 0))
            listed = {"tools": [{"name": tools[page], "inputSchema": {"type": "object"}}]}
            more = {"nextCursor": str(page + 1)} if tools[page + 1 :] else {}
            outcome = {"result": listed | more}
        case "tools/call":
            outcome = call(params["arguments"]["query"])
        case _:
            outcome = {"error": {"code": -32601, "message": "Method not found"}}
    return json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome})


def call(query):
    misbehave(query)
    chords = [os.environ["FAKE_SETTING"]] if query == "env" else query.split()
    candidate = {"Key": "C major", "RelativeKey": "A minor", "MatchCount": 2, "TotalChords": 2}
    text = json.dumps({"RecognizedChords": chords, "TopCandidates": [candidate]})
    match query:
        case "rpc-error":
            return {"error": {"code": -32603, "message": SECRET}}
        case "tool-error":
            return {"result": {"content": [{"type": "text", "text": SECRET}], "isError": True}}
        case "prose":
            text = f"The key is {SECRET}."
    return {"result": {"content": [{"type": "text", "text": text}]}}


if __name__ == "__main__":
    print("Building...", flush=True)
    for line in sys.stdin:
        if "id" in (request := json.loads(line)):
            print(respond(request, *filter(None, [sys.argv[1:]])), flush=True)

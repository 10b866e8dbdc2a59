"""An MCP server as one in C# behaves: the older handshake, and JSON in one text block.

Its chords are the question's words. Run as a program, it serves stdio.
"""

import json
import os
import sys

from tests.engines.live.fakes.faults import SECRET, misbehave

SCHEMAS = {"of_text": {"properties": {"progression": {"type": "string"}}}}


def respond(request, tools=("tune", "ga_key_identify")):
    params = request.get("params") or {}
    match request["method"]:
        case "initialize":
            info = {"name": "plain", "version": "1"}
            outcome = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}}
            outcome = {"result": {**outcome, "serverInfo": info}}
        case "tools/list":
            page = len(params["cursor"]) + 1 if "cursor" in params else 0
            schema = SCHEMAS.get(tools[page], {})
            listed = {"tools": [{"name": tools[page], "inputSchema": {"type": "object", **schema}}]}
            more = {"nextCursor": "x" * page} if tools[page + 1 :] else {}  # The first is empty.
            outcome = {"result": listed | more}
        case "tools/call" if params["name"] in SCHEMAS:
            echo = json.dumps({"top": [], "error": json.dumps(params["arguments"])})
            outcome = {"result": {"content": [{"type": "text", "text": echo}]}}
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
        case "C/E":
            text = json.dumps({"Root": "C", "Bass": "E"})
        case "rpc-error":
            return {"error": {"code": -32603, "message": SECRET}}
        case "invalid":
            return {"error": {"code": -32602, "message": SECRET}}
        case "tool-error":
            return {"result": {"content": [{"type": "text", "text": SECRET}], "isError": True}}
        case "other-json":
            text = json.dumps({"key": SECRET})
    return {"result": {"content": [{"type": "text", "text": text}]}}


if __name__ == "__main__":
    print("Building...", flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        if request["method"] == "notifications/cancelled":
            print("A call was cancelled.", file=sys.stderr, flush=True)
        elif "id" in request and '"ignore"' not in line:
            print(respond(request, *filter(None, [sys.argv[1:]])), flush=True)

"""Other people's engines, each kept in a process of its own so that its faults stay there.

`engine` restarts and gives up, `session` pairs answers with questions, `child` moves lines, and
`group` makes sure that nothing outlives us. `py:` and `mcp:` engines run inside a `host`.
"""

from keyid.engines.live.engine import LiveEngine, connect, require_mcp

__all__ = ["LiveEngine", "connect", "require_mcp"]

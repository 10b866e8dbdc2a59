"""`mcp:`. The `engine` runs a `client` in a process of its own, since the SDK is slow to load."""

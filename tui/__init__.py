"""The terminal UI, `keyid-tui`."""

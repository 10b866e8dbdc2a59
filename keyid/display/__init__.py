"""Answers laid out as styled text, for the command, the TUI and the reports alike."""

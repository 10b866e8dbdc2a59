"""The shipped question files."""

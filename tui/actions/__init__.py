"""The work behind the keys: asking engines, and reading and writing files."""

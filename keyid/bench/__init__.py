"""Question files, and every judgement of an answer."""

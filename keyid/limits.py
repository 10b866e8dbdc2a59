"""The sizes beyond which input is refused at once."""

LONGEST_QUESTION = 100_000
MOST_QUESTIONS = 1_000_000

TOO_LONG = f"the question is longer than the limit of {LONGEST_QUESTION:,} characters"

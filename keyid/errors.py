"""The one exception that a user's mistake raises."""


class KeyidError(ValueError):
    """Bad usage or input. The message says all a user needs, without a traceback."""

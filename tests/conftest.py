import os

from hypothesis import settings

# Both change what the terminal UI draws.
os.environ.pop("NO_COLOR", None)
os.environ.pop("TEXTUAL_THEME", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

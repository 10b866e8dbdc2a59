"""`keyid-tui`: the terminal UI."""

import os

# A repaint waits for two of Textual's frames, which at its usual 60 a second can be felt.
# Textual reads this once, as it is imported.
os.environ.setdefault("TEXTUAL_FPS", "200")

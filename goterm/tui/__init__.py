"""Internal. The full-screen app. Start at `app.py`, then `desk.py` and `screens/main.py`."""

import os

# Textual paints at the next tick of this clock, and reads it once, when it is imported.
os.environ.setdefault("TEXTUAL_FPS", "200")

"""Internal. The full-screen app. Read `app.py`, `state/app_state.py` and `screens/main.py`."""

import os

# Textual paints at the next tick of this clock, and reads it once, when it is imported.
os.environ.setdefault("TEXTUAL_FPS", "200")

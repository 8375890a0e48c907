"""Internal. The full-screen app. Read `app.py`, `state/app_state.py` and `screens/main.py`."""

import os

# A key waits for Textual's next frame. Textual reads the frame rate once, when it is imported.
os.environ.setdefault("TEXTUAL_FPS", "200")

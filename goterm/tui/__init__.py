"""Internal. The full-screen app. Start at `app.py`, then `desk.py` and `screens/main.py`."""

"""Internal. Checks a proof file in plain Python. It shares no code with the search."""

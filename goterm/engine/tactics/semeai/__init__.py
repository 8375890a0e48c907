"""Internal. Capturing races between two strings, with seki and ko."""

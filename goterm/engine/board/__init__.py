"""Internal. The compiled board: strings, liberties, play and undo, and pass-alive strings."""

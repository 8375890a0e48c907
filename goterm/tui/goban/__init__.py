"""Internal. The picture of a board: what to show, and how it is drawn."""

"""Internal. All that knows how to play Go, from the board up to the opponent."""

"""Internal. Finding the group that a position is about, and drawing the frame round it."""

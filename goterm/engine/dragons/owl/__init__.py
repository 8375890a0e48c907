"""Internal. Owl reading, as GNU Go calls it: selective search for a dragon's life and death."""

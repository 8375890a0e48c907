"""Internal. What a front end works on: a game, an engine, and the work in progress."""

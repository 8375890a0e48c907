"""Internal. One sitting with goterm: its game, its engine, and the work in progress."""

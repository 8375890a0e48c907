"""Internal. Go on any graph, between any number of players, and who owns what there."""

"""Internal. Learning the weights that goterm ships, from game records."""

"""Internal. Game records: the tree, the rules of play, clocks, and SGF in and out."""

"""Internal. The opponent: tree search, levels, manners and mirror go."""

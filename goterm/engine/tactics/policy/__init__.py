"""Internal. The network that chooses the moves of captures and connections."""

"""Internal. A small convolutional network: likely moves, and who owns what."""

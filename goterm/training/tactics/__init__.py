"""Internal. Training the network of the tactical readers on their own searches."""

"""Internal. From the bytes of a file, as people really have them, to a sound game tree."""

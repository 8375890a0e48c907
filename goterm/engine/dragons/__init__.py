"""Internal. Dragons: their strings, eyes and cuts, and whether they live."""

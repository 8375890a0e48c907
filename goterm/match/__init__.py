"""Internal. Outside GTP engines, and matches between them."""

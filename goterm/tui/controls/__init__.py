"""Internal. What the keys do, one topic a file. Each file ends with its table of actions."""

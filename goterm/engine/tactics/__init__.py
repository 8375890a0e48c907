"""Internal. Selective reading: ladders, captures and connections, and what all readers share."""

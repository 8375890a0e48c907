"""Internal. Who owns what: the live estimate, the status of stones at the end, and the count."""

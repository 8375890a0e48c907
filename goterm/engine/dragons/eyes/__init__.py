"""Internal. Eyes: where a colour has shelter, and what each such space is worth."""

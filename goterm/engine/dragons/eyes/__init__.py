"""Eyes: where a colour has `shelter`, the `game` that values it, and the `spaces` as reported."""

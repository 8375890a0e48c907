"""The network that orders and prices the moves of a fight, and estimates who wins it."""

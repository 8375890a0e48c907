"""Internal. The graph of positions, and the kernels that prove and read claims on it."""

"""Internal. Typed kernels and records on top of numba, and the cache of compiled code."""

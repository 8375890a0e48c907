"""Internal. The proof search of docs/safety.md, its proofs, and their checker."""

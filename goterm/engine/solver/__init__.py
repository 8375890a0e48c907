"""Internal. Life and death: the proof search, its zones and proofs, and their checker."""

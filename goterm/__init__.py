"""Go in the terminal: play, inspect dragons, and step through proofs of safety."""

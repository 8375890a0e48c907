"""Internal. The registry, and one module of commands for each topic."""

"""Internal. Textual, fitted to slow and remote terminals."""

"""Internal. The line console: every command, as plain text."""

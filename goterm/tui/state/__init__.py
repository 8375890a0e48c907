"""Internal. What the app knows and is working on. Controls change it, and panes draw it."""

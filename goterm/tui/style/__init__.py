"""Internal. How the app looks: themes, glyphs and text."""

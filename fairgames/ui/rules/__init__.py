"""The Rules pages: one frame, and a form for each game."""

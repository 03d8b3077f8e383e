"""Rules files, score files and the saved state."""

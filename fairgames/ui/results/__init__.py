"""The Test results tab."""

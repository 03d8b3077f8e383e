"""The shared model layer: state, signals, table models and background jobs."""

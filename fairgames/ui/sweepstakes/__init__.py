"""The Sweepstakes tab."""

"""The Odds and Simulate pages that the three games share."""

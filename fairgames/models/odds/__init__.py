"""What the Odds and Simulate pages say, and their models."""

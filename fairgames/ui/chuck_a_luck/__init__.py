"""The Chuck-a-luck tab."""

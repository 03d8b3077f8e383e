"""The TwoUP tab."""

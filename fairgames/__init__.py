"""Fair Games: county-fair games with their exact odds."""

__version__ = "1.0.0"

"""Rules as frozen data, and playing them."""

"""Exact odds, simulation and stall planning."""

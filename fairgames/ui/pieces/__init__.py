"""Coins, dice, wheels, cards and bags, drawn and animated."""

"""The solver of games with counters, players or choices, which works on whole arrays of positions."""

"""The limits on a custom game. They may be loosened but never tightened, or saved rules would stop opening."""

LONGEST_LABEL = 40
"""The name of a piece, a face, a step, a result or an item."""
LONGEST_VALUES = 15_000
LONGEST_FORMULA = 200
MOST_DIVISORS = 10_000
"""The different values that a formula may divide by."""

MOST_PIECES = 100
MOST_FACES = 5_000
MOST_FACES_IN_ALL = 10_000
MOST_WEIGHT = 1_000_000_000
LARGEST_FACE = 1_000_000_000

MOST_STEPS = 100
MOST_THROWN = 100
MOST_RULES = 1_000
"""In all the steps together."""
MOST_CONDITIONS = 100
MOST_RESULTS = 1_000
MOST_MONEY = 1_000_000_000_00
MOST_OF_A_PRIZE = 1_000

MOST_COUNTERS = 30
LONGEST_TRACK = 1_000
MOST_JUMPS = 200
MOST_PLAYERS = 6
MOST_OPTIONS = 100
MOST_RETHROWN = 30
MOST_SIFTED = 50_000
"""The outcomes of a throw that has an `only`."""
MOST_STRATEGIES = 20
MOST_STRATEGY_LINES = 100
LONGEST_RACE = 100

MOST_EVENTS = 20
MOST_QUESTIONS = 100
MOST_MEANS = 10
"""Different readings whose mean is asked for."""
MOST_NAMES_ASKED = 40
DEEPEST_EXPRESSION = 20
LONGEST_EXPRESSION = 10_000

MOST_THROWS = 10_000
"""A go that has had this many throws is stopped."""
MOST_VISITS = 50_000
"""So is one that has taken this many steps of any kind,"""
MOST_IDLE = 1_000
"""or this many since its last throw,"""
LARGEST_SCORE = 10**15
"""or whose score or a counter passes this. It also bounds what is added to a score or splits a result."""

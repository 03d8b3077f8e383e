class Rigged:
    """A stream that gives the draws it is told to."""

    def __init__(self, *draws):
        self.draws = list(draws)

    def below(self, limit):
        assert self.draws[0] < limit
        return self.draws.pop(0)

"""The soak tests run in a quick form, and at full length with FAIRGAMES_SOAK=1."""

import os


def times(*, quick, long):
    return long if os.environ.get("FAIRGAMES_SOAK") else quick

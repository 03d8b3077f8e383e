"""The fractions in a line of text, which paper sets with one number above the other."""

import re
from typing import NamedTuple

# Not a date, a decimal or part of a word.
_FRACTION = re.compile(r"(?<![A-Za-z0-9/])(?<![0-9][.,])([0-9]{1,12})/([0-9]{1,12})(?![A-Za-z0-9/]|[.,][0-9])")


class Stacked(NamedTuple):
    """A fraction, as it was written."""

    top: str
    bottom: str


def with_stacks(text: str) -> list[str | Stacked]:
    """`P = 7/15.` is `P = `, 7 over 15, and a full stop."""
    parts = _FRACTION.split(text)
    runs: list[str | Stacked] = [parts[0]]
    for place in range(1, len(parts), 3):
        runs += Stacked(parts[place], parts[place + 1]), parts[place + 2]
    return [run for run in runs if run]

"""Long work is a generator that pauses every few milliseconds, so that whoever runs it can drop it."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")
Step = TypeVar("Step")
Report = TypeVar("Report")

Work = Generator[None, None, T]


def finish(steps: Generator[object, None, T]) -> T:
    """Run the work to its end, and give its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def reporting(steps: Generator[Step, None, T], report: Callable[[Step], Report]) -> Generator[Report, None, T]:
    """The same work, which at each pause yields what `report` makes of it."""
    with closing(steps):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            yield report(step)

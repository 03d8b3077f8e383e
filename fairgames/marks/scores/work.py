"""Long work that yields how much of it is done, from 0 to 1, and can be dropped at any yield."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeAlias, TypeVar

from fairgames.common.errors import InputError
from fairgames.common.work import reporting

T = TypeVar("T")
Progress: TypeAlias = Generator[float, None, T]


@contextmanager
def needing_libraries() -> Iterator[None]:
    """Around an import on first use, whose failure is no fault of the user's file."""
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"The file may be sound, but a library that it needs failed to load ({error}). Install Fair Games again."
        ) from error


def stretch(work: Progress[T], start: int = 0, end: int = 0) -> Generator[int | None, None, T]:
    """`work` as the stretch of a progress bar from `start` to `end`. It yields None where the bar would not move."""
    shown = start

    def report(done: float) -> int | None:
        nonlocal shown
        before, shown = shown, start + int(done * (end - start))
        return shown if shown != before else None

    return reporting(work, report)


def job(work: Progress[T], start: int = 0, end: int = 0) -> Iterator[object]:
    """That stretch of a progress bar, and then the result of `work`."""
    yield (yield from stretch(work, start, end))


def share(work: Progress[T], start: float, end: float) -> Progress[T]:
    """`work` as the part of longer work that runs from `start` to `end`."""
    return reporting(work, lambda done: start + done * (end - start))

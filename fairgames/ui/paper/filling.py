"""Fills a paper's pages: evens them out, and gives their spare room to what is written on."""

from collections.abc import Sequence

from msgspec.structs import replace

from fairgames.ui.paper.blocks import Strip, stacked


def evenest(ways: Sequence[list[list[Strip]]], height: float) -> list[list[Strip]]:
    """Of ways to break a paper into pages, one with the fewest, and of those the one that fills best."""

    def unfilled(pages: list[list[Strip]]) -> tuple[int, float, float]:
        left = max(height - stacked(filled(page, height)) for page in pages)
        return len(pages), round(max(0, left) / 30), -min(map(stacked, pages))

    return min(ways, key=unfilled)


def filled(page: Sequence[Strip], height: float) -> list[Strip]:
    """Strips that grow by the same step grow together, so that a table's rows stay alike. The largest go first."""
    spare, grown = height - stacked(page), [0] * len(page)
    sizes = sorted({strip.grow for strip in page if strip.grow}, reverse=True)
    for turn in range(max((strip.growths for strip in page), default=0)):
        for size in sizes:
            group = [at for at, strip in enumerate(page) if strip.grow == size and grown[at] == turn < strip.growths]
            if size * len(group) <= spare:
                spare -= size * len(group)
                for at in group:
                    grown[at] += 1
    return [replace(strip, height=strip.height + times * strip.grow) for strip, times in zip(page, grown, strict=True)]

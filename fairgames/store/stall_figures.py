"""The figures of the sweepstakes' Stall page in the saved state."""

import msgspec

from fairgames.common.errors import InputError
from fairgames.common.numbers import check_count
from fairgames.fair.files.stall_figures import StallFigures
from fairgames.fair.settings import MOST_PRICE
from fairgames.games.items import MOST_COSTS
from fairgames.store.records import Records


def _check(figures: StallFigures) -> None:
    if isinstance(figures.price, int):
        check_count(figures.price, 0, MOST_PRICE)
    check_count(figures.settings.fixed_costs, 0, MOST_COSTS)


FIGURES: Records[StallFigures] = Records("stall", StallFigures, "stall's figures", _check)


def figures_from(saved: str) -> StallFigures | None:
    """Those that a version kept. None if they are damaged."""
    try:
        _check(figures := msgspec.json.decode(saved, type=StallFigures))
    except (msgspec.DecodeError, InputError):
        return None
    return figures

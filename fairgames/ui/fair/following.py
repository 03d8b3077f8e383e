"""The tick that says whether a stall's goes or sales follow the fair's visitors."""

from PySide6.QtWidgets import QCheckBox

from fairgames.common.numbers import write_number
from fairgames.fair.stall import Stall
from fairgames.fair.visitors import follows, with_following
from fairgames.ui.fair.fields import StallFields


def following_tick(form: StallFields) -> QCheckBox:
    """It is in sight only once Visitors has been given."""
    tick = form.tick("Follow Visitors", follows, lambda it, on: with_following(it, form.model.fair.crowd, on=on))

    def show(stall: Stall) -> None:
        visitors, counted = form.model.fair.visitors, stall.settings.count.takings is not None
        tick.setVisible(bool(visitors) and not stall.settings.seconds)
        tick.setEnabled(not counted)
        if counted:
            tick.setChecked(False)
            tick.setToolTip("A stall that has its takings on Count-up no longer changes with Visitors")
        elif visitors:
            count = sum(sale.sold for sale in stall.sells) if stall.sells else stall.settings.expected
            tick.setToolTip(f"When Visitors changes, keep to {write_number(count / visitors, at_most=2)} for each one")

    form.watch(show)
    return tick

"""What the window and its menus may ask of any page."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from fairgames.ui.paper.paper import PaperOffer as PaperOffer


class SaveOffer(NamedTuple):
    """What File ▸ Save says, such as "Save rules…", and what it does."""

    text: str
    save: Callable[[], object]


class Page(QWidget):
    """One page of a tab."""

    undo_changed = Signal()
    """`own_undo_stack` or `has_refused_edit` would now give another answer."""

    def get_ready(self) -> Iterator[None]:
        """Do ahead of time, in short steps, what the next `showEvent` would otherwise do."""
        return iter(())

    def finish_editing(self) -> None:
        """Keep what is half typed. The window calls this before it closes, and before any command of its menus."""

    def main_control(self) -> QWidget | None:
        """What takes the keyboard when the page is shown, if not the control that last had it here."""
        return None

    def own_undo_stack(self) -> QUndoStack | None:
        """What Edit ▸ Undo acts on here, if not the tab's."""
        return None

    def has_refused_edit(self) -> bool:
        """Whether the page shows a change that is not in force. Undo takes that back first."""
        return False

    def drop_refused_edit(self) -> None:
        """Show what is in force again."""

    def own_save(self) -> SaveOffer | None:
        """What File ▸ Save does here, if not the tab's."""
        return None

    def own_papers(self) -> Sequence[PaperOffer]:
        """These go before the tab's papers in the File menu, and the first is what Ctrl+P prints."""
        return ()

    def open_file(self, path: Path) -> None:
        """Open a file that the window has found to belong here."""

    def copy(self) -> None:
        """Edit ▸ Copy, when the focused widget has nothing of its own to copy."""

    def paste(self) -> None:
        """Edit ▸ Paste, when the focused widget takes none."""


def paint_unseen(widget: QWidget) -> Iterator[None]:
    """In steps, so that little is left to do when it is shown."""
    # This lays it all out, which takes as long as painting it.
    widget.grab(QRect(0, 0, 1, 1))
    yield
    widget.grab()
    yield

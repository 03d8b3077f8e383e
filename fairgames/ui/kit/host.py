"""What any widget may ask of the main window, without knowing what else is in it."""

from PySide6.QtWidgets import QMainWindow, QWidget

from fairgames.ui.kit.layout import scroll_to


class Host(QMainWindow):
    """The base class of the main window, as far as a widget may know it."""

    def mention(self, text: str) -> None:
        raise NotImplementedError

    def tell(self, text: str) -> None:
        raise NotImplementedError

    def withdraw(self, text: str) -> None:
        """Take down what `tell` put up, unless a later notice has replaced it."""
        raise NotImplementedError

    def show_control(self, page: str, name: str) -> None:
        """Turn to a page of the tab that is showing, and give the keyboard to the control of this name."""
        raise NotImplementedError

    def choose_file(self) -> None:
        """As File ▸ Open does."""
        raise NotImplementedError

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Qt scrolls after the Tab key within a scrolling part, but not when it comes in from outside."""
        if (moved := super().focusNextPrevChild(onward)) and (focused := self.focusWidget()):
            scroll_to(focused)
        return moved


def host_of(widget: QWidget) -> Host | None:
    while parent := widget.parentWidget():
        widget = parent
    return widget if isinstance(widget, Host) else None

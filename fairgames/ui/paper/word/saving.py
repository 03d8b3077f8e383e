"""Saves a paper for Word. The library is loaded by the job."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtWidgets import QWidget

from fairgames.ui.kit.dialogs import choose_to_save, mention, save_in_background
from fairgames.ui.kit.host import host_of
from fairgames.ui.paper.paper import Paper


def save_for_word(parent: QWidget, paper: Paper, begun: Callable[[], None]) -> None:
    """Ask where, and save. `begun` is called unless the user cancels."""

    def chosen(path: Path) -> None:
        mention(parent, f"Saving {path.name}…")
        # The job outlasts a preview that began it.
        save_in_background(host_of(parent) or parent, path, written(paper, path))
        begun()

    choose_to_save(parent, paper.title, {"docx": "Word document"}, chosen)


def written(paper: Paper, path: Path) -> Iterator[None]:
    from fairgames.ui.paper.word.writer import write_docx

    assert paper.handout
    yield from write_docx((yield from paper.handout()), paper.title, path)

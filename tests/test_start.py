"""What the app loads before its first page is ready."""

import subprocess
import sys

from tests.long_history import save_plays

START = """
import os, sys
from fairgames import app
fill = app._open_fairground
app._open_fairground = lambda *given: (fill(*given), print(*sys.modules, flush=True), os._exit(0))
app.run(None, None)
"""
LATER = (
    "numpy",
    "json",
    *(f"fairgames.{name}" for name in ("analysis", "fair", "lesson", "marks", "games.kinds", "games.custom.go")),
    *(f"fairgames.ui.{name}" for name in ("custom", "diagrams", "fair", "odds", "rules", "window.ahead")),
)


def test_what_the_first_page_does_not_need_is_left_for_later(data_folder):
    save_plays(data_folder, entries=200, rolls=200)
    loaded = subprocess.check_output([sys.executable, "-c", START], text=True, timeout=120).split()
    assert "fairgames.ui.sweepstakes.play" in loaded
    assert not set(LATER).intersection(loaded)

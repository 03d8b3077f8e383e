import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fairgames.models.window import handover as handing
from fairgames.models.window.handover import Handover
from fairgames.store import lease


def test_a_second_start_hands_over_its_arguments_and_ends(gui, qtbot, data_folder, tmp_path):
    first = Handover(data_folder)
    assert not first.hand_over(None, None)
    first.listen()
    command = [sys.executable, "-m", "fairgames", "--seed", str(2**64 - 1), "my pond é.toml"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ) as second:
        with qtbot.waitSignal(first.asked, timeout=60_000) as asked:
            pass
        # On Windows the answer is only sent while the event loop turns.
        qtbot.waitUntil(lambda: second.poll() is not None, timeout=60_000)
        assert second.returncode == 0
    first.close()
    assert asked.args == [2**64 - 1, tmp_path / "my pond é.toml"]


def test_a_folder_that_cannot_be_locked_is_not_saved_in(gui, tmp_path):
    (tmp_path / "file").touch()
    handover = Handover(tmp_path / "file" / "data")
    assert not handover.hand_over(None, None)
    assert "cannot be written" in handover.barred


ELSEWHERE = "4321\nfairgames\nSTAFFROOM-PC\n0123456789abcdef\nanother boot\n"


@pytest.mark.parametrize("left", ["", "nonsense"], ids=["empty", "spoilt"])
def test_a_lock_file_that_nothing_holds_does_not_bar_saving(gui, data_folder, left):
    data_folder.mkdir()
    (data_folder / "fairgames.lock").write_text(left)
    handover = Handover(data_folder)
    assert (handover.hand_over(None, None), handover.barred) == (False, "")
    assert (data_folder / "fairgames.lock").read_text().startswith(f"{os.getpid()}\n")
    handover.close()


def test_a_lock_that_is_held_is_never_taken(gui, data_folder, monkeypatch):
    monkeypatch.setattr(handing, "PATIENCE_SECONDS", 0.3)
    first, second = Handover(data_folder), Handover(data_folder)
    first.hand_over(None, None)
    assert not second.hand_over(None, None)
    assert "does not answer" in second.barred
    first.close()


def left_by_another_computer(folder, minutes_ago, *, leased):
    """As a drive that passes no locks on shows it: nothing here holds the files."""
    folder.mkdir()
    for name, text in [("fairgames.lock", ELSEWHERE), ("fairgames.lease", "STAFFROOM-PC\nrun\n")][: 1 + leased]:
        (folder / name).write_text(text)
        os.utime(folder / name, (time.time() - 60 * minutes_ago,) * 2)


@pytest.mark.parametrize(
    ("minutes_ago", "leased", "barred"),
    [(1, True, True), (-60, True, True), (6, True, False), (600, False, True), (1500, False, False)],
)
def test_another_computer_s_lock_is_taken_only_once_it_has_lapsed(gui, data_folder, minutes_ago, leased, barred):
    left_by_another_computer(data_folder, minutes_ago, leased=leased)
    handover = Handover(data_folder)
    assert not handover.hand_over(None, None)
    assert ("the computer STAFFROOM-PC" in handover.barred) == barred
    assert ((data_folder / "fairgames.lock").read_text() == ELSEWHERE) == barred
    handover.close()
    assert len(list(data_folder.iterdir())) == (1 + leased if barred else 0)


def test_a_lock_that_cannot_be_read_is_another_computer_s(gui, data_folder, monkeypatch):
    left_by_another_computer(data_folder, 1, leased=False)

    def refuse(path, **_):
        raise PermissionError if path.exists() else FileNotFoundError

    monkeypatch.setattr(Path, "read_text", refuse)
    handover = Handover(data_folder)
    handover.hand_over(None, None)
    assert "on another computer" in handover.barred


def test_a_lease_is_renewed_until_another_computer_takes_it(gui, qtbot, data_folder, monkeypatch):
    monkeypatch.setattr(lease, "RENEW_SECONDS", 0.01)
    handover, file = Handover(data_folder), data_folder / "fairgames.lease"
    handover.hand_over(None, None)
    os.utime(file, (0, 0))
    handover.listen()
    qtbot.waitUntil(lambda: file.stat().st_mtime > 0)
    assert not handover.taken_over()
    file.write_text("STAFFROOM-PC\nrun\n")
    assert "STAFFROOM-PC" in handover.taken_over()
    handover.close()
    assert file.exists()

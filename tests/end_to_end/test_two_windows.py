import os
import subprocess
import sys

from fairgames.models.handover import Handover


def test_a_second_start_hands_over_its_arguments_and_ends(gui, qtbot, data_folder, tmp_path):
    first = Handover(data_folder)
    assert not first.hand_over(None, None)
    first.listen()
    command = [sys.executable, "-m", "fairgames", "--seed", str(2**64 - 1), "my pond é.toml"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ) as second:
        with qtbot.waitSignal(first.asked, timeout=60_000) as asked:
            pass
        assert second.wait(60) == 0
    first.close()
    assert asked.args == [2**64 - 1, tmp_path / "my pond é.toml"]


def test_a_folder_that_cannot_be_locked_is_not_saved_in(gui, tmp_path):
    (tmp_path / "file").touch()
    handover = Handover(tmp_path / "file" / "data")
    assert not handover.hand_over(None, None)
    assert "cannot be written" in handover.barred

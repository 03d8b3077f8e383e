"""The ready-made games, for tests that solve every one. Two-player Pig is solved in full by `test_ready_made.py`."""

from fairgames.files.bundled import RESOURCES
from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules


def quick_preset(name):
    if name != "two-player-pig":
        return preset(name)
    return read_rules((RESOURCES / f"rules/ready-made/{name}.toml").read_text(encoding="utf-8").replace("100", "15"))

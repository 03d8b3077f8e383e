"""The rules that come with the app."""

from functools import cache

from fairgames.files.bundled import RESOURCES
from fairgames.files.rules_file import load_rules
from fairgames.games.rules import Rules

FOLDER = RESOURCES / "rules"


@cache
def preset(name: str) -> Rules:
    """A game's default rules are the preset named after it."""
    return load_rules(FOLDER / f"{name}.toml")


def preset_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def presets() -> dict[str, Rules]:
    return {name: preset(name) for name in preset_names()}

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


def presets() -> dict[str, Rules]:
    return {path.stem: preset(path.stem) for path in sorted(FOLDER.glob("*.toml"))}

"""Where the files that come with the app are."""

from importlib import import_module
from pathlib import Path

RESOURCES = Path(import_module("fairgames.resources").__path__[0])

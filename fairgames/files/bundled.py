"""Where the files that come with the app are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# Inside the package once installed, and beside it in a clone, whose code Python prefers when started there.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"

"""Fair Games: county-fair games with their exact odds. The Python API is `__all__`; the rest is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.3.0"
__all__ = ["Test", "TestController", "load_rules", "odds", "play", "simulate"]

if TYPE_CHECKING:
    from fairgames.api import Test, TestController, load_rules, odds, play, simulate
else:

    def __getattr__(name: str) -> object:
        # On first use, since the API needs NumPy and the app must start without it.
        if name in __all__:
            return getattr(import_module("fairgames.api"), name)
        raise AttributeError(f"module 'fairgames' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

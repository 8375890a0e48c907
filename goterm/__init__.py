"""Go in the terminal: play, inspect dragons, and step through proofs of safety.

The names in `__all__` are the public API, which docs/api.md describes. Every submodule is internal.
"""

from typing import TYPE_CHECKING

from goterm.basics.errors import GotermError, IllegalMoveError
from goterm.basics.version import VERSION

if TYPE_CHECKING:
    from goterm.api import Dragon, Engine, Game, Ko, LifeAndDeath, Safety

__version__ = VERSION
__all__ = [
    "Dragon",
    "Engine",
    "Game",
    "GotermError",
    "IllegalMoveError",
    "Ko",
    "LifeAndDeath",
    "Safety",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        """Import the API on first use, since every part of goterm imports this file."""
        if name not in __all__:
            raise AttributeError(f"module 'goterm' has no attribute {name!r}")
        from goterm import api

        return getattr(api, name)

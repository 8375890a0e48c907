"""The two players."""

from enum import IntEnum

from goterm.basics.errors import GotermError


class Colour(IntEnum):
    """A player. The values are those on the compiled board, where 0 is an empty point."""

    BLACK = 1
    WHITE = 2

    @classmethod
    def parse(cls, text: str) -> "Colour":
        """Read `b`, `black`, `w` or `white` in any case. Raises GotermError."""
        for colour in cls:
            if text.upper() in (colour.name, colour.letter):
                return colour
        raise GotermError(f"invalid color: {text!r} is neither black nor white")

    @property
    def opponent(self) -> "Colour":
        return _OPPONENTS[self]

    @property
    def sign(self) -> int:
        """1 for Black and -1 for White, as leads and maps of ownership count them."""
        return 1 if self is Colour.BLACK else -1

    @property
    def letter(self) -> str:
        return self.name[0]

    def __str__(self) -> str:
        return self.name.capitalize()


_OPPONENTS = {Colour.BLACK: Colour.WHITE, Colour.WHITE: Colour.BLACK}

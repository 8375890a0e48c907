"""How the app looks on this terminal: theme, glyphs, colour depth and cell size."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rich.style import Style
from rich.text import Text

from goterm.basics.colour import Colour
from goterm.basics.text import printable
from goterm.session.config import Display
from goterm.tui.style.themes import colours_of

Span = str | tuple[str, str]
"""Plain text, or text with a role from `themes.ROLES` and any effects, such as "good bold"."""


@dataclass(frozen=True)
class Look:
    light: bool = False
    ascii: bool = False
    colours: str = "full"  # or "16", or "none"
    cells: str = "large"  # the largest to use

    @classmethod
    def choose(cls, display: Display, environment: Mapping[str, str], depth: str | None) -> "Look":
        """Settle each "auto" from the terminal. `depth` is Rich's name for its colour system."""
        names = ("LC_ALL", "LC_CTYPE", "LANG")
        locale = next(filter(None, map(environment.get, names)), "C.UTF-8").lower()
        # East Asian terminals draw discs and box lines two cells wide.
        narrow = "utf" in locale and not locale.startswith(("ja", "ko_", "zh"))
        unicode = narrow and not environment.get("TERM", "").startswith(("vt", "dumb"))
        on_white = environment.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        colours = "full" if depth in ("256", "truecolor") else "16"
        if environment.get("NO_COLOR") or not depth:
            colours = "none"
        return cls(
            light=on_white if display.theme == "auto" else display.theme == "light",
            ascii=not unicode if display.glyphs == "auto" else display.glyphs == "ascii",
            colours=colours if display.colours == "auto" else display.colours,
            cells="small" if display.large_cells == "off" else "large",
        )

    @property
    def colourless(self) -> bool:
        return self.colours == "none"

    @property
    def sixteen(self) -> bool:
        return self.colours != "full"

    @property
    def lettered(self) -> bool:
        """Whether stones are X and O. Without colour, discs swap meaning on a dark terminal."""
        return self.ascii or self.colourless

    def style(self, ink: str = "", paper: str = "", effect: str = "") -> Style:
        return _style(self, ink, paper, effect)

    def selection(self, focused: bool) -> Style:
        """The style of the chosen row of a list."""
        if self.sixteen:
            return self.style(effect="reverse" if focused else "bold")
        return self.style(paper="chosen" if focused else "bar")

    def text(self, *spans: Span) -> Text:
        """Styled text. It is never read as markup, and holds no control characters."""
        text = Text(end="")
        for span in spans:
            words, role = (span, "") if isinstance(span, str) else span
            ink, _, effect = role.partition(" ")
            paper = "wood" if ink.endswith("stone") else ""
            text.append(printable(words), self.style(ink, paper, effect))
        return text

    def stone(self, colour: Colour) -> tuple[str, str]:
        """A stone in running text, three cells wide, on wood so that its colour is true."""
        glyph = "XO"[colour is Colour.WHITE] if self.lettered else "●"
        return f" {glyph} ", f"{colour.name.lower()}-stone"


@lru_cache(maxsize=1024)
def _style(look: Look, ink: str, paper: str, effect: str) -> Style:
    style = Style.parse(effect.strip() or "none")
    if look.colourless:
        return style
    colours = colours_of(look.light, look.sixteen)
    return style + Style(color=colours.get(ink), bgcolor=colours.get(paper))

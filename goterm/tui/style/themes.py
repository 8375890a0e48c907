"""The colours. Panes name them by role, and `goterm.tcss` by variable."""

from textual.theme import Theme

# Each role's colour in the dark theme, in the light theme, and among the terminal's own 16. Most
# are among xterm's 256, which is what SSH usually leaves us, and which are briefer to send.
ROLES = {
    "page": ("#1c1c1c", "#eeeeee", "default"),
    "bar": ("#303030", "#dadada", "default"),
    "ink": ("#e4e4e4", "#262626", "default"),
    "faint": ("#949494", "#626262", "default"),
    "rule": ("#4e4e4e", "#b2b2b2", "bright_black"),
    "highlight": ("#d7af5f", "#875f00", "yellow"),
    "chosen": ("#444444", "#ffd7af", "default"),
    "good": ("#87d787", "#005f00", "green"),
    "bad": ("#ff8787", "#af0000", "red"),
    "doubt": ("#ffd75f", "#af5f00", "yellow"),
    "note": ("#87afd7", "#005f87", "cyan"),
    "wood": ("#d7af5f", "#d7af5f", "yellow"),
    "grid": ("#875f00", "#875f00", "black"),
    "coordinate": ("#3a3a3a", "#3a3a3a", "black"),
    "black-stone": ("#121212", "#121212", "black"),
    "white-stone": ("#ffffff", "#ffffff", "bright_white"),
    "black-land": ("#a8844c", "#a8844c", "yellow"),
    "black-sway": ("#be9656", "#be9656", "yellow"),
    "white-sway": ("#dbba7a", "#dbba7a", "yellow"),
    "white-land": ("#dfc298", "#dfc298", "yellow"),
    "lit": ("#87af5f", "#87af5f", "green"),
    "zone": ("#87afaf", "#87afaf", "cyan"),
    "mark": ("#0f3a8c", "#0f3a8c", "blue"),
    "cursor": ("#af0000", "#af0000", "red"),
}


def colours_of(light: bool, sixteen: bool) -> dict[str, str]:
    return {role: choices[2 if sixteen else light] for role, choices in ROLES.items()}


def theme_of(light: bool, sixteen: bool) -> Theme:
    prefix = "ansi_" if sixteen else ""
    colours = {role: prefix + colour for role, colour in colours_of(light, sixteen).items()}
    return Theme(
        name=f"goterm-{'light' if light else 'dark'}{'-16' if sixteen else ''}",
        primary=colours["highlight"],
        secondary=colours["note"],
        warning=colours["doubt"],
        error=colours["bad"],
        success=colours["good"],
        foreground=colours["ink"],
        background=colours["page"],
        surface=colours["bar"],
        panel=colours["bar"],
        dark=not light,
        ansi=sixteen,
        variables={
            **colours,
            "ansi-background": "ansi_default",
            "ansi-foreground": "ansi_default",
        },
    )

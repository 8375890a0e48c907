"""The colours. Panes name them by role, and `goterm.tcss` by variable."""

from textual.theme import Theme

# Each role's colour in the dark theme, in the light theme, and among the terminal's own 16.
ROLES = {
    "page": ("#1b1a18", "#f6f1e7", "default"),
    "bar": ("#2a2825", "#e7dfcf", "default"),
    "ink": ("#e6e0d4", "#2b2620", "default"),
    "faint": ("#968f82", "#756c5d", "default"),
    "rule": ("#4a463f", "#c4b9a3", "bright_black"),
    "highlight": ("#e3b261", "#94560a", "yellow"),
    "chosen": ("#453d2e", "#ecd9ae", "default"),
    "good": ("#8fc98a", "#2a7031", "green"),
    "bad": ("#ef8a7a", "#b3301d", "red"),
    "doubt": ("#e8c468", "#8a6400", "yellow"),
    "note": ("#86b8d9", "#1f6391", "cyan"),
    "wood": ("#c99c57", "#deb068", "yellow"),
    "grid": ("#70532a", "#85622e", "black"),
    "coordinate": ("#4a3415", "#5a3f17", "black"),
    "black-stone": ("#141414", "#141414", "black"),
    "white-stone": ("#fbfaf5", "#ffffff", "bright_white"),
    "black-land": ("#96743f", "#a8844c", "yellow"),
    "black-sway": ("#b0884b", "#c39a5a", "yellow"),
    "white-sway": ("#d2af77", "#e3c088", "yellow"),
    "white-land": ("#d9c097", "#e6cda4", "yellow"),
    "lit": ("#8fae72", "#a3c283", "green"),
    "zone": ("#8fa9b5", "#a0bfcd", "cyan"),
    "mark": ("#0f3a8c", "#0f3a8c", "blue"),
    "cursor": ("#b3120a", "#c2140b", "red"),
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

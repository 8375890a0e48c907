"""The facts about a game, in words."""

from goterm.game.game import Game

_OTHER_FACTS = {
    "GN": "Name",
    "EV": "Event",
    "RO": "Round",
    "PC": "Place",
    "TM": "Main time",
    "OT": "Overtime",
    "AN": "Annotator",
    "SO": "Source",
    "CP": "Copyright",
    "GC": "Notes",
}


def describe_game(game: Game) -> dict[str, str]:
    """Each fact on one line, by its title."""
    line, terms = game.line(), game.terms

    def fact(name: str) -> str:
        # Games that share an opening may be one tree, with each game's information at its fork.
        text = next((node.text(name) for node in line if name in node.properties), "")
        return " ".join(text.split())

    def player(letter: str) -> str:
        rank = fact(f"{letter}R")
        return (fact(f"P{letter}") or "unknown") + (f" ({rank})" if rank else "")

    return {
        "Black": player("B"),
        "White": player("W"),
        "Result": fact("RE") or "unknown",
        "Date": fact("DT") or "unknown",
        "Rules": terms.rules.name + ("" if terms.rules_stated else " (assumed)"),
        "Size": str(game.size),
        "Komi": f"{terms.komi:g}",
        "Handicap": str(terms.handicap),
        "Moves": str(line[-1].move_number),
    } | {title: text for name, title in _OTHER_FACTS.items() if (text := fact(name))}

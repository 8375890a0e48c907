"""The numbers that steer owl reading, and the rules that can be switched off to measure them."""

from goterm.dragons.owl_state import MAX_PLIES, Tuning
from goterm.tactics.outcome import ESCAPE, WIN

# The network's share in a value; playouts have the rest.
TRUST_IN_THE_OPEN = 0.5
TRUST_WHEN_ENCLOSED = 0.2

DEFAULTS = {
    "playouts_per_judgement": 48,
    "exploration": 1.5,
    "doubt": 0.1,  # taken from the value of a move that the network has not judged
    "rave_horizon": 30.0,  # visits at which a move's own playouts outweigh those that held it
    "sharpness": 0.8,  # 0 averages the moves by their visits, 1 by the squares of those
    "temperature": 1.2,  # of the network's policy
    "human_share": 0.3,  # of its head for people's moves, against that for its teacher's
    "even_share": 0.2,  # of the priors, spread over every point close to the dragon
    "fading": 0.5,  # taken from a move's logit for each further step away
    "move_limit": 20,
    "vital_bonus": 0.1,  # added to the prior of an eye space's vital point
    "escape_discount": 0.7,  # on the prior of an escaping move, to put it after the eye moves
    "always_try_escape": True,
    "cut_off": ESCAPE,  # the least result that makes other moves needless
    "eye_horizon": 2,  # eyes are not evaluated after more escaping moves than this
    "escape_limit": 3,  # and after more than this, the dragon has escaped
    "count_in_key": True,
    "reply_share": 1.0,  # how often a playout repeats a reply that won
    "solver_points": 17,  # the most empty points near the dragon that the solver takes on
    "solver_nodes": 100,  # that it gets for each visit to a move at the root
    "patience": 1,  # playouts from a node before it gets moves
    "scepticism": 1.5,  # the power of the network's chance of life, which is too hopeful
}

RULES: dict[str, dict[str, float]] = {
    "escape-wins": {"cut_off": WIN},
    "escape-last": {"escape_discount": 1.0},
    "escape-always": {"always_try_escape": False},
    "escape-skips-eyes": {"eye_horizon": MAX_PLIES},
    "escape-limit": {"escape_limit": MAX_PLIES},
    "escape-key": {"count_in_key": False},
    "owl-eyes": {"eye_horizon": -1},
    "owl-solver": {"solver_points": -1},
    "owl-replies": {"reply_share": 0.0},
    "owl-network-value": {"trust": 0.0},
    "owl-playout-value": {"trust": 1.0},
}
"""What changes when `settings.disabled` names a rule."""


def tune(tuning: Tuning, enclosed: bool, disabled: frozenset[str]) -> None:
    values = {**DEFAULTS, "trust": TRUST_WHEN_ENCLOSED if enclosed else TRUST_IN_THE_OPEN}
    for rule in sorted(disabled):
        values |= RULES.get(rule, {})
    for name, value in values.items():
        setattr(tuning, name, value)

"""The numbers that steer the search. No result rests on any of them.

`goterm train-solver --tune` fits them by SPSA (Spall, 1992) to the nodes needed on its own problems.
"""

from collections.abc import Mapping

from goterm.jit.records import Record

FITTED = {
    "temper": 0.7,
    "tried_temper": 0.5,
    "untried_own": 1.5,
    "untried_opposing": 1.5,
    "pass_weight": 5.0,
    "probe_weight": 2.0,
    "probe_above": 60.0,
    "effort": 0.5,
    "margin": 1.3,
    "replay_below": 12.0,
    "replay_next": 3.0,
    "same_reply": 1.2,
    "same_shape": 1.0,
    "learning_rate": 0.16,
    "sharpness": 1.0,
}


class Tuning(Record):
    temper: float  # an untried move's weight is exp(temper * its logit's gap to the best)
    tried_temper: float  # once the move is tried, its weight is raised to this power
    untried_own: float  # the number of an untried move, as a multiple of its node's first number
    untried_opposing: float  # and of a loser's move, as a multiple of the work that the pass took
    pass_weight: float  # until the pass is proved, it stands for all the moves to come
    probe_weight: float  # and so does the loser's likeliest move, which is tried beside it
    probe_above: float  # but only where the proof is expected to take more nodes than this
    effort: float  # the charge for each node spent below an unsolved one
    margin: float  # how much dearer than its rival a move may grow before it is left
    replay_below: float  # a sibling's proof smaller than this is replayed without the network
    replay_next: float  # the weight of the other moves then
    same_reply: float  # the history heuristic's two weights, in logits
    same_shape: float
    learning_rate: float
    sharpness: float  # the power to which the network's costs are raised


def set_tuning(tuning: Tuning, values: Mapping[str, float]) -> None:
    for name, value in values.items():
        setattr(tuning, name, value)

"""The numbers that steer the search. No result rests on any of them.

`goterm tune-solver` fits them to the work that its own problems take. Those for reading are
not taken from it, since reading matters most where no proof is finished.
"""

from collections.abc import Mapping

from goterm.jit.records import Record

FITTED = {
    "temper": 0.71,
    "tried_temper": 0.42,
    "untried_own": 0.63,
    "untried_opposing": 1.4,
    "pass_weight": 5.5,
    "probe_weight": 2.0,
    "probe_above": 62.0,
    "deep_above": 2500.0,
    "effort": 0.33,
    "margin": 0.36,
    "replay_below": 15.0,
    "replay_next": 1.8,
    "same_reply": 2.2,
    "same_shape": 0.22,
    "learning_rate": 0.34,
    "sharpness": 0.82,
    "exploration": 0.8,
    "wide_exploration": 0.05,
    "untried_chance": 0.5,
    "optimism": 1.0,
    "trusted_visits": 30.0,
    "trust_in_reading": 0.6,
    "fresh_proofs": 4.7,
    "steer_below": 300.0,
    "retake_urgency": 0.061,
}


class Tuning(Record):
    temper: float  # an untried move's weight is exp(temper * its logit's gap to the best)
    tried_temper: float  # once the move is tried, its weight is raised to this power
    untried_own: float  # the number of an untried move, as a multiple of its node's first number
    untried_opposing: float  # and of a loser's move, as a multiple of the work that the pass took
    pass_weight: float  # until the pass is proved, it stands for all the moves to come
    probe_weight: float  # and so does the loser's likeliest move, which is tried beside it
    probe_above: float  # but only where the proof is expected to take more nodes than this
    deep_above: float  # the whole network is used below a node whose proof is to take more
    effort: float  # the charge for each node spent below an unsolved one
    margin: float  # a move is left when its cost passes its rival's times this
    replay_below: float  # a sibling's proof smaller than this is replayed without the network
    replay_next: float  # the weight of the other moves then
    same_reply: float  # the history heuristic's two weights, in logits
    same_shape: float
    learning_rate: float
    sharpness: float  # the power to which the network's costs are raised
    exploration: float  # PUCT's constant
    wide_exploration: float  # and that of the bonus that grows as fast as the visits
    untried_chance: float  # of a move that is not read yet, as a share of its node's
    optimism: float  # a child counts in its parent's mean by exp(optimism * the mover's chance)
    trusted_visits: float  # the proof search heeds the reading of a node that has had so many
    trust_in_reading: float  # and a move's share of them, to the power of minus this, is its doubt
    fresh_proofs: float  # an open node is looked up again after so many new proofs
    steer_below: float  # a way into a known proof is sought at each visit, until so much work
    retake_urgency: float  # a ko is retaken late, so that the other moves' proofs can be reused


def set_tuning(tuning: Tuning, values: Mapping[str, float]) -> None:
    for name, value in values.items():
        setattr(tuning, name, value)

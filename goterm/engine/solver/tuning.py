"""The numbers that steer the search. No result rests on any of them.

`goterm tune-solver` fits them to the work that its own problems take.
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
    "deep_above": 3000.0,
    "effort": 0.5,
    "margin": 1.3,
    "replay_below": 12.0,
    "replay_next": 3.0,
    "same_reply": 1.2,
    "same_shape": 1.0,
    "learning_rate": 0.16,
    "sharpness": 1.0,
    "exploration": 0.8,
    "wide_exploration": 0.05,
    "untried_chance": 0.5,
    "optimism": 1.0,
    "trusted_visits": 30.0,
    "trust_in_reading": 0.6,
    "reading_share": 0.25,
    "safety_reading": 0.1,
    "fresh_proofs": 8.0,
    "steer_below": 1000.0,
    "retake_urgency": 0.2,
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
    margin: float  # how much dearer than its rival a move may grow before it is left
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
    reading_share: float  # of the nodes
    safety_reading: float  # and its share in a question of safety
    fresh_proofs: float  # an open node is looked up again after so many new proofs
    steer_below: float  # a way into a known proof is sought at each visit, until so much work
    retake_urgency: float  # a ko is retaken late, so that the other moves' proofs can be reused


def set_tuning(tuning: Tuning, values: Mapping[str, float]) -> None:
    for name, value in values.items():
        setattr(tuning, name, value)

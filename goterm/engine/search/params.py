"""The parameters of the tree search."""

from collections.abc import Set

from goterm.jit.records import Record


class SearchParams(Record):
    """A record, not constants, so that trying another value needs no compiler."""

    exploration: float
    first_play_reduction: float
    score_weight: float
    human_share: float
    prior_temperature: float


def set_params(params: SearchParams, disabled: Set[str]) -> None:
    params.exploration = 0.85  # the constant of PUCT, for values from 0 to 1
    params.first_play_reduction = 0.12  # how much worse than its parent an untried move is assumed
    params.score_weight = 0.0 if "score" in disabled else 0.12  # in wins, for a lead of one spread
    params.human_share = 0.3  # of the priors' logits; the rest is from the teacher's policy
    params.prior_temperature = 1.1

"""Learning the playout policy from games."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from goterm.engine.board.board import Board
from goterm.engine.board.convert import load
from goterm.engine.board.points import PASS, to_point
from goterm.engine.playout.diamond import (
    FAR_BITS,
    SPOTS,
    SYMMETRIES,
    canonical,
    diamond_classes,
    inner_patterns,
    turned,
)
from goterm.engine.playout.features import CLOSED, INNER_PATTERNS, NAKADE, SIZE_CLASSES, UNIT
from goterm.engine.playout.state import Playout
from goterm.engine.playout.weights import PatternWeights, Strengths, make_policy
from goterm.jit.dice import seed_dice
from goterm.jit.records import Int16s, as_array
from goterm.training.games import Recorded
from goterm.training.pattern_model import (
    CONTACT,
    DISTANCE,
    FIRST_CLASS,
    FOLLOW_UP,
    LOCAL_REPLY,
    SELF_ATARI,
    SPOTS_AT_ONE_DISTANCE,
    PatternModel,
    learn_game,
    replays,
)

LEAST_NAKADE = 3 * UNIT


class PatternLearner:
    """Learns as the games go by, so memory does not grow with their number."""

    def __init__(self, seed: int = 0) -> None:
        self._classes = diamond_classes()
        self._model = _numbered_model(self._classes)
        self._blank = make_policy(self.weights())
        self._board, self._state = Board.new(), Playout.new()
        seed_dice(self._state.dice, seed)

    @property
    def moves(self) -> int:
        """How many it has learned from."""
        return int(self._model.moves)

    @property
    def predicted(self) -> int:
        """How many of them it had guessed beforehand."""
        return int(self._model.predicted)

    def learn(self, game: Recorded) -> bool:
        """False, with nothing learned, for a game that has an illegal move."""
        load(self._board, game.start)
        moves = _alternating(game)
        if not replays(self._state, self._blank, self._board, moves):
            return False
        learn_game(self._model, self._state, self._blank, self._board, moves)
        return True

    def weights(self) -> PatternWeights:
        model, classes = self._model, self._classes
        strength = np.asarray(model.strength)
        inner_numbers = np.searchsorted(inner_patterns() >> FAR_BITS, classes >> FAR_BITS)
        inner = strength[model.inner_feature][inner_numbers]
        distances = np.arange(SPOTS) // SPOTS_AT_ONE_DISTANCE
        by_distance = np.tile(strength[DISTANCE + distances], INNER_PATTERNS)
        return PatternWeights(
            classes=classes,
            diamond=_rounded(strength[np.asarray(model.diamond_feature)[classes]] + inner),
            reply=_rounded(strength[model.reply_feature] + by_distance),
            follow_up=_rounded(strength[FOLLOW_UP + distances]),
            contact=_rounded(strength[CONTACT:LOCAL_REPLY]),
            local_reply=_knowing_nakade(_rounded(strength[LOCAL_REPLY:SELF_ATARI])),
            self_atari=_rounded(strength[SELF_ATARI:DISTANCE]),
        )


def _numbered_model(classes: NDArray[np.int32]) -> PatternModel:
    """Give every class of diamond, 3x3 pattern and reply a feature. The rest share FIRST_CLASS."""
    model, unused = PatternModel.new(), FIRST_CLASS + 1
    table = np.asarray(model.diamond_feature)
    table[:] = FIRST_CLASS
    for symmetry in SYMMETRIES:
        table[turned(classes, symmetry)] = unused + np.arange(len(classes))
    unused += len(classes)
    inner = inner_patterns()
    # The far bits are free to hold the spot of the last move.
    replies = np.minimum.reduce([np.add.outer(turned(inner, each), each) for each in SYMMETRIES])
    for features, keys in ((model.inner_feature, canonical(inner)), (model.reply_feature, replies)):
        distinct, numbers = np.unique(keys.ravel(), return_inverse=True)
        features[:] = unused + numbers
        unused += len(distinct)
    return model


def _alternating(game: Recorded) -> Int16s:
    """The moves as points, with a pass wherever one player moves twice."""
    points, previous = [], game.start.to_play.opponent
    for colour, vertex in game.moves:
        if colour is previous:
            points.append(PASS)
        points.append(to_point(vertex))
        previous = colour
    return as_array(np.array(points, np.int16))


def _knowing_nakade(replies: Strengths) -> Strengths:
    """Records cannot teach it: good players leave a dead group alone, and playouts may not."""
    sizes = slice(NAKADE * SIZE_CLASSES, (NAKADE + 1) * SIZE_CLASSES)
    replies[sizes] = replies[sizes].clip(LEAST_NAKADE)
    return replies


def _rounded(strengths: NDArray[Any]) -> Strengths:
    rounded: Strengths = np.rint(strengths * UNIT).clip(CLOSED + 1, -CLOSED - 1).astype(np.int8)
    return rounded

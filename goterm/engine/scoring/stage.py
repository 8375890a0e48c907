"""How the estimator spends its time, during a game and at its end."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Stage:
    playouts: int  # in each round on 19x19; smaller boards get more of these, and more lines
    lines: int  # how many lines the network plays out in each round
    moves: int  # in each line
    playout_share: float  # of the map; the rest is the network's


# Chosen on self-play positions that KataGo labelled.
DURING_PLAY = Stage(playouts=64, lines=4, moves=4, playout_share=0.15)
# The players are seldom as strong as the network expects, and playouts judge more as they do.
AT_THE_END = Stage(playouts=128, lines=2, moves=12, playout_share=0.5)

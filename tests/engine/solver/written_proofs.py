"""Version 2 proofs, written by hand. White defends, in the top left corner of a 7x7 board."""

import re

LETTERS = "abcdefg"


def game(drawing, tree):
    """`#` and `@` are Black's outside and White's. A zone is by default all that is in play."""
    rows = [line.split() for line in drawing.strip().splitlines()]

    def listed(name, marks):
        values = "".join(
            f"[{LETTERS[column]}{LETTERS[row]}]"
            for row, line in enumerate(rows)
            for column, mark in enumerate(line)
            if mark in marks
        )
        return values and name + values

    def with_zone(node):
        return node[0] if "SQ[" in node[0] or "XR[" in node[0] else node[0] + listed("SQ", ".XOT")

    setup = {"AB": "X#", "AW": "OT@", "TR": "T", "XP": ".XOT", "XA": "#", "XD": "@"}
    root = "".join(listed(name, marks) for name, marks in setup.items())
    return re.sub(r";[^;()]*", with_zone, f"(;SZ[7]XV[2]{root}{tree})")


THREE = """
    . . . O #
    T O O O #
    # # # # #
"""
DEATH = game(THREE, "XW[B]PL[B];B[ba]")

SHARED_LIBERTIES = """
    . X X X . O #
    T O O O O O #
    # # # # # # #
"""
NOT_CAPTURED = game(
    SHARED_LIBERTIES,
    """XW[W]PL[B]XT[any]XC[]
    (;B[aa];W[ea]XC[](;B[aa];W[ba])(;B[ba];W[ca])(;B[ca];W[ba])(;B[da];W[ca]))
    (;B[ea];W[aa]XC[](;B[ba];W[ca])(;B[ca];W[da])(;B[da];W[ca])(;B[ea];W[da]))""",
)
NOT_ALIVE = game(
    SHARED_LIBERTIES,
    "XW[B]PL[B]XT[life];B[]XT[life]XC[](;W[aa];B[ea]XS[]SQ[])(;W[ea];B[aa]XS[]SQ[])",
)
SEKI = NOT_CAPTURED + NOT_ALIVE

KO_TO_CONNECT = """
    @ X . #
    # T # -
    # . # -
    - # - -
"""
WHITE_WINS_KO = game(
    KO_TO_CONNECT, "XW[W]PL[W]XT[0];W[ca]XT[0]XK[ba](;B[];W[ba])(;B[bc]SQ[ba][bb];W[ba]SQ[ba][bb])"
)
BLACK_WINS_KO = game(
    KO_TO_CONNECT,
    """XW[B]PL[W]XT[1]
    (;W[];B[bc]XS[]SQ[])
    (;W[ca]XT[0];B[ba]XT[0]XK[ca];W[];B[bc]XS[]SQ[])""",
)
KO = WHITE_WINS_KO + BLACK_WINS_KO
FUTILE_KO = game(KO_TO_CONNECT, "XW[B]PL[W]XT[life]XC[]")

RETAKE = game(
    """
    @ . O #
    # T # -
    # . # -
    - @ - -
    """,
    "XW[W]PL[B]XB[ba]XK[ba]XT[-6](;B[];W[ba])(;B[bc];W[ba])(;B[ba]XT[-5];W[bc])",
)

CORNER = """
    X X . O #
    X T O O #
    . O # # -
    O O # - -
    # # - - -
"""
BENT_FOUR = game(
    CORNER,
    """XW[B]PL[W]XC[]
    (;W[ca];B[ac]XS[]SQ[])
    (;W[ac];B[ca]XS[]SQ[])
    (;W[]XT[0];B[ca]XT[0]
        (;W[];B[ac]XS[]SQ[])
        (;W[ac]XT[0];B[ba]XT[0]
            (;W[];B[aa]
                (;W[];B[ab]
                    (;W[];B[ca]XS[]SQ[])
                    (;W[ca];B[aa]N[vital]SQ[aa][ca:da][bb:db][ac:bc][ad:bd]))
                (;W[ab];B[ca]XS[]SQ[])
                (;W[ca];B[ab]XS[]SQ[]))
            (;W[ab])
            (;W[ca];B[aa]XR[vital])
            (;W[aa]XT[0];B[ab]XT[0]XK[aa];W[];B[ca]XS[]SQ[])))""",
)

TWO_STRINGS = """
    T . # T . #
    # # - # # -
"""
BOTH_CAPTURED = game(
    TWO_STRINGS,
    "XW[B]PL[B];B[ba]XS[da]SQ[da][ea];W[]XS[da]SQ[da][ea];B[ea]XS[]SQ[]",
)

from goterm.game.formats.sgf import parse_game
from goterm.tui.state.tree_layout import TreeLayout


def drawn(layout):
    glyphs = dict.fromkeys(layout.nodes, "o") | layout.joints
    lanes, columns = (max(axis) + 1 for axis in zip(*glyphs, strict=True))
    return ["".join(glyphs.get((y, x), " ") for x in range(columns)).rstrip() for y in range(lanes)]


def test_variations_hang_below_without_crossing():
    game = parse_game("(;SZ[5](;B[aa](;W[bb];B[cc])(;W[cc]))(;B[bb];W[aa])(;B[cc]))")
    assert drawn(TreeLayout.around(game.root, 10)) == ["oooo", "│╰o", "├oo", "╰o"]


def test_only_the_neighbourhood_of_a_huge_tree_is_laid_out():
    game = parse_game("(;SZ[5]" + ";C[]" * 500 + "(;C[];C[])" * 500 + ")")
    current = game.line()[500].children[300].children[0]
    layout = TreeLayout.around(current, 10)
    assert layout.nodes[layout.lane, 5] is current
    assert len(layout.nodes) < 50

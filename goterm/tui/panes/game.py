"""The record: its tree of variations, the current comment, and the game's information."""

from string import ascii_lowercase

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from goterm.basics.colour import Colour
from goterm.game.node import Node
from goterm.tui.controls import board
from goterm.tui.controls.editing import INFORMATION
from goterm.tui.panes.pane import Pane
from goterm.tui.state.app_state import AppState
from goterm.tui.state.tree_layout import TreeLayout
from goterm.tui.widgets.base import Lines
from goterm.tui.widgets.rows import Page

RULER_STEP = 5  # moves
LONGEST_COMMENT = 20_000  # characters; wrapping more would hold up the keys


class TreeGraph(Lines):
    """Drawn on wood, so that the stones have their true colours."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self._layout, self._top = state, TreeLayout(), 0

    def sync(self) -> None:
        (width, height), current = self.size, self.state.view.node
        columns = max(1, (width - 1) // 2)
        self._layout = TreeLayout.around(current, columns)
        self.set_class(any(lane for lane, _ in self._layout.nodes), "forked")
        self._top = max(0, self._layout.lane + min(3, height) - height)
        lanes = (self._lane(self._top + y, columns, current) for y in range(height - 1))
        self.show(self._ruler(), *lanes)

    def on_resize(self) -> None:
        self.state.host.redraw()

    def on_click(self, event: events.Click) -> None:
        if node := self._layout.nodes.get((self._top + event.y - 1, (event.x - 1) // 2)):
            board.go_to(self.state, node)

    def _ruler(self) -> Text:
        ruler = ""
        for (lane, column), node in self._layout.nodes.items():
            if not lane and node.move and node.move_number % RULER_STEP == 0:
                ruler = ruler.ljust(2 * column + 1) + str(node.move_number)
        width = self.size.width
        return Text.assemble((ruler.ljust(width)[:width], self.look.style("coordinate", "wood")))

    def _lane(self, lane: int, columns: int, current: Node) -> Text:
        cells = [(" ", "grid")] * max(self.size.width, 2 * columns + 1)
        for column in range(columns):
            x = 2 * column + 1
            if node := self._layout.nodes.get((lane, column)):
                cells[x] = self._glyph(node)
                cells[x + 1] = ("─" if node.children else " ", "grid")
                if node is current:
                    cells[x - 1], cells[x + 1] = ("[", "cursor"), ("]", "cursor")
            elif joint := self._layout.joints.get((lane, column)):
                cells[x], cells[x + 1] = (joint, "grid"), (" " if joint == "│" else "─", "grid")
        return Text.assemble(*((glyph, self.look.style(ink, "wood")) for glyph, ink in cells))

    def _glyph(self, node: Node) -> tuple[str, str]:
        if not node.move:
            return "◆", "mark"
        white, commented = node.move.colour is Colour.WHITE, "C" in node.properties
        glyph = ("xo" if commented else "XO")[white] if self.look.lettered else "●■"[commented]
        return glyph, "white-stone" if white else "black-stone"


class GamePane(Pane):
    NAME = "game"
    HINTS = (
        "tree.forward",
        "tree.next",
        "edit.comment",
        "edit.promote",
        "edit.delete",
        "edit.undo",
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.graph, self.words = TreeGraph(state), Page()
        self._drawn: object = None

    @property
    def keyed(self) -> Widget:
        return self.words

    def compose(self) -> ComposeResult:
        yield from (self.graph, self.words)

    def sync(self) -> None:
        view = self.state.view
        drawn = (view.node, view.revision, self.graph.size, self.look)
        if drawn != self._drawn:
            self._drawn = drawn
            self.graph.sync()
            self.words.show(*self._words(view.node))

    def _words(self, node: Node) -> list[Text]:
        text, game = self.look.text, self.state.view.game
        title = f"Move {node.move_number}, {node.move}" if node.move else "Set-up"
        words = [text((title if node.parent else "Start", " bold"), (f" {node.text('N')}", "note"))]
        if len(node.children) > 1:
            moves = (
                child.move.vertex or "pass" if child.move else "set-up" for child in node.children
            )
            listed = (f"{key}={move}" for key, move in zip(ascii_lowercase, moves, strict=False))
            words.append(text(("Next: " + "  ".join(listed), "faint")))
        if comment := node.comment:
            words.append(text(comment[:LONGEST_COMMENT] + "…" * (len(comment) > LONGEST_COMMENT)))
        if not node.parent or not node.children:
            facts = {label: game.root.text(name) for label, name in INFORMATION.items()}
            facts["rules"] = self.state.view.terms.rules.name
            for label, fact in facts.items():
                words += [text((f"{label.capitalize()}: ", "faint"), fact)] * bool(fact)
        return words

"""The debugger's pane: the search tree, and the latest step in words."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from goterm.basics.search import NodeView
from goterm.tui.controls import search
from goterm.tui.panes.advice import advice
from goterm.tui.panes.pane import Pane
from goterm.tui.state.app_state import AppState
from goterm.tui.state.search_tree import SearchTree
from goterm.tui.style.look import Span
from goterm.tui.style.text import counted, sentence, spread
from goterm.tui.widgets.base import Lines
from goterm.tui.widgets.rows import Prose, Rows

ROW_WITHOUT_INDENT = 28  # cells; deeper rows shift the whole tree left
INVITATION = (
    "Put the cursor on a stone. <search.safety> opens its safety search, and <search.reader> any "
    "other reading. Then <search.step> searches one node, and <search.run> runs to the end."
)


class SearchPane(Pane):
    NAME = "search"
    HINTS = (
        *("search.step", "search.back", "search.run", "search.solve", "search.proof"),
        *("search.break", "search.main", "search.largest", "search.twin", "search.kill"),
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.heading, self.rows, self.story = Lines(), Rows(), Prose()
        self._drawn: object = None

    @property
    def keyed(self) -> Widget:
        return self.rows

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.rows, self.story)

    def sync(self) -> None:
        challenge, tree, text = self.state.view.challenge, self.state.tree, self.look.text
        self.set_class(bool(challenge or not tree), "wordy")
        if challenge:
            self.heading.show(text((" Try to kill it", " bold")))
            self.story.show(text(challenge.story))
        elif not tree:
            self.heading.show(text((" No search is open", " bold")))
            self.story.show(advice(self.state, INVITATION))
        else:
            self._show(tree)
            return
        self.rows.show(0, lambda index: Text(), None)
        self._drawn = None

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if (tree := self.state.tree) and event.index < len(tree.rows):
            search.select(self.state, tree.rows[event.index].line)

    def on_rows_chosen(self) -> None:
        search.fold(None, self.state)

    def _show(self, tree: SearchTree) -> None:
        stale = tree.position.points != self.state.view.position.points
        drawn = (tree, stale, self.size.width, self.look)
        if drawn == self._drawn:
            return
        self._drawn, view, text = drawn, tree.view, self.look.text
        title = text((f" {view.title}", " bold"), (", elsewhere in the game" * stale, "faint"))
        count = "proof only, " * tree.proof_only + counted(view.nodes, "node")
        self.heading.show(spread(title, text((f" {count} ", "faint")), self.size.width))
        levels = max(2, (self.size.width - ROW_WITHOUT_INDENT) // (4 if self.wide else 1))
        shift = max(0, len(view.node.line) - levels)
        self.rows.show(len(tree.rows), lambda n: self._row(tree, n, shift), tree.selected)
        self.story.show(*(text(*spans) for spans in _story(tree)))

    def _row(self, tree: SearchTree, index: int, shift: int) -> Text:
        node = tree.rows[index]
        fold = "▾" if node.line in tree.unfolded else "▸"
        guides = ("│ " if self.wide else "│") * max(0, len(node.line) - shift)
        spans: list[Span] = [(guides, "rule"), (fold if node.has_children else " ", "faint")]
        if node.line:
            colour, vertex = node.line[-1]
            spans += [f" {colour.letter} ", (f"{vertex or 'pass'!s:<5}", " bold")]
        else:
            spans.append(" start  ")
        detail = node.reason if node.solved else node.numbers or node.reason
        twin = "= " * (node.twin is not None)
        row = self.look.text(
            *spans, (node.verdict.ljust(7 * self.wide), _role(node)), (f" {twin}{detail}", "faint")
        )
        size = self.look.text((f" {node.size:,}", "note"))
        return spread(row, size, self.size.width - 2)


def _role(node: NodeView) -> str:
    if not node.solved:
        return ""
    return {"safe": "good", "unsafe": "bad"}.get(node.verdict, "note") + " bold" * node.in_proof


def _story(tree: SearchTree) -> list[list[Span]]:
    view, node = tree.view, tree.view.node
    story: list[list[Span]] = []
    if view.paused_by:
        story.append([(f"{sentence(view.paused_by)}.", "doubt bold")])
    if view.finished:
        story.append(
            [(f"Finished: {view.root.verdict}. ", _role(view.root)), sentence(view.root.reason)]
        )
    else:
        story.append([view.story])
    if node.line or not view.finished:
        facts = filter(None, (f"depth {len(node.line)}", node.numbers, node.reason))
        story.append([(f"Selected: {', '.join(facts)}", "faint")])
    if tree.breakpoints:
        story.append([(f"Breaks on {', '.join(tree.breakpoints)}.", "faint")])
    return story

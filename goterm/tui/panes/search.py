"""The debugger's pane: the search tree, and the latest step in words."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from goterm.basics.search import NodeView
from goterm.tui.controls import search
from goterm.tui.desk import Desk
from goterm.tui.look import Span
from goterm.tui.panes.pane import Pane
from goterm.tui.search_tree import SearchTree
from goterm.tui.text import counted
from goterm.tui.widgets.base import Lines
from goterm.tui.widgets.rows import Prose, Rows

ROW_WITHOUT_INDENT = 28  # cells; deeper rows shift the whole tree left
INVITATION = (
    "Put the cursor on a stone. {0} opens its safety search, and {1} any other reading. "
    "Then {2} searches one node, and {3} runs to the end."
)


class SearchPane(Pane):
    NAME = "search"
    HINTS = (
        *("search.step", "search.back", "search.run", "search.solve", "search.proof"),
        *("search.break", "search.main", "search.largest", "search.twin", "search.kill"),
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.heading, self.rows, self.story = Lines(), Rows(), Prose()
        self._drawn: object = None

    @property
    def keyed(self) -> Widget:
        return self.rows

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.rows, self.story)

    def sync(self) -> None:
        challenge, tree, text = self.desk.shown.challenge, self.desk.tree, self.look.text
        self.set_class(bool(challenge or not tree), "wordy")
        if challenge:
            self.heading.show(text((" Try to kill it", " bold")))
            self.story.show(text(challenge.story))
        elif not tree:
            names = ("search.safety", "search.reader", "search.step", "search.run")
            self.heading.show(text((" No search is open", " bold")))
            self.story.show(text((INVITATION.format(*map(self.desk.host.key, names)), "faint")))
        else:
            self._show(tree)
            return
        self.rows.show(0, lambda index: Text(), None)
        self._drawn = None

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if (tree := self.desk.tree) and event.index < len(tree.rows):
            search.select(self.desk, tree.rows[event.index].line)

    def on_rows_chosen(self) -> None:
        search.fold(None, self.desk)

    def _show(self, tree: SearchTree) -> None:
        drawn = (tree, self.size.width, self.look)
        if drawn == self._drawn:
            return
        self._drawn, view, text = drawn, tree.view, self.look.text
        filtered = ", proof only" * tree.proof_only
        self.heading.show(
            text((f" {view.title}  ", " bold"), (counted(view.nodes, "node") + filtered, "faint"))
        )
        shift = max(0, len(view.node.line) - max(2, self.size.width - ROW_WITHOUT_INDENT))
        self.rows.show(len(tree.rows), lambda n: self._row(tree, n, shift), tree.selected)
        self.story.show(*(text(*spans) for spans in _story(tree)))

    def _row(self, tree: SearchTree, index: int, shift: int) -> Text:
        node = tree.rows[index]
        fold = "▾" if node.line in tree.unfolded else "▸"
        indent = " " * max(0, len(node.line) - shift) + (fold if node.has_children else " ")
        spans: list[Span] = [(indent, "faint"), " start  "]
        if node.line:
            colour, vertex = node.line[-1]
            spans[1:] = [f" {colour.letter} ", (f"{vertex or 'pass'!s:<5}", " bold")]
        detail = node.reason if node.solved else node.numbers or node.reason
        twin = "= " * (node.twin is not None)
        row = self.look.text(
            *spans, (f"{node.verdict:<7}", _role(node)), (f" {twin}{detail}", "faint")
        )
        size = self.look.text((f" {node.size:,}", "note"))
        row.truncate(max(1, self.size.width - 2 - size.cell_len), overflow="ellipsis", pad=True)
        return row + size


def _role(node: NodeView) -> str:
    if not node.solved:
        return ""
    return {"safe": "good", "unsafe": "bad"}.get(node.verdict, "note") + " bold" * node.in_proof


def _story(tree: SearchTree) -> list[list[Span]]:
    view, node = tree.view, tree.view.node
    story: list[list[Span]] = []
    if view.paused_by:
        story.append([(f"{view.paused_by[0].upper()}{view.paused_by[1:]}.", "doubt bold")])
    if view.finished:
        story.append([(f"Finished: {view.root.verdict}. ", _role(view.root)), view.root.reason])
    else:
        story.append([view.story])
    if node.line or not view.finished:
        facts = filter(None, (f"depth {len(node.line)}", node.numbers, node.reason))
        story.append([(f"Selected: {', '.join(facts)}", "faint")])
    if tree.breakpoints:
        story.append([(f"Breaks on {', '.join(tree.breakpoints)}.", "faint")])
    return story

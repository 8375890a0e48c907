"""Decides what the board shows: the game with its overlays, a search's node, or an attack."""

from contextlib import suppress
from itertools import islice
from string import ascii_lowercase, ascii_uppercase

from goterm.basics.colour import Colour
from goterm.basics.errors import IllegalMoveError
from goterm.basics.vertex import all_vertices
from goterm.engine.player.choice import Candidate
from goterm.engine.scoring.result import Count
from goterm.session.challenge import ChallengeView
from goterm.session.debugger import DebugView
from goterm.tui.goban.scene import Mark, Scene, Shade
from goterm.tui.state import dragon_details
from goterm.tui.state.app_state import Desk

SGF_MARKS = {"TR": Mark.TRIANGLE, "SQ": Mark.SQUARE, "CR": Mark.CIRCLE, "MA": Mark.CROSS}
CANDIDATES_SHOWN = 8
MOVES_NUMBERED = 1000


def scene_of(desk: Desk) -> Scene:
    if desk.shown.challenge:
        scene = _challenge(desk.shown.challenge)
    elif desk.switches.searching and desk.tree:
        scene = _search(desk.tree.view)
    elif desk.shown.count:
        scene = _count(Scene.of(desk.shown.position), desk.shown.count)
    else:
        scene = _game(desk)
    scene.cursor = desk.cursor if desk.cursor.is_on(scene.position.size) else None
    return scene


def lettered_candidates(desk: Desk) -> dict[str, Candidate]:
    candidates = desk.thought[1].candidates if desk.thought else ()
    return dict(zip(ascii_uppercase[:CANDIDATES_SHOWN], candidates, strict=False))


def _challenge(view: ChallengeView) -> Scene:
    scene = Scene(view.position, labels={at: str(number) for at, number in view.numbers.items()})
    scene.shade(view.target, Shade.LIT)
    scene.mark(view.target if view.finished else (), Mark.ALIVE)
    return scene


def _search(view: DebugView) -> Scene:
    scene = Scene.of(view.position)
    scene.labels = {at: str(number) for at, number in view.numbers.items()}
    scene.shade(view.marks.zone, Shade.ZONE)
    scene.mark(view.marks.alive, Mark.ALIVE)
    scene.mark(view.marks.eyes, Mark.EYE)
    return scene


def _count(scene: Scene, count: Count) -> Scene:
    scene.marks = dict.fromkeys(count.dead, Mark.DEAD)
    position = scene.position
    owners = {at: colour for colour in Colour for at in position.stones(colour)}
    owners.update(count.owners)
    scene.ownership = {at: 1 if who is Colour.BLACK else -1 for at, who in owners.items()}
    return scene


def _game(desk: Desk) -> Scene:
    scene, switches = Scene.of(desk.shown.position), desk.switches
    _record(scene, desk)
    if switches.ownership and (estimate := desk.survey.estimate):
        scene.ownership = {at: estimate[at] for at in all_vertices(scene.position.size)}
    if switches.policy:
        chances = desk.survey.now.policy
        scene.labels |= {at: str(min(99, round(100 * p))) for at, p in chances if p >= 0.005}
    if desk.thought and desk.thought[0].position == scene.position:
        candidates = {} if desk.shown.opponent_to_move else lettered_candidates(desk)
        scene.labels |= {each.vertex: key for key, each in candidates.items() if each.vertex}
    _better_move(scene, desk)
    lit = (switches.lighting and not switches.editing) or desk.focus == "dragons"
    return _light(scene, facet, desk) if lit and (facet := dragon_details.chosen(desk)) else scene


def _record(scene: Scene, desk: Desk) -> None:
    """Marks, labels, the next variations, and move numbers."""
    node = desk.shown.node
    if len(node.children) > 1:
        for letter, child in zip(ascii_lowercase, node.children, strict=False):
            if child.move and child.move.vertex:
                scene.labels.setdefault(child.move.vertex, letter)
    if desk.switches.numbers:
        played = list(islice(node.ancestry(), MOVES_NUMBERED))[::-1]
        scene.number((each.move_number, each.move) for each in played if each.move)
    scene.labels |= node.labels
    for vertex, name in node.marks.items():
        if name in SGF_MARKS:
            scene.marks[vertex] = SGF_MARKS[name]
        else:
            scene.shade([vertex], Shade.ZONE)


def _better_move(scene: Scene, desk: Desk) -> None:
    node = desk.shown.node
    for mistake in desk.review.mistakes if desk.review else ():
        if desk.review and desk.review.nodes[mistake.number] is node and mistake.better:
            scene.mark([mistake.better], Mark.KEY)


def _light(scene: Scene, facet: dragon_details.Facet, desk: Desk) -> Scene:
    if facet.line:
        with suppress(IllegalMoveError):
            scene = Scene.after(scene.position, facet.line)
    scene.shade(facet.lit, Shade.LIT)
    if not desk.switches.ownership or desk.switches.facet:
        scene.marks = facet.marks | scene.marks
    scene.labels |= facet.labels
    return scene

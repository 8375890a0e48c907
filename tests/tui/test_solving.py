"""Solving a group by keys, on the compiled engine."""

from goterm.tui.goban.overlays import scene_of
from goterm.tui.goban.scene import Mark, Shade
from tests.diagrams import at, vertices
from tests.problems import BULKY_FIVE, SQUARE_FOUR, STRAIGHT_FOUR
from tests.tui.driving import using


async def test_a_problem_is_solved_marked_refuted_and_stepped():
    async with using(BULKY_FIVE, real=True) as user:
        await user.point_at("A7")
        await user.press("v")
        assert "dead B9 solved" in user.words
        assert scene_of(user.state).marks[at("B9")] is Mark.KEY
        await user.press("F")
        labels = scene_of(user.state).labels
        assert (labels[at("B9")], labels[at("A9")]) == ("D", "L")
        await user.press("k", "v")
        assert "Black A8 fails" in user.words
        assert scene_of(user.state).labels[at("B9")] == "2"
        await user.press("t")
        assert "alive B9" in user.words
        await user.press("n", "c")
        assert "Finished: alive" in user.words
        await user.press("U")
        assert scene_of(user.state).labels[at("B9")] == "1"
        assert user.position == BULKY_FIVE


async def test_trying_to_live_ends_in_death():
    async with using(SQUARE_FOUR, real=True) as user:
        await user.point_at("A7")
        await user.press("Y")
        assert "try to live" in user.screen
        while not user.state.view.challenge.finished:
            await user.press("p")
        assert "It is dead" in user.words
        await user.press("escape")
        assert not user.state.view.challenge


async def test_the_whole_reason_of_a_proof_fits_the_smallest_window():
    async with using(STRAIGHT_FOUR, real=True) as user:
        await user.point_at("A8")
        await user.press("s", "c")
        view = user.state.tree.view
        assert view.node.reason in user.words
        assert view.marks.note in user.words


async def test_the_user_names_the_group_and_draws_the_region():
    async with using(BULKY_FIVE) as user:
        await user.point_at("A7")
        await user.press("+", "a", "k", "k", "L", "a")
        assert scene_of(user.state).shades[at("B9")] is Shade.ZONE
        await user.press("a", "a")
        assert len(user.state.view.region) == 11
        await user.point_at("A6")
        await user.press("v")
        problem = user.state.solution.solution.answer.problem
        assert (problem.group, problem.frame.points) == (
            vertices("A7 B7 C7 C8 D8 D9"),
            user.state.view.region,
        )
        await user.press("-")
        assert not (user.state.view.region or user.state.named or user.state.solution)


async def test_a_typed_question_is_shown_until_a_move_is_played():
    async with using(BULKY_FIVE) as user:
        await user.command("life_and_death black A7")
        assert "can be wrong" in user.words
        await user.command("j1")
        assert user.state.solution is None

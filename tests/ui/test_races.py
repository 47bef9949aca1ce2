"""Things that happen before the app has drawn what came before them."""

import pytest
from rich.style import Style
from textual.events import Click, Key, MouseDown, Resize
from textual.geometry import Size
from textual.worker import WorkerFailed

from nntui.course.pack import load_pack
from nntui.methods.registry import METHODS
from nntui.ui.app import SafeCommandPalette
from nntui.ui.screens.course import CourseScreen
from nntui.ui.screens.dialogs import Notice
from nntui.ui.screens.practice import PracticeScreen
from nntui.views.base import SLOTS
from nntui.views.panel import prose
from tests.driving import LARGE, request_for, using


@pytest.mark.parametrize("method", METHODS)
def test_a_panel_stays_at_its_own_step(method):
    request = request_for("wave" if method == "regression" else "moons", algorithm=method)
    view = request.method.display().view(request.runs()[0])
    view.go_to(2)
    slots = (*SLOTS, *view.more_panels[:1])
    panels, expected = [*map(view.panel, slots)], [view.panel(s).lines(70, 14) for s in slots]
    for position in (0, 1, view.count):
        view.go_to(position)
        view.move_focus(1)
        assert [each.lines(70, 14) for each in panels] == expected


async def test_a_hidden_panel_comes_back_after_a_step():
    async with using(request_for(algorithm="kmeans")) as user:
        await user.press("right", "right", "enter", "left")
        await user.resize(*LARGE)
        assert "Epoch 1: assign" in user.sees


async def test_a_panel_has_a_line_for_a_click_before_it_is_drawn():
    async with using(request_for()) as user:
        panel = user.app.screen.panel("detail")
        panel.show(prose("", "new"))
        assert not panel.render_line(0).text.strip()


async def test_the_palette_opens_while_an_earlier_one_is_covered():
    async with using(request_for()) as user:
        await user.press("ctrl+p")
        await user.app.push_screen(Notice("Finished work opens a screen"))
        await user.press("ctrl+p")
        assert isinstance(user.app.screen, SafeCommandPalette)


async def test_a_click_on_the_palette_from_before_the_terminal_shrank():
    async with using(request_for()) as user:
        await user.press("ctrl+p")
        palette = user.app.screen
        for x, stays in ((120, True), (0, False)):
            palette.post_message(Click(palette, x, 0, 0, 0, 1, False, False, False))
            await user.settle()
            assert palette.is_active == stays


async def test_a_search_that_outlives_the_palettes_list():
    async with using(request_for()) as user:
        await user.press("ctrl+p")
        palette = user.app.screen
        await palette.query("CommandList").remove()
        search = palette._gather_commands("step")
        with pytest.raises(WorkerFailed):
            await search.wait()
        assert user.app.return_code is None


async def test_a_screen_that_closes_with_a_drawing_due():
    async with using(request_for()) as user:
        await user.press("l", "enter")
        lesson = user.app.screen
        for _ in range(2):
            user.app.post_message(Key("escape", None))
        await user.settle()
        lesson._draw_frame()
        assert "test sample 1" in user.sees


@pytest.mark.parametrize("close", ["a key", "at once"])
async def test_a_screen_that_closes_before_it_has_widgets(close):
    async with using(lambda: CourseScreen(load_pack())) as user:
        if close == "a key":
            user.app.post_message(Key("escape", None))
        user.app.push_screen(PracticeScreen(0))
        if close == "at once":
            user.app.pop_screen()
        await user.settle()
        assert "0 of 22 finished" in user.sees


async def test_keys_that_are_still_waiting_when_the_app_quits():
    async with using(request_for()) as user:
        user.app.push_screen(PracticeScreen(0))
        user.app.post_message(Key("right", None))
        user.app.exit()
        await user.app._task
    assert user.app.return_code == 0


async def test_skipping_past_a_question_with_ticks():
    async with using(lambda: PracticeScreen(0)) as user:
        screen = user.app.screen
        for _ in range(30):
            screen.action_go(1)
        await user.settle()
        assert any(turn.options for turn in screen.practice.turns)
        assert "question 31" in user.sees


@pytest.mark.parametrize("keys", [[], ["question_mark"], ["ctrl+p"]])
async def test_two_sizes_at_once_end_at_the_last(keys):
    async with using(request_for()) as user:
        await user.press(*keys)
        screen, sizes = user.app.screen, []
        screen.screen_layout_refresh_signal.subscribe(
            user.app, lambda _: sizes.append(screen.size), immediate=True
        )
        for size in (Size(30, 8), user.app.size):
            screen.post_message(Resize(size, size))
        await user.settle()
        assert set(sizes) == {user.app.size}


async def test_a_click_on_a_widget_that_has_just_gone():
    async with using(request_for()) as user:
        await user.press("s")
        digits = user.app.screen.query("Digits").first()
        x, y = digits.region.offset
        digits._detach()  # as between its removal and the next layout
        await user.app.on_event(MouseDown(None, x, y, 0, 0, 1, False, False, False))
        digits._attach(user.app.screen)
        assert user.app.is_running


@pytest.mark.parametrize("key", ["d", "ctrl+p"])
async def test_a_click_on_an_option_that_has_just_gone(key):
    async with using(request_for()) as user:
        await user.press(key)
        options = user.app.screen.query_one("OptionList")
        gone = Style.from_meta({"option": options.option_count})
        options.post_message(
            Click(options, *options.region.offset, 0, 0, 1, *[False] * 3, style=gone)
        )
        await user.settle()
        assert user.app.is_running

"""The shell that steps through any algorithm's view."""

from collections.abc import Iterator
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.timer import Timer

from nntui.errors import InputError
from nntui.options import whole
from nntui.text import shortened
from nntui.ui.keys import Hint
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Question
from nntui.ui.widgets.panel import PanelView
from nntui.views.base import SLOTS, View, next_after
from nntui.views.lines import clickable, counter, line

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)  # steps a second


class Stepper(BaseScreen):
    BINDINGS = [
        Binding("right", "step(1)", "Next step"),
        Binding("left", "step(-1)", "Previous step"),
        Binding("down", "move_focus(1)", "", key_display="↑↓"),
        Binding("up", "move_focus(-1)", "Choose the previous", show=False),
        Binding("enter", "swap", "Swap working and detail"),
        Binding("space", "play", "Play or pause"),
        Binding("plus,equals_sign", "speed(1)", "Play faster; - slower", key_display="+"),
        Binding("minus", "speed(-1)", "Play slower", show=False),
        Binding("home", "step(-10000000000)", "First step; end, last"),
        Binding("end", "step(10000000000)", "Last step", show=False),
        Binding("g", "go_to", "Go to a step"),
        Binding("e", "jump(0)", ""),
        Binding("t", "jump(1)", ""),
        Binding("x", "axis(0)", "Feature across; y, up"),
        Binding("y", "axis(1)", "Next feature up", show=False),
        Binding("p", "components", "Principal components"),
        Binding("z", "zoom", "Zoom in on the step"),
    ]
    WITHOUT_A_RUN = {"back", "help"}

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.speed = SPEEDS.index(2)
        self.player: Timer | None = None

    def body(self) -> ComposeResult:
        views = {slot: PanelView(id=slot, classes="boxed") for slot in SLOTS}
        yield Horizontal(views["plot"], views["table"], id="top")
        yield Container(views["working"], views["detail"], id="middle")
        yield Horizontal(views["outcome"], views["trend"], id="bottom")

    def hints(self) -> list[Hint]:
        if not (view := self.view):
            return []
        both_shown = self.has_class("wide") or self.has_class("tall")
        swap = "working" if self.has_class("swapped") else view.detail_name
        return [
            Hint(view.unit.split()[-1], "step(1)", reverse="step(-1)"),
            *[Hint(view.focus_name, "move_focus(1)")] * bool(view.focus_name),
            *[Hint(swap, "swap")] * (not both_shown),
            Hint("pause" if self.player else "play", "play"),
            Hint("go to", "go_to", 5),
            Hint(view.jumps()[0].what, "jump(0)", 4),
        ]

    def commands(self) -> Iterator[Binding]:
        """Some keys mean what the algorithm makes of them."""
        names = {}
        if view := self.view:
            names = {f"jump({at})": jump.what for at, jump in enumerate(view.jumps())}
            names["move_focus(1)"] = view.focus_name
        for each in super().commands():
            if each.action not in names:
                yield each
            elif names[each.action]:
                yield replace(each, description=f"Next {names[each.action]}")

    def on_screen_suspend(self) -> None:
        self._pause()

    def draw(self) -> None:
        if not (view := self.view):
            return
        for slot in SLOTS:
            if self.panel(slot).display:
                self.panel(slot).show(view.panel(slot))
        seed = "" if view.dataset.split else f" · seed {view.run.settings.seed}"
        name = line((shortened(view.dataset.name, 24), "key"), f"{seed} · {view.heading()}")
        speed = f"▶ {SPEEDS[self.speed]:g}/s  " if self.player else ""
        place = clickable(line(f"{view.unit} {view.position + 1:,} of {view.count:,}"), "go_to")
        self.set_title(name, line((speed, "accent"), counter(place)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Until the first run is ready there is nothing to step through."""
        return self.view is not None or action in self.WITHOUT_A_RUN

    @property
    def shown(self) -> View:
        """The view, for an action that is about to change it."""
        assert self.view
        self.redraw()
        return self.view

    def action_step(self, by: int) -> None:
        view = self.shown
        view.go_to(view.position + by)
        if view.position == view.count - 1:
            self._pause()

    def action_move_focus(self, by: int) -> None:
        self.shown.move_focus(by)

    def action_swap(self) -> None:
        self.toggle_class("swapped")
        self.redraw()

    def action_play(self) -> None:
        view = self.shown
        if self.player:
            self._pause()
            return
        if view.position == view.count - 1:
            view.go_to(0)
        self.player = self.set_interval(1 / SPEEDS[self.speed], lambda: self.action_step(1))

    def _pause(self) -> None:
        if self.player:
            self.player.stop()
            self.player = None
            self.redraw()

    def action_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), len(SPEEDS) - 1)
        if self.player:
            self._pause()
            self.action_play()
        else:
            self.say(f"Play speed: {SPEEDS[self.speed]:g} a second.")

    def action_go_to(self) -> None:
        view = self.shown
        steps = whole(1, view.count)

        def accept(text: str) -> None:
            try:
                self.shown.go_to(steps.parse(text) - 1)
            except ValueError:
                raise InputError(f"Type {steps.expected}.") from None

        self.app.push_screen(
            Question("Go to", f"Which {view.unit}, from 1 to {view.count}?", accept)
        )

    def action_jump(self, which: int) -> None:
        view = self.shown
        what, steps = view.jumps()[which]
        if steps:
            view.go_to(next_after(view.position, steps))
        else:
            self.say(f"This run has no {what}.")

    def action_axis(self, axis: int) -> None:
        self.shown.plane = self.shown.plane.with_next_feature(axis)

    def action_components(self) -> None:
        self.shown.plane = self.shown.plane.with_components_toggled()

    def action_zoom(self) -> None:
        self.shown.zoomed = not self.shown.zoomed

"""The shell that steps through any algorithm's view."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from nntui.errors import InputError
from nntui.options import whole
from nntui.ui.keys import Hint
from nntui.ui.screens.dialogs import Question
from nntui.ui.screens.playing import Playing
from nntui.ui.widgets.board import Board
from nntui.ui.widgets.panel import PanelView
from nntui.views.base import SLOTS, View, next_after, title_of
from nntui.views.layout import Box, arrange
from nntui.views.lines import clickable, counter, line
from nntui.views.panel import Panel, Scatter

REST = 0.08  # seconds without a key, after which there is time to look ahead
ROOMY = 84  # columns; with fewer, the picture is `NARROW`


class Stepper(Playing):
    BINDINGS = [
        Binding("down", "move_focus(1)", "", key_display="↑↓"),
        Binding("up", "move_focus(-1)", "Choose the previous", show=False),
        Binding("enter", "swap", "Swap working and detail"),
        Binding("1", "enlarge(0)", "Enlarge a panel", key_display="1-6"),
        *(
            Binding(str(at + 1), f"enlarge({at})", f"Enlarge panel {at + 1}", show=False)
            for at in range(1, len(SLOTS))
        ),
        Binding("home", "step(-10000000000)", "First step; end, last"),
        Binding("end", "step(10000000000)", "Last step", show=False),
        Binding("g", "go_to", "Go to a step"),
        Binding("e", "jump(0)", ""),
        Binding("t", "jump(1)", ""),
        Binding("v", "picture", "Neighbourhood or features"),
        Binding("x", "axis(0)", "Feature across; y, up"),
        Binding("y", "axis(1)", "Next feature up", show=False),
        Binding("p", "components", "Principal components"),
        Binding("z", "zoom", "Zoom in on the step"),
    ]
    WITHOUT_A_RUN = {"back", "help"}

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.swapped = False
        self._rest: Timer | None = None
        self.enlarged: str | None = None
        self._most_lines: dict[tuple[str, int], int] = {}  # for this view

    def body(self) -> ComposeResult:
        yield Board(SLOTS)

    def hints(self) -> list[Hint]:
        if not (view := self.view):
            return []
        one_shown = len({"working", "detail"} & {*self.query_one(Board).boxes}) == 1
        swap = "working" if self.swapped else view.detail_name
        return [
            Hint(view.unit.split()[-1], "step(1)", reverse="step(-1)"),
            *[Hint(view.focus_name, "move_focus(1)")] * bool(view.focus_name),
            *[Hint(swap, "swap", 1)] * (one_shown and not self.enlarged),
            Hint("pause" if self.player else "play", "play", 0 if self.player else 1),
            Hint("all panels", "back") if self.enlarged else Hint("enlarge", "enlarge(0)", 3),
            *[Hint("features" if view.centred else "rings", "picture", 4)] * view.has_neighbourhood,
            Hint("go to", "go_to", 5),
            Hint(view.jumps()[0].what, "jump(0)", 4),
        ]

    def commands(self) -> Iterator[Binding]:
        """Some keys mean what the algorithm makes of them."""
        names = {}
        if view := self.view:
            names = {f"jump({at})": jump.what for at, jump in enumerate(view.jumps())}
            names["move_focus(1)"] = view.focus_name
            has = {"walk": view.has_walk, "picture": view.has_neighbourhood}
            names |= {action: "" for action, has_it in has.items() if not has_it}
        for each in super().commands():
            if each.action not in names:
                yield each
            elif names[each.action]:
                yield replace(each, description=f"Next {names[each.action]}")

    def draw(self) -> None:
        if not (view := self.view):
            return
        board = self.query_one(Board)
        width, height = board.size

        @cache
        def panel(slot: str) -> Panel:
            own = view.panel(slot)
            if isinstance(own.body, Scatter) and width < ROOMY and not self.enlarged:
                own = own._replace(title="zoom " * view.zoomed + "Samples")  # its axes are named
            return own._replace(title=f"{SLOTS.index(slot) + 1} {own.title}")

        def lines(slot: str, width: int) -> int:
            """No panel shrinks: a new layout at each step would be slow, and would shake."""
            count = height if panel(slot).chart else panel(slot).height(width, height)
            self._most_lines[slot, width] = max(count, self._most_lines.get((slot, width), 0))
            return self._most_lines[slot, width]

        if self.enlarged:
            board.show({self.enlarged: Box(0, 0, width, height)}, panel)
        elif width and height:
            images = view.has_neighbourhood and view.dataset.image_shape is not None
            board.show(arrange(lines, width, height, view.text_width, self.swapped, images), panel)
        place = clickable(line(f"{view.unit} {view.position + 1:,} of {view.count:,}"), "go_to")
        self.set_title(title_of(view), line((self.playing, "accent"), counter(place)))
        if self._rest:
            self._rest.stop()
        self._rest = self.set_timer(REST, view.look_ahead)

    def pictured(self) -> list[PanelView]:
        return [self.panel(self.enlarged or "plot")]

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
            self.pause()

    def action_move_focus(self, by: int) -> None:
        self.shown.move_focus(by)

    def action_swap(self) -> None:
        self.swapped = not self.swapped
        if self.enlarged in ("working", "detail"):
            self.enlarged = "detail" if self.enlarged == "working" else "working"
        self.redraw()

    def rewind(self) -> None:
        if self.shown.position == self.shown.count - 1:
            self.shown.go_to(0)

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

    def action_enlarge(self, which: int) -> None:
        self.enlarged = None if self.enlarged == SLOTS[which] else SLOTS[which]
        self.redraw()

    def action_back(self) -> None:
        if self.enlarged and not self.jobs.job:
            self.action_enlarge(SLOTS.index(self.enlarged))
        else:
            super().action_back()

    def action_picture(self) -> None:
        view = self.shown
        view.centred = view.has_neighbourhood and not view.centred

    def action_axis(self, axis: int) -> None:
        view = self.shown
        view.plane, view.centred = view.plane.with_next_feature(axis), False

    def action_components(self) -> None:
        view = self.shown
        if not (view.centred and view.plane.principal):  # or else they only need showing
            view.plane = view.plane.with_components_toggled()
        view.centred = False

    def action_zoom(self) -> None:
        self.shown.zoomed = not self.shown.zoomed

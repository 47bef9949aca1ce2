"""One step of a view, revealed a stage at a time."""

from collections.abc import Callable
from copy import copy

from textual.app import ComposeResult
from textual.binding import Binding

from nntui.ui.keys import Hint
from nntui.ui.screens.playing import Playing
from nntui.ui.widgets.board import Board
from nntui.views.base import Place, View, title_of
from nntui.views.layout import arrange_walk
from nntui.views.lines import counter, line
from nntui.views.panel import prose
from nntui.views.walk import stages_panel


class WalkScreen(Playing):
    BINDINGS = [
        Binding("enter", "step(1)", "Next step", show=False),
        Binding("down", "move_focus(1)", "Suppose something else", key_display="↑↓"),
        Binding("up", "move_focus(-1)", "Suppose the one before", show=False),
        Binding("home", "stage(0)", "First stage; end, last"),
        Binding("end", "stage(-1)", "Last stage", show=False),
        Binding("n", "sample(1)", "Next sample; p, previous"),
        Binding("p", "sample(-1)", "Previous sample", show=False),
        Binding("1", "enlarge", "Show the picture alone"),
        Binding("z", "zoom", "Zoom in on the inner ring"),
        Binding("c", "command", "Command for this stage"),
        Binding("k", "back", "Back to all the panels", show=False),
    ]
    SPEEDS = (0.05, 0.1, 0.2, 0.5, 1, 2, 4)  # slow enough to read
    speed = SPEEDS.index(0.2)
    about = (
        "Each press of → reveals one more stage of the working, so there is time to guess it "
        "first. After the last stage comes the next sample."
    )

    def __init__(self, view: View, stage: int, show_command: Callable[[Place], None]) -> None:
        """The view is the stepper's own, which so comes back to where the walk ends."""
        super().__init__()
        self.view, self.stage, self.show_command = view, stage, show_command
        self.stages = copy(view).walk()
        self.enlarged = False

    def body(self) -> ComposeResult:
        yield Board(("sentence", "plot", "stages"))

    def hints(self) -> list[Hint]:
        at_end = self.stage == len(self.stages) - 1
        return [
            Hint("next sample" if at_end else "next stage", "step(1)"),
            Hint("back", "step(-1)"),
            *[Hint(self.view.focus_name, "move_focus(1)")] * self.stages[self.stage].on_focus,
            Hint("pause" if self.player else "play", "play"),
            Hint("command", "command", 1),
            Hint("all panels", "back"),
        ]

    def draw(self) -> None:
        view, board, stage = self.view, self.query_one(Board), self.stages[self.stage]
        sentence, picture, _ = stage.slide()
        panels = {
            "sentence": prose("", line((f"{stage.name}. ", "key"), sentence)),
            "plot": picture(),
            "stages": stages_panel(self.stages, self.stage),
        }
        width, height = board.size
        if width and height:
            lines = len(panels["sentence"].lines(width - 2, height))
            board.show(arrange_walk(lines, width, height, self.enlarged), panels.__getitem__)
        place = f"sample {view.position + 1:,} · stage {self.stage + 1} of {len(self.stages)}"
        self.set_title(title_of(view), line((self.playing, "accent"), counter(place)))

    def _changed(self) -> None:
        self.stages = copy(self.view).walk()
        self.stage = min(self.stage, len(self.stages) - 1)
        self.redraw()

    def action_step(self, by: int) -> None:
        if 0 <= self.stage + by < len(self.stages):
            self.action_stage(self.stage + by)
        elif 0 <= self.view.position + by < self.view.count:
            self.action_sample(by)
            self.action_stage(0 if by > 0 else -1)
        else:
            self.pause()

    def action_stage(self, stage: int) -> None:
        self.stage = stage % len(self.stages)
        self.redraw()

    def action_sample(self, by: int) -> None:
        self.view.go_to(self.view.position + by)
        self.stage = 0
        self._changed()

    def action_move_focus(self, by: int) -> None:
        if self.stages[self.stage].on_focus:
            self.view.move_walk_focus(by)
            self._changed()

    def action_enlarge(self) -> None:
        self.enlarged = not self.enlarged
        self.redraw()

    def action_zoom(self) -> None:
        self.view.zoomed = not self.view.zoomed
        self._changed()

    def action_command(self) -> None:
        self.show_command(self.view.place._replace(stage=self.stage + 1))

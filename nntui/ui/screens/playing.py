"""A screen that steps on when a key is pressed, or by itself."""

from textual.binding import Binding
from textual.timer import Timer

from nntui.ui.screens.pictures import PictureScreen


class Playing(PictureScreen):
    BINDINGS = [
        Binding("right", "step(1)", "Next step"),
        Binding("left", "step(-1)", "Previous step"),
        Binding("space", "play", "Play or pause"),
        Binding("plus,equals_sign", "speed(1)", "Play faster; - slower", key_display="+"),
        Binding("minus", "speed(-1)", "Play slower", show=False),
    ]
    SPEEDS: tuple[float, ...] = (0.25, 0.5, 1, 2, 4, 8, 16, 32)  # steps a second
    speed = SPEEDS.index(2)
    player: Timer | None = None

    def action_step(self, by: int) -> None:
        raise NotImplementedError

    def rewind(self) -> None:
        """Play is about to start."""

    @property
    def playing(self) -> str:
        return f"▶ {self.SPEEDS[self.speed]:g}/s  " if self.player else ""

    def on_screen_suspend(self) -> None:
        self.pause()

    def on_board_resized(self) -> None:
        self.redraw()

    def action_play(self) -> None:
        if self.player:
            self.pause()
            return
        self.rewind()
        self.player = self.set_interval(1 / self.SPEEDS[self.speed], lambda: self.action_step(1))
        self.redraw()

    def pause(self) -> None:
        if self.player:
            self.player.stop()
            self.player = None
            self.redraw()

    def action_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), len(self.SPEEDS) - 1)
        if self.player:
            self.pause()
            self.action_play()
        else:
            self.say(f"Play speed: {self.SPEEDS[self.speed]:g} a second.")

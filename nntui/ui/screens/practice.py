"""Endless questions, on every topic or on one."""

import random

from rich.text import Text
from textual.binding import Binding

from nntui.course.revision.practice import Practice, PracticeTurn
from nntui.course.revision.templates import Topic, topics
from nntui.ui.keys import Hint
from nntui.ui.screens.dialogs import Menu
from nntui.ui.screens.player import Player
from nntui.views.lines import line


class PracticeScreen(Player):
    BINDINGS = [Binding("m", "topic", "Menu of topics")]
    about = f"{Player.about} A question that you miss comes back soon, with fresh numbers."

    def __init__(
        self, seed: int | None = None, topic: Topic | None = None, asks_topic: bool = False
    ) -> None:
        super().__init__(0)
        self.asks_topic = asks_topic
        self.practice = Practice(random.randrange(10_000) if seed is None else seed, topic)
        self.answer.typed.commands += "m"

    @property
    def turn(self) -> PracticeTurn:
        return self.practice.turn(self.position)

    def on_mount(self) -> None:
        if self.asks_topic:
            self.call_after_refresh(self.action_topic)

    def hints(self) -> list[Hint]:
        return [Hint("topics", "topic"), *super().hints()]

    def title_line(self) -> tuple[Text, Text]:
        practice = self.practice
        closed = [turn for turn in practice.turns if not turn.open]
        first_time = sum(turn.right_first_time for turn in closed)
        score = f"right first time: {first_time} of {len(closed)} · question {self.position + 1}"
        topic = f" · {practice.topic.name}" if practice.topic else ""
        return line(("Practice", "key"), f" · seed {practice.seed}{topic}"), line(score)

    def action_topic(self) -> None:
        entries = {"Every topic": None, **{each.title: each for each in topics().values()}}
        current = [*entries.values()].index(self.practice.topic)
        self.app.push_screen(Menu("Practise", entries, self._start, current))

    def _start(self, topic: Topic | None) -> None:
        if topic != self.practice.topic:
            self.practice = Practice(self.practice.seed, topic)
            self.go_to(0)

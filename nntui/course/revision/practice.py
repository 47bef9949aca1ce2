"""Endless practice: one part of a question at a time, each on a fresh example."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nntui.course.outcomes import Outcome
from nntui.course.revision.example import Random
from nntui.course.revision.questions import draw, part_of
from nntui.course.revision.templates import PartTemplate, Template, Topic, topics
from nntui.course.turn import Turn
from nntui.report.blocks import Table
from nntui.views.facts import Fact
from nntui.views.lines import Piece, line
from nntui.views.panel import Grid, Panel, Part

RETURNS_AFTER = 3  # questions
MOST_RETURNS = 2  # in a row, so that a bad day still brings something new


def _grid(table: Table) -> Grid:
    """Its first row holds data like the rest, so only the rows' names are muted."""
    rows: list[list[Piece]] = [
        [(name, "muted"), *cells] for name, *cells in (table.header, *table.rows)
    ]
    return Grid((), rows, table.align, gap=None)


class Kind(NamedTuple):
    template: Template
    part: PartTemplate


class PracticeTurn(Turn):
    def __init__(self, kind: Kind, random: Random, again: bool = False) -> None:
        self.kind, self.again = kind, again
        self.example = example = draw(kind.template, random)
        self.part = part = part_of(kind.part, example, random, judged=True)
        words = {
            "title": kind.template.title + " · another try" * again,
            "text": example.fill(kind.template.text),
            "question": part.question,
            "hint": part.hint,
            "worked": part.worked,
        }
        literal = {key: text.replace("{", "{{").replace("}", "}}") for key, text in words.items()}
        step = replace(example.scene.step, show=("table",), **literal)  # type: ignore[arg-type]
        super().__init__(example.scene.lesson, step)

    def _fact(self) -> Fact:
        return self.part.fact

    @property
    def answer(self) -> str:
        return self.part.answer

    @property
    def right_first_time(self) -> bool:
        return self.outcome == Outcome.FIRST_TIME

    @property
    def must_return(self) -> bool:
        """To skip a new question is not to miss it, but skipping does not clear an old miss."""
        return bool(self.events or self.again) and not self.right_first_time

    def panels(self, roomy: bool = False) -> dict[str, Panel]:
        """Only the data, until it is answered. Then the working, which small screens show alone."""
        example, panels = self.example, {}
        working = [] if self.open else [example.working[name] for name in self.kind.part.working]
        if self.kind.template.plot and not working:
            view = self.scene.view
            view.hidden = set(view.parts)
            if roomy or (view.plane.width == 1 and len(example.given) == 1):
                panels["plot"] = self.scene.panel("plot")
        given = example.given if roomy or not working else []
        for title, tables in (("Data", given), ("Working", working)):
            body: list[Part] = []
            for each in tables:
                body += [line()] * bool(body) + [_grid(each)]
            if body:
                panels[title] = Panel(title, body)
        return panels


def _kinds(topic: Topic, random: Random) -> Iterator[Kind]:
    kinds = [Kind(template, part) for template in topic.templates for part in template.parts]
    while True:
        yield from (kinds[at] for at in random.permutation(len(kinds)))


def _in_rounds(chosen: list[Topic], random: Random) -> Iterator[Kind]:
    """Each round has every topic once."""
    streams = [_kinds(topic, random) for topic in chosen]
    while True:
        yield from (next(streams[at]) for at in random.permutation(len(streams)))


class Practice:
    """The questions depend only on the seed, the topic, and which of them were missed."""

    def __init__(self, seed: int, topic: Topic | None = None) -> None:
        self.seed, self.topic = seed, topic
        self.turns: list[PracticeTurn] = []
        self._new = _in_rounds([topic] if topic else [*topics().values()], Random(seed))
        self._returned: set[PracticeTurn] = set()

    def waiting(self, before: int | None = None) -> list[PracticeTurn]:
        """Those that were missed, and have not come back yet."""
        turns = self.turns[:before]
        return [each for each in turns if each.must_return and each not in self._returned]

    def turn(self, position: int) -> PracticeTurn:
        while (count := len(self.turns)) <= position:
            due = self.waiting(max(0, count - RETURNS_AFTER + 1))
            again = bool(due) and not all(each.again for each in self.turns[-MOST_RETURNS:])
            self._returned.update(due[:again])
            kind = due[0].kind if again else next(self._new)
            self.turns.append(PracticeTurn(kind, Random([self.seed, count]), again))
        return self.turns[position]

"""A walk through one step: its working, revealed a stage at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from nntui.views.lines import clickable, line, wrap
from nntui.views.panel import Body, Panel, Part, lines_of

ROOMY = 24  # lines


class Slide(NamedTuple):
    sentence: Text | str
    picture: Callable[[], Panel]
    detail: Sequence[Part] = ()  # listed under the stage's name


class Stage(NamedTuple):
    name: str
    found: Text | str  # its result in a few words, which stays on the screen after it
    slide: Callable[[], Slide]
    on_focus: bool = False  # whether it depends on what ↑ and ↓ choose


def stages_panel(stages: Sequence[Stage], at: int) -> Panel:
    """What each stage so far has found. Those to come show only their names."""

    def draw(width: int, height: int) -> Body:
        column, entries = max(len(each.name) for each in stages) + 5, []
        for index, stage in enumerate(stages):
            role = "key" if index == at else "strong" if index < at else "faint"
            name = line((f"{index + 1:>2} {stage.name}".ljust(column), role))
            first, *rest = wrap(stage.found if index <= at else "", width - column)
            rows = [clickable(line(name, first), f"stage({index})")]
            entries.append(rows + [line(" " * column, row) for row in rest])
        for index in range(at, -1, -1):  # as many of the latest details as there is room for
            parts = stages[index].slide().detail
            rows = [line("   ", row) for part in parts for row in lines_of(part, width - 3)]
            while index == at < len(entries) - 1 and sum(map(len, entries)) + len(rows) > height:
                entries.pop()  # the names to come matter less than the present stage's detail
            room = max(height - sum(map(len, entries)), 0)
            if index < at and (len(rows) > room or height < ROOMY):
                break
            entries[index] += rows[:room]
        gap = [line()] * (sum(map(len, entries)) + len(stages) - 1 <= height)
        return [row for rows in entries for row in (*rows, *gap)][: -len(gap) or None]

    return Panel("So far", draw)

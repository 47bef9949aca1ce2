"""Every step's panels, laid out for the smallest screen and for a large one."""

import numpy as np
import pytest

from nntui.course.card import small_height
from nntui.course.figures import boxes_of, figures
from nntui.course.pack import load_pack
from nntui.course.turn import Turn

LESSONS = {lesson.name: lesson for lesson in load_pack().lessons}
LONG_LISTS = {"p_values", "table"}  # a row for each sample, so they scroll


def turns(lesson):
    for step in lesson.steps:
        yield (turn := Turn(lesson, step))
        turn.open = False
        yield turn


@pytest.mark.parametrize("tall", [False, True], ids=["80x24", "140x40"])
@pytest.mark.parametrize("name", LESSONS)
def test_no_panel_is_mostly_blank_or_cut_off(name, tall):
    for turn in turns(LESSONS[name]):
        panels = figures(turn, tall)
        width, height = (86, 38) if tall else (80, 22 - small_height(turn))
        for slot, box in boxes_of(panels, width, height).items():
            panel, where = panels[slot], (turn.step.name, slot)
            room = box.width - (2 if panel.chart else 4), box.height - 2
            lines = [each.plain.rstrip() for each in panel.lines(*room)]
            assert box.x + box.width <= width and box.y + box.height <= height, where
            assert 2 * sum(map(bool, lines)) >= room[1], where
            assert len(lines) <= room[1] or slot in LONG_LISTS, where
            assert max(map(len, lines)) <= room[0], where
            assert max(len(panel.title), len(panel.note)) <= box.width - 6, where


def test_the_feature_plots_rings_pass_through_the_nearest_samples():
    lesson = LESSONS["distance"]
    view = Turn(lesson, lesson.steps[0]).scene.view
    view.point_at(0, None)  # ◎ is at (4, 1), the nearest A at (2, 3) and the nearest B at (5, 3)

    def radii():
        lines = [each for each in view.plot().chart.series if each.kind == "line"]
        return {each.label[0]: np.hypot(each.x - 4, each.y - 1) for each in lines}

    np.testing.assert_allclose(radii()["s"], np.sqrt(8))
    np.testing.assert_allclose(radii()["d"], np.sqrt(5))
    view.hidden = {"d"}
    assert not radii()

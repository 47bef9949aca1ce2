"""Endless questions: the steps of practice.toml, each on a fresh example."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from nntui.course.lesson import Lesson, Step
from nntui.course.pack import read_lesson
from nntui.datasets.examples import example


@cache
def _templates() -> Lesson:
    lesson = read_lesson(Path(__file__).with_name("practice.toml"), [])
    assert lesson
    return lesson


def practice_step(seed: int, number: int) -> tuple[Lesson, Step]:
    """The same seed and number always give the same question."""
    random, templates = np.random.RandomState([seed, number]), _templates()
    step = templates.steps[(seed + number) % len(templates.steps)]
    count = random.randint(5, 7)
    labels = [
        *random.permutation(list("AABB")).tolist(),
        *random.choice(list("AB"), count - 3).tolist(),
    ]
    if step.data == "plane":
        places = [
            divmod(place, 5) for place in random.choice(35, count + 1, replace=False).tolist()
        ]
        samples = [[*place, label] for place, label in zip(places, labels, strict=True)]
    else:  # whole numbers on a line, now and then twins, with B tending to the right
        samples = [[random.randint(9) + 5 * (label == "B"), label] for label in labels]
        samples[:-1] = sorted(samples[:-1])
    settings = step.settings | {"epsilon": random.choice([0.2, 0.3, 0.4, 0.5]).item()}
    row = min(range(count), key=lambda at: abs(samples[at][0] - samples[-1][0]))
    step = replace(
        step,
        settings=settings,
        label=str(random.choice(list("AB"))),
        row=row if step.row is not None else None,
    )
    examples = {step.data: example("practice", samples[:-1], samples[-1:])}
    return replace(templates, examples=examples), step

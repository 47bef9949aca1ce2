"""A step set up on the engine: its view, its panels, and its text with the numbers filled in."""

import re
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, cast

from nntui.course.data_files import dataset_of
from nntui.course.lesson import OWN_BIRTHDAY, Lesson, Step
from nntui.datasets import Dataset
from nntui.diagnosis.lesson_answers import known_slips
from nntui.engine.shares import Share
from nntui.errors import InputError, unknown
from nntui.methods.conformal.step import ConformalStep
from nntui.methods.method import Method
from nntui.methods.registry import method_named
from nntui.methods.request import Request
from nntui.report.blocks import fraction
from nntui.runs import Run, Settings
from nntui.text import brief, number, percent
from nntui.views.base import SLOTS, View
from nntui.views.facts import Fact, Value
from nntui.views.pages import page_panel
from nntui.views.panel import Panel

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
PAGE = "summary:"


@lru_cache(maxsize=16)
def _run(method: Method, dataset: Dataset, settings: Settings) -> Run:
    return Request(method, (dataset,), settings).run(dataset)


def written(value: Value, style: str = "") -> str:
    if isinstance(value, str | frozenset):
        return value if isinstance(value, str) else f"{{{', '.join(sorted(value))}}}"
    amount = value.value if isinstance(value, Share) else value
    match style:
        case "":
            if isinstance(value, Share):
                return fraction(value)
            return f"{value:,}" if isinstance(value, int) else brief(value)
        case "decimal":
            return number(amount, 4)
        case "short":
            return brief(amount)
        case "percent":
            return percent(amount)
    raise unknown("number style", style, ("decimal", "short", "percent"))


def _label(dataset: Dataset, label: str) -> int:
    """A class's position or, in regression, the supposed y."""
    if dataset.for_regression:
        if not re.fullmatch(r"-?\d{1,9}", label):
            raise InputError(f"`label` is the supposed y, a whole number, and cannot be {label!r}")
        return int(label)
    if label not in dataset.class_names:
        raise unknown("label", label, dataset.class_names)
    return dataset.class_names.index(label)


class Scene:
    def __init__(self, lesson: Lesson, step: Step, birthday: int) -> None:
        self.lesson, self.step, self.birthday = lesson, step, birthday
        method = method_named(step.algorithm)
        dataset = dataset_of(lesson, step.data, method.regression)
        own = {"seed": birthday} if step.settings.get("seed") == OWN_BIRTHDAY else {}
        settings = method.settings.updated(step.settings | own)
        self.request = Request(method, (dataset,), settings)
        self.run, self.display = _run(method, dataset, settings), method.display()
        self._pages: dict[str, Panel] = {}  # they hide nothing, so an answer does not change them

    def new_view(self) -> View:
        step, view = self.step, self.display.view(self.run)
        view.centred = False  # a lesson asks for the neighbourhood by name
        if not 1 <= abs(step.sample) <= view.count:
            raise InputError(f"`sample` must be from 1 to {view.count}, or -1 for the last")
        view.go_to(step.sample - 1 if step.sample > 0 else view.count + step.sample)
        view.point_at(None if step.label is None else _label(view.dataset, step.label), step.row)
        for part in (*step.hide, *filter(None, [step.highlight])):
            if part not in view.parts:
                raise unknown("part", part, view.parts)
        return view

    @cached_property
    def view(self) -> View:
        return self.new_view()

    def fact(self, reference: str, asked: bool = False) -> Fact:
        """A fact's name, then any `key=value` that moves it away from this step's scene."""
        name, *changes = reference.split() or [""]
        if changes:
            return Scene(self.lesson, self._moved(changes), self.birthday).fact(name, asked)
        facts = self.display.facts(self.view)
        if name not in facts:
            raise unknown("fact", name, facts)
        fact = facts[name]()
        if asked and isinstance(self.view, ConformalStep) and self.view.run.settings.is_plain:
            known = [(value, self.fill(why)) for value, why in known_slips(self.view, name)]
            return fact._replace(slips=[*known, *fact.slips])
        return fact

    def _moved(self, changes: list[str]) -> Step:
        step = self.step
        for change in changes:
            key, _, value = change.partition("=")
            if key in ("sample", "row"):
                if not re.fullmatch(r"-?\d{1,9}", value):
                    raise InputError(f"{change!r} needs a whole number")
                step = replace(step, **cast(Any, {key: int(value)}))
            elif key == "label":
                step = replace(step, label=value)
            elif key == "data":
                step = replace(step, data=value, sample=1, label=None, row=None)
            else:
                step = replace(step, settings=step.settings | {key: value})
        return step

    def fill(self, text: str) -> str:
        """Only names are looked up here. Nothing in the braces is ever evaluated."""

        def value(found: re.Match[str]) -> str:
            if found[0] in ("{{", "}}"):
                return found[0][0]
            if found[1] is None:
                raise InputError("a brace has no partner; write {{ or }} for a brace itself")
            reference, _, style = found[1].partition(":")
            return written(self.fact(reference).value, style.strip())

        return PLACEHOLDER.sub(value, text)

    def panel(self, name: str) -> Panel:
        pages = {PAGE + page.title: page for page in self.request.method.summary.pages([self.run])}
        own = (*SLOTS, *self.view.more_panels)
        if name not in own and name not in pages:
            raise unknown("panel", name, [*own, *pages])
        if name in own:
            return self.view.panel(name)
        if name not in self._pages:
            self._pages[name] = page_panel(pages[name])
        return self._pages[name]

"""A template with its numbers filled in."""

import math
from contextlib import suppress
from typing import NamedTuple

from nntui.course.revision.example import Example, Random, UnfitError, exact, shown
from nntui.course.revision.generators import GENERATORS
from nntui.course.revision.templates import PartTemplate, Template
from nntui.views.facts import Fact, Slips


class Part(NamedTuple):
    question: str
    fact: Fact
    answer: str
    hint: str
    worked: str


def draw(template: Template, random: Random) -> Example:
    while True:
        with suppress(UnfitError):
            return GENERATORS[template.name](random)


def part_of(template: PartTemplate, example: Example, random: Random, judged: bool = False) -> Part:
    """Only an answer that will be `judged` needs the likely mistakes, which are slow to find."""
    fill = example.fill
    if template.right:
        slips: Slips = [(fill(each.answer), fill(each.say)) for each in template.mistakes]
        choices = [right := fill(template.right), *(str(answer) for answer, _ in slips)]
        fact = Fact(right, (), slips, [choices[at] for at in random.permutation(len(choices))])
    else:
        fact = example.fact(fill(template.ask), judged)
        slips = [(example.fact(fill(name)).value, fill(say)) for name, say in template.mistakes]
        fact = fact._replace(slips=[*slips, *fact.slips])
    if isinstance(fact.value, float) and math.isfinite(fact.value):
        value = exact(fact.value)  # floats only come close, and a whole answer must be exact
        fact = fact._replace(value=int(value) if value.denominator == 1 else float(value))
    answer = shown(fact.value, example.decimals)
    return Part(fill(template.question), fact, answer, fill(template.hint), fill(template.worked))

"""The exercises, in order, and the stub that each starts from."""

import textwrap
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Exercise(NamedTuple):
    number: int
    name: str  # of the function
    title: str
    lesson: str
    parameters: str
    brief: str
    example: str  # the arguments of a call
    gives: str
    because: str
    hints: Sequence[str]
    uses: Sequence[str] = ()

    @property
    def module(self) -> str:
        return f"ex{self.number:02}_{self.name}"

    @property
    def file(self) -> str:
        return f"{self.module}.py"

    @property
    def signature(self) -> str:
        return f"{self.name}({self.parameters})"


_TABLES = tomllib.loads(Path(__file__).with_name("exercises.toml").read_text(encoding="utf-8"))
EXERCISES = [Exercise(number, **each) for number, each in enumerate(_TABLES["exercises"], 1)]
BY_NAME = {each.name: each for each in EXERCISES}

STUB = '''\
"""Exercise {it.number}: {it.title}

{brief}

For example,
    {it.name}({it.example})
gives {it.gives}, since {it.because}.

The lesson: nntui lessons open {it.lesson}
"""

import numpy as np
{imports}

def {it.signature}:
    raise NotImplementedError  # replace this line with your code


if __name__ == "__main__":  # for when you run this file yourself
    print({it.name}({it.example}))
'''


def stub(exercise: Exercise) -> str:
    imports = "".join(f"\nfrom {BY_NAME[each].module} import {each}" for each in exercise.uses)
    brief = textwrap.fill(exercise.brief, 79)
    return STUB.format(it=exercise, brief=brief, imports=imports + "\n" * bool(imports))

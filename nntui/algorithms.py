"""The algorithms on offer. Each has a module of its name in `experiments`, `report` and `views`.

They are imported by name when needed, so that a command pays only for its own.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Algorithm(NamedTuple):
    name: str
    title: str
    about: str
    datasets: tuple[str, ...]

    def module(self, layer: str) -> Any:
        return import_module(f"nntui.{layer}.{self.name}")


MAIN = Algorithm(
    "conformal",
    "Conformal predictor",
    "Step through Nearest Neighbour and its conformal predictor, one test sample at a time.",
    ("iris", "ionosphere"),
)
ALGORITHMS = {algorithm.name: algorithm for algorithm in [MAIN]}

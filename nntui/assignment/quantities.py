"""The results that an assignment can ask for."""

from typing import NamedTuple


class Quantity(NamedTuple):
    """One result on one data set."""

    dataset: str
    k: int | None  # None for the average false p-value
    usual_k: int = 1  # the assignment's, which goes without saying

    @property
    def kind(self) -> str:
        """Its name in an assignment file."""
        return {None: "false_p", self.usual_k: "error"}.get(self.k, f"error_k{self.k}")

    @property
    def column(self) -> str:
        return f"{self.dataset.replace('-', '_')}_{self.kind}"

    @property
    def what(self) -> str:
        usual = {None: "average false p-value", self.usual_k: "error rate"}
        return usual.get(self.k, f"{self.k}-NN error rate")

    @property
    def title(self) -> str:
        return f"{self.dataset} {self.what}"

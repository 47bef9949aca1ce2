"""Results that display themselves: as HTML in a notebook, and as text anywhere else."""

from nntui.report.blocks import Block
from nntui.report.html import as_html
from nntui.report.text import as_text


class Shown:
    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self.blocks()).rstrip()

    def _repr_html_(self) -> str:
        return as_html(self.blocks())

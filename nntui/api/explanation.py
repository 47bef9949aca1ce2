"""The working for one test sample, able to display itself."""

from dataclasses import dataclass

from nntui.engine.conformal.explanation import Explanation
from nntui.methods.conformal.wording import certainty
from nntui.methods.conformal.working import Working
from nntui.report.blocks import Block, Heading, Paragraph
from nntui.report.html import as_html
from nntui.report.shown import Shown


@dataclass(frozen=True, eq=False, repr=False)
class ShownExplanation(Shown, Explanation):
    def blocks(self, with_picture: bool = False) -> list[Block]:
        working = Working(self, [each.label for each in self.postulates])
        return [
            Heading(f"One test sample: {certainty(self)}"),
            *(working.picture() if with_picture else []),
            working.table(),
            Paragraph(working.legend()),
            *working.each_label(),
        ]

    def _repr_html_(self) -> str:
        return as_html(self.blocks(with_picture=True))

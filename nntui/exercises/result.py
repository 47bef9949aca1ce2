"""What a check found. It leaves the child process as JSON, so none of the student's objects do."""

import json
from typing import Any, Literal, NamedTuple

from nntui.plots.chart import Chart, Series
from nntui.report.blocks import Block, Charts, Code, Heading, Paragraph, Table

KINDS: dict[str, Any] = {each.__name__: each for each in (Heading, Paragraph, Code, Table)}


class Result(NamedTuple):
    state: Literal["passed", "failed", "unwritten"]
    headline: str
    blocks: list[Block]
    file: str = ""  # the one to edit, if it is not the exercise's own

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    def to_json(self) -> str:
        blocks = [[type(each).__name__, *each] for each in self.blocks]
        fields = [self.state, self.headline, blocks, self.file]
        return json.dumps(fields, default=lambda array: array.tolist())

    @staticmethod
    def from_json(text: bytes) -> "Result":
        state, headline, blocks, file = json.loads(text)
        return Result(state, headline, [_block(*each) for each in blocks], file)


def failed(headline: str, advice: str, *more: Block) -> Result:
    return Result("failed", headline, [*more, Paragraph(advice)])


def _block(kind: str, *fields: Any) -> Block:
    if kind in KINDS:
        block: Block = KINDS[kind](*fields)
        return block
    charts = [Chart(*each)._replace(series=[Series(*s) for s in each[3]]) for each in fields[0]]
    return Charts(charts, fields[1])

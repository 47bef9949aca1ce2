"""An estimator in a notebook: its parameters, and what it has learnt."""

from typing import Any

import numpy as np

from nntui.report.blocks import Block, Heading, Table
from nntui.text import brief, counted, printable, shortened

MOST_ITEMS = 8


def estimator_blocks(estimator: Any) -> list[Block]:
    learnt = {
        name: value
        for name, value in vars(estimator).items()
        if name.endswith("_") and not name.startswith("_") and value is not None
    }
    blocks: list[Block] = [
        Heading(f"{type(estimator).__name__} · {'fitted' if learnt else 'not fitted yet'}")
    ]
    for title, values in (("parameter", estimator.get_params(deep=False)), ("learnt", learnt)):
        if rows := [[name, _brief(value)] for name, value in values.items()]:
            blocks.append(Table([title, "value"], rows, 2))
    return blocks


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        if value.ndim > 1 or len(value) > MOST_ITEMS:
            return f"an array of shape {value.shape}"
        return f"[{', '.join(map(_brief, value.tolist()))}]"
    if isinstance(value, (list, tuple)):
        return counted(len(value), "item")
    value = value.item() if isinstance(value, np.generic) else value
    return brief(value, 4) if isinstance(value, float) else shortened(printable(repr(value)))

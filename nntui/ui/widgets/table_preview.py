"""A user's table as it is being read: each column's part, and the verdict."""

from collections.abc import Iterator

from rich.text import Text

from nntui.datasets.reader.preview import Preview
from nntui.text import counted, printable, shortened
from nntui.views.lines import clickable, line
from nntui.views.panel import Body, Grid, Panel, prose

CELL_WIDTH, GAP, HEAD_LINES = 18, 2, 2


def table_panel(preview: Preview, cursor: int, top: int) -> Panel:
    """The rows from `top`, and as many columns around `cursor` as there is room for."""
    table, names = preview.outline.samples, preview.outline.names()

    def draw(width: int, height: int) -> Body:
        shown = range(top, min(top + max(height - HEAD_LINES, 1), len(table)))
        rows = {row: table.row(row) for row in shown}
        margin = [line(), line(("line", "muted"))]
        margin += [
            line((str(table.lines[row]), "bad" if row == preview.row else "muted")) for row in shown
        ]
        room = width - _width(margin) - 2 * (GAP + 1)  # two gaps may be marked
        found: dict[int, list[Text]] = {}
        for column in _by_priority(cursor, len(names), preview):
            cells = _column(preview, column, names[column], rows, column == cursor)
            room -= _width(cells) + GAP
            if room < 0 and found:
                break
            found[column] = cells
        chosen = [margin]
        for column in sorted(found):
            if column and column - 1 not in found:
                chosen.append([line(), *[line(("…", "muted"))] * (len(margin) - 1)])
            chosen.append(found[column])
        header, *body = zip(*chosen, strict=True)
        return Grid(header, body, ">" * len(chosen), GAP)

    size = f"{counted(len(table), 'row')} · {counted(len(names), 'column')}"
    return Panel("Preview", draw, size)


def _by_priority(cursor: int, count: int, preview: Preview) -> Iterator[int]:
    """The label stays in view, however wide the table is."""
    label = [preview.roles.label] if preview.roles else []
    nearest = sorted(range(count), key=lambda column: abs(column - cursor))
    yield from dict.fromkeys([cursor, *label, *nearest])


def _column(
    preview: Preview, column: int, name: str, rows: dict[int, list[str]], selected: bool
) -> list[Text]:
    roles, part, style = preview.roles, "", ""
    if roles and column == roles.label:
        part, style = "label", "callout"
    elif roles and column in roles.text:
        part = "one-hot" if column in roles.kept else "text"
    elif roles:
        part, style = ("left out", "faint") if column in roles.left_out else ("feature", "")
    cells = [
        line((part, {"label": "callout", "text": "bad"}.get(part, "muted"))),
        line((shortened(name, CELL_WIDTH), "selected" if selected else style or "strong")),
    ]
    for row, typed in rows.items():
        text = shortened(typed[column], CELL_WIDTH) if column < len(typed) else ""
        wrong = row == preview.row and preview.column in (column, None)
        cells.append(line((text or "(empty)", "bad") if wrong else (text, style)))
    return [clickable(cell, f"go_to({column})") for cell in cells]


def _width(cells: list[Text]) -> int:
    return max(cell.cell_len for cell in cells)


def verdict_panel(preview: Preview, remedies: Text, fix: Text) -> Panel:
    if preview.dataset:
        first, *others = preview.dataset.notes
        return prose("Ready", line(("✓ ", "good"), first), *others)
    count = len(preview.problems)
    problems = [line(("✗ ", "bad"), printable(each)) for each in preview.problems]
    keys = [each for each in (remedies, fix) if each]
    if count == 1:
        return prose("Not ready", *problems, *keys)
    # The keys come first, since a long list runs off the screen.
    return prose(f"Not ready: {count} problems", *keys, *problems)

"""DataFrames and the like, as rows of traced values in the order in which they are shown.

Where that order is in doubt, a table is one value, with only what all its entries share.
"""

from collections.abc import Iterable

from nntui.marking.notebook.containers import (
    ROW,
    entries,
    has_item,
    is_table,
    literal,
    mapping,
    position,
    with_item,
)
from nntui.marking.notebook.values import Value, merged, sequence, shared

_HEADER = (ROW, Value())  # by which a table is known when it has no rows, or only named ones


def of_tables(
    name: str, owner: Value, given: list[Value], options: dict[str, Value]
) -> Value | None:
    """The result of a call that makes a table, or shows one."""
    match name:
        case "PrettyTable" | "Table":
            return mapping([_HEADER])
        case "DataFrame":
            return _frame(given[0] if given else options.get("data"), options)
        case "iterrows" if is_table(owner) and _rows(owner):
            return sequence(sequence([Value(), each]) for each in _rows(owner))
        case "format" | "set_caption" | "hide" if is_table(owner):  # of its style
            return owner
    return None


def _frame(data: Value | None, options: dict[str, Value]) -> Value | None:
    index, columns = (options.get(each, Value()) for each in ("index", "columns"))
    if data is None:
        row = mapping((each, Value()) for each in entries(columns))
        return mapping([_HEADER, *((each, row) for each in entries(index))])
    if not data.items:
        return None
    has_keys = any(each.keys for each in data.items)
    if ("columns" in options and (data.keys or has_keys)) or (
        "index" in options and data.keys and has_keys
    ):
        return merged([data])  # they pick entries by name
    return _table(data.items) if data.keys is None else transposed(data)


def _table(rows: Iterable[Value]) -> Value:
    """Its rows have no keys, since `table[0]` is a column."""
    return mapping((ROW, each) for each in rows)


def _pairs(table: Value) -> list[tuple[Value, Value]]:
    return [each for each in zip(table.keys or (), table.items, strict=True) if each != _HEADER]


def _rows(table: Value) -> list[Value]:
    return [row for _, row in _pairs(table)]


def transposed(table: Value) -> Value:
    rows = _rows(table) if is_table(table) else table.items
    columns = [each.items for each in rows]
    names = {tuple(map(literal, each.keys or ())) for each in rows}
    if len({*map(len, columns)}) != 1 or not columns[0] or len(names) > 1:
        return merged([table])
    return _table(map(sequence, zip(*columns, strict=True)))


def with_row(table: Value, key: Value, row: Value) -> Value:
    """After `table.loc[key] = row`, or `table.loc[key, column] = entry`."""
    if not is_table(table) or row.keys:
        return shared([table, row])
    if key.items:
        at = position(table, key.items[0])
        if at is None or not has_item(table.items[at], key.items[-1]):
            return shared([table, row])
        key, row = key.items[0], with_item(table.items[at], key.items[-1], row)
    if key != ROW and has_item(table, key):
        return with_item(table, key, row)
    return mapping([_HEADER, *_pairs(table), (key, row)])


def with_column(table: Value, name: Value, column: Value) -> Value:
    """After `table[name] = column`."""
    pairs = _pairs(table) or [(ROW, mapping([]))] * len(column.items)
    if not pairs or len(pairs) != len(column.items) or column.keys:
        return shared([table, column])
    rows = (
        (key, sequence([row, entry]) if row.keys is None else with_item(row, name, entry))
        for (key, row), entry in zip(pairs, column.items, strict=True)
    )
    return mapping([_HEADER, *rows])

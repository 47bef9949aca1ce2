"""Lists, dictionaries and objects of traced values. Each entry keeps its own history."""

from collections.abc import Iterable
from itertools import product, repeat
from typing import Any

from nntui.marking.notebook.values import (
    AS_ARRAY,
    TEST,
    UNKNOWN,
    Value,
    constant,
    joined,
    merged,
    only,
    sequence,
)
from nntui.marking.notebook.vocabulary import ERROR, FALSE_P

MOST_ENTRIES, MOST_RESULTS, LARGEST_KEY = 30, 8, 8
EMPTY = Value(keys=())  # a dictionary, or an object with no attributes yet
ROW = Value("\0")  # the key of each row of a table
_COPIES = {"list", "tuple", "dict", "array", "asarray", "round", "around", "tolist", "copy"}
_COPIES |= {"str", "repr", "dumps", "tqdm", "_asdict", "asdict", "vars", "Markdown", "HTML"}
_COPIES |= {"Latex", "Series", "to_string", "to_markdown", "tabulate", "set_index", "rename_axis"}
_COPIES |= {"get_string", "to_html", "to_frame", "pformat"}


def mapping(pairs: Iterable[tuple[Value, Value]]) -> Value:
    """A dictionary, or an object by the names of its attributes."""
    keys, items = (*zip(*pairs, strict=True),) or ((), ())
    keys = tuple(each if each.size <= LARGEST_KEY else merged([each]) for each in keys)
    whole = sequence(items)
    datasets = whole.datasets.union(*(key.datasets for key in keys))
    known = keys if len(whole.items) == len(keys) else None
    size = whole.size + sum(each.size for each in keys if each.items)
    return whole._replace(keys=known, datasets=datasets, size=size)


def record(fields: dict[str, Value]) -> Value:
    return mapping((constant(name), value) for name, value in fields.items())


def is_table(value: Value) -> bool:
    return ROW in (value.keys or ())


def literal(key: Value) -> object:
    """The key itself, if it is known, even as a tuple or a formatted string."""
    parts = tuple(map(literal, key.items))
    return parts if parts and UNKNOWN not in parts else key.constant


def position(owner: Value, index: Value) -> int | None:
    if not owner.items:
        return None
    key = literal(index)
    if owner.keys is not None and isinstance(key, str | tuple | int | float):
        return next((at for at, each in enumerate(owner.keys) if literal(each) == key), None)
    is_within = isinstance(key, int) and -len(owner.items) <= key < len(owner.items)
    return key % len(owner.items) if is_within and isinstance(key, int) else None


def has_item(owner: Value, index: Value) -> bool:
    return position(owner, index) is not None


def _is_new_key(owner: Value, key: object) -> bool:
    if owner.keys is None or not isinstance(key, str | int):
        return False
    return all(type(each.constant) is type(key) and each != ROW for each in owner.keys)


def _is_cell(owner: Value, index: Value) -> bool:
    """Whether the index is a row that is known, and a column of it."""
    row = position(owner, index.items[0]) if len(index.items) == 2 else None
    return row is not None and has_item(owner.items[row], index.items[1])


def as_size_of(data: Value, size: Value) -> Value:
    """A size, or an index below it, may be left over from another data set by mistake."""
    is_other = (
        only(data.datasets) and data.origins and size.origins and size.datasets != data.datasets
    )
    return size._replace(datasets=data.datasets, origins=data.origins) if is_other else size


def item_of(owner: Value, index: Value) -> Value:
    key = index.constant
    if (at := position(owner, index)) is not None:
        item = owner.items[at]
    elif owner.latest and owner.latest[0] == literal(index):
        item = owner.latest[1]
    elif isinstance(owner.constant, str) and isinstance(key, int):
        item = constant(owner.constant[key:][:1])
    elif _is_cell(owner, index):
        item = item_of(item_of(owner, index.items[0]), index.items[1])
    elif _is_new_key(owner, key):  # of a defaultdict
        item = Value(size=0)
    elif owner.order and isinstance(key, int) and key >= 0:
        item = merged([owner])._replace(neighbours=key + 1)
    else:
        is_false_p = owner.from_p_values and index.quantity == ERROR  # as in `P[labels != y]`
        item = merged([owner, as_size_of(owner, index)])._replace(
            quantity=FALSE_P if is_false_p else owner.quantity,
            order=index.order or AS_ARRAY * _has_sorted_rows(owner),
            picked=index.quantity,
        )
    return item.called(key) if isinstance(key, str) else item


def sliced(owner: Value, start: Value, end: Value) -> Value:
    """Taking the first few of the sorted training samples tells K, whatever it is called."""
    first, last = start.constant, end.constant
    if isinstance(first, int | None) and isinstance(last, int | None):
        if isinstance(owner.constant, str):
            return constant(owner.constant[first:last])
        if owner.order and last and last > 0:
            return merged([owner, end])._replace(neighbours=last - (first or 0), order=owner.order)
        if owner.rows == TEST and last and last % 5 == 0:  # a trial on a round number of samples
            return merged([owner])._replace(altered=True)
        if len(owner.items) > 1 and owner.keys is None:
            return sequence(owner.items[first:last])
    return merged([owner, start, end])._replace(quantity=owner.quantity)


def with_item(owner: Value, index: Value, value: Value) -> Value:
    """After `owner[index] = value`."""
    at, items = position(owner, index), [*owner.items]
    keys = owner.keys if owner.size else ()
    if at is not None:
        items[at] = value
        return sequence(items) if keys is None else mapping(zip(keys, items, strict=True))
    if _is_cell(owner, index):
        row, column = index.items
        return with_item(owner, row, with_item(item_of(owner, row), column, value))
    if keys is not None and len(keys) < MOST_ENTRIES and literal(index) is not UNKNOWN:
        return mapping(zip([*keys, index], [*items, value], strict=True))
    is_result = value.origins and not value.items and isinstance(literal(index), str | tuple)
    return merged([owner, value])._replace(
        quantity=value.quantity or owner.quantity,
        latest=(literal(index), value._replace(latest=None)) if is_result else None,
    )


def with_sorted_keys(owner: Value) -> Value:
    """As `pprint` shows it."""
    items = map(with_sorted_keys, owner.items)
    if not owner.keys:
        return owner._replace(items=tuple(items))
    keys: list[Any] = [*map(literal, owner.keys)]
    try:
        rows = sorted(zip(keys, owner.keys, items, strict=True), key=lambda each: each[0])
    except TypeError:  # some are not known
        return merged([owner])
    return mapping((key, item) for _, key, item in rows)


def extended(owner: Value, more: Value) -> Value:
    """After `owner.extend(more)` or `owner.update(more)`."""
    if owner.keys is not None and more.keys is not None:
        for key, item in zip(more.keys, more.items, strict=True):
            owner = with_item(owner, key, item)
        return owner
    is_listed = not owner.size or 0 < len(owner.items) < MOST_ENTRIES
    if is_listed and more.items and owner.keys is None:
        return sequence([*owner.items, *more.items])
    quantity = more.quantity or owner.quantity
    return merged([owner, more])._replace(quantity=quantity, picked=more.picked)


def entries(owner: Value) -> tuple[Value, ...]:
    """What a loop over it meets, if that is known."""
    if isinstance(owner.constant, str):
        return tuple(map(constant, owner.constant[: MOST_ENTRIES + 1]))
    return owner.items if owner.keys is None else () if is_table(owner) else owner.keys


def _has_sorted_rows(owner: Value) -> bool:
    return owner.order == AS_ARRAY and not owner.neighbours


def any_entry(owner: Value) -> Value:
    return merged([owner])._replace(order=AS_ARRAY) if _has_sorted_rows(owner) else merged([owner])


def unpacked(owner: Value, count: int, star: int | None) -> Iterable[Value]:
    """`star` is the place of the target that takes the rest."""
    if star is not None and len(items := entries(owner)) >= count:
        end = star + len(items) - count + 1
        return (*items[:star], sequence(items[star:end]), *items[end:])
    if len(owner.items) == count:
        return owner.items
    if owner.order and owner.neighbours == count:
        return (item_of(owner, Value(at)) for at in range(count))
    return repeat(merged([owner]), count)


def rearranged(name: str, owner: Value, arguments: list[Value]) -> Value | None:
    """The result of a built-in function or a method that only moves entries about."""
    first = arguments[0] if arguments else Value()
    pairs = [(each.items[0], each.items[1]) for each in first.items if len(each.items) == 2]
    match name:
        case "items" if owner.keys:
            return sequence(map(sequence, zip(owner.keys, owner.items, strict=True)))
        case "keys" | "values" if owner.keys:
            return sequence(owner.keys if name == "keys" else owner.items)
        case "get" if has_item(owner, first):
            return item_of(owner, first)
        case "defaultdict" | "OrderedDict" if not first.items:
            return EMPTY
        case "list" if not arguments:
            return sequence([])
        case "list" | "tuple" if first.keys and not is_table(first):
            return sequence(first.keys)
        case "zeros" | "empty" if len(first.items) == 2:
            return _blank_array(*(each.constant for each in first.items))
        case "zeros" | "empty" if (
            isinstance(size := first.constant, int) and 1 < size <= MOST_RESULTS
        ):
            return sequence([Value()] * size)
        case "dict" if pairs and len(pairs) == len(first.items) and first.keys is None:
            return mapping(pairs)
        case "len" if len(first.items) > 1 and not first.quantity:
            return Value(len(first.items))
        case "range" | "arange" if 0 < len(arguments) <= 3:
            return _range([each.constant for each in arguments])
        case "enumerate" if first.items:
            start = arguments[-1].constant
            numbered = enumerate(entries(first), start if isinstance(start, int) else 0)
            return sequence(sequence([Value(at), each]) for at, each in numbered)
        case "zip" if any(each.items for each in arguments):
            columns = (entries(each) or repeat(merged([each])) for each in arguments)
            return sequence(map(sequence, zip(*columns, strict=False)))
        case "product" if len(arguments) == 2 and all(each.items for each in arguments):
            return sequence(map(sequence, product(*map(entries, arguments))))
        case "join" if first.items and isinstance(owner.constant, str):
            return joined([part for each in entries(first) for part in (owner, each)][1:])
        case _ if name in _COPIES:
            return next((each for each in (owner, first) if each.items or each.order), None)
    return None


def _blank_array(rows: object, columns: object) -> Value | None:
    """One that is small enough to be for results."""
    if not isinstance(rows, int) or not isinstance(columns, int) or min(rows, columns) < 1:
        return None
    is_small = rows * columns <= MOST_ENTRIES
    return sequence([sequence([Value()] * columns)] * rows) if is_small else None


def _range(bounds: list[object]) -> Value | None:
    """A few rounds, or a sweep from 1 such as one over K. Longer loops are over samples."""
    ends = [each for each in bounds if isinstance(each, int) and 0 <= each < 1000]
    if len(ends) != len(bounds) or not ends[-1]:
        return None
    counts = range(*ends)
    is_short = len(counts) <= (MOST_ENTRIES if counts.start else 3)
    return sequence(map(Value, counts)) if is_short else None

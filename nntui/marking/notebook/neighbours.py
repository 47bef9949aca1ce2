"""The ways in which code takes the first few entries of a sorted list."""

import ast


def end_of_first(index: ast.expr) -> ast.expr | None:
    """The `n` of `[:n]`, `[0:n]` or `[:, :n]`."""
    match index:
        case ast.Slice(None | ast.Constant(0), end, None):
            return end
        case ast.Tuple([ast.Slice(None, None, None), columns]):
            return end_of_first(columns)
    return None


def first_entries_of(items: list[ast.expr]) -> str:
    """The `a` of `[a[0], a[1], a[2]]`, also as `[a[0][1], …]` or `[y[a[0]], …]`."""
    names = [_indexed(item, at) for at, item in enumerate(items)]
    return min(set.intersection(*names), default="") if len(names) > 2 else ""


def _indexed(node: ast.expr, at: int) -> set[str]:
    match node:
        case ast.Subscript(ast.Name(name), ast.Constant(index)) if index == at:
            return {name}
        case ast.Subscript(owner, part):
            return _indexed(owner, at) | _indexed(part, at)
    return set()

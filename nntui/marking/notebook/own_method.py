"""Whether a notebook has a method of its own, beside any that it takes from a library."""

import ast
import re

from nntui.marking.cells import Cell

_MEASURES = re.compile(
    r"(?i)\*\* ?(?:2|0?\.5|\(1 ?/)|sqrt|norm\(|dist|square|einsum|pow|argsort|argpartition|euclid"
    r"|%run"
)


def measuring(cells: list[Cell]) -> list[int]:
    """The cells whose code looks like measuring distances."""
    return [cell.number for cell in cells if _MEASURES.search("\n".join(cell.uncommented()))]


def is_measuring_used(cells: list[tuple[Cell, ast.Module | None]]) -> bool:
    """It is not if it lies in a function that nothing calls, or in a cell that only failed."""
    functions: dict[str, str] = {}
    used = []
    for cell, tree in cells:
        lines = cell.uncommented()
        for node in tree.body if tree else ():
            if isinstance(node, ast.FunctionDef) and not node.decorator_list:
                part = slice(node.lineno - 1, node.end_lineno)
                functions[node.name] = functions.get(node.name, "") + "\n".join(lines[part])
                lines[part] = [""] * len(lines[part])
        if cell.lines or not cell.errors:
            used.append("\n".join(lines))
    for text in used:  # which grows by the functions that each part names
        if _MEASURES.search(text):
            return True
        used += [functions.pop(name) for name in {*re.findall(r"\w+", text)} & functions.keys()]
    return False

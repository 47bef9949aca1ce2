"""The ways in which code picks every label but the true one."""

import ast
import re

_LABEL = re.compile(r"(?i)[yt]|y_?(?:i|te\w*)|\w*(?:label|true|truth|actual)\w*")


def leaves_out_true_label(node: ast.expr) -> bool:
    """Of p-values: `sum(p) - p[y]`, or with two labels, `p[1 - y]` and `p_value(x, -y)`."""
    match node:
        case ast.BinOp(ast.Call(ast.Name("sum") | ast.Attribute(attr="sum")), ast.Sub(), right):
            match right:
                case ast.Call(ast.Attribute(part, "sum"), []) | ast.Call(_, [part]):
                    return isinstance(part, ast.Subscript)
            return isinstance(right, ast.Subscript)
        case ast.Call(ast.Attribute(attr="delete"), [_, label]):
            return _is_label(label)
        case ast.Subscript(slice=index):
            return _is_other_label(index)
        case ast.Call(args=arguments):
            return any(map(_is_other_label, arguments))
    return False


def _is_other_label(node: ast.expr) -> bool:
    match node:
        case ast.List(items) | ast.Tuple(items):
            return any(map(_is_other_label, items))
        case ast.UnaryOp(ast.USub(), label) | ast.BinOp(ast.Constant(1), ast.Sub(), label):
            return _is_label(label)
    return False


def _is_label(node: ast.expr) -> bool:
    name = node.value if isinstance(node, ast.Subscript) else node
    return isinstance(name, ast.Name) and bool(_LABEL.fullmatch(name.id))


def are_other_labels(iterable: ast.expr) -> bool:
    """Whether a loop goes over the likes of `labels - {y}` or `labels[labels != y]`."""
    return any(map(_excludes, ast.walk(iterable)))


def _excludes(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(_, ast.Sub(), ast.Set([_])) | ast.Compare(ops=[ast.NotEq()]):
            return True
    return isinstance(node, ast.Attribute) and node.attr in ("setdiff1d", "difference")

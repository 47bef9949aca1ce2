"""Rarer forms of Python, rewritten as the commoner ones that mean the same."""

import ast

YIELDED, HELD, HELD_OPTIONS = "<yielded>", "<held>", "<held options>"  # no variable has these names
INHERITED = "<inherited>"
_ENTRY = ast.Name("<entry>")


def _call(
    place: ast.expr, function: ast.expr, arguments: list[ast.expr], *options: str
) -> ast.Call:
    keywords = [ast.keyword(None, ast.Name(each)) for each in options]
    return ast.copy_location(ast.Call(function, arguments, keywords), place)


def statement(node: ast.stmt) -> list[ast.stmt]:
    """Nothing, if it is none of these."""
    match node:
        case ast.Expr(ast.Yield(ast.expr() as value)):
            return [ast.Expr(_call(value, ast.Attribute(ast.Name(YIELDED), "append"), [value]))]
        case ast.Expr(ast.Call(ast.Attribute(ast.IfExp(test, one, other), name), arguments)):
            then, otherwise = (
                ast.Expr(_call(test, ast.Attribute(each, name), arguments)) for each in (one, other)
            )
            return [ast.If(test, [then], [otherwise])]
        case ast.While(
            ast.Compare(ast.Name(name) as count, [ast.Lt() | ast.LtE() as op], [end]) as test,
            [*body, ast.AugAssign(ast.Name(same), ast.Add(), step)],
        ) if name == same:
            end = ast.BinOp(end, ast.Add(), ast.Constant(1)) if isinstance(op, ast.LtE) else end
            return [ast.For(count, _call(test, ast.Name("range"), [count, end, step]), body, [])]
        case ast.Match(subject, cases):
            rest: list[ast.stmt] = []
            for case in reversed(cases):
                match case:
                    case ast.match_case(ast.MatchAs(None), None):
                        rest = case.body
                    case ast.match_case(ast.MatchValue(value), None):
                        rest = [ast.If(ast.Compare(subject, [ast.Eq()], [value]), case.body, rest)]
                    case _:
                        rest = [ast.If(_ENTRY, case.body, rest)]
            return rest
    return []


def behind_super(method: ast.Attribute, signature: ast.arguments) -> ast.Attribute | None:
    """`super().fit` as `self.fit`, in a method with this signature."""
    match method.value, signature.args:
        case ast.Call(ast.Name("super")), [instance, *_]:
            return ast.Attribute(ast.Name(instance.arg), method.attr)
    return None


def option(node: ast.keyword) -> ast.expr:
    """A generator that is made for this call alone gives what its seed gives."""
    match node.arg, node.value:
        case "random_state", ast.Call(
            ast.Name("RandomState") | ast.Attribute(_, "RandomState"), [seed]
        ):
            return seed
    return node.value


def returns_several(decorator: list[ast.stmt]) -> bool:
    """Whether it adds to a function's result, as with a timing. Other decorators can be ignored."""
    nodes = (node for each in decorator for node in ast.walk(each))
    return any(isinstance(e, ast.Return) and isinstance(e.value, ast.Tuple) for e in nodes)


def decorated(decorator: ast.expr, function: str) -> ast.expr:
    return _call(decorator, decorator, [ast.Name(function)])


def mapped(name: str, node: ast.Call) -> ast.expr:
    """`map` or `starmap` over one iterable, as a comprehension."""
    function, iterable = node.args
    call = _call(node, function, [_ENTRY if name == "map" else ast.Starred(_ENTRY)])
    return ast.ListComp(call, [ast.comprehension(_ENTRY, iterable, [], 0)])


def partial(node: ast.Call) -> ast.expr:
    """As a lambda, whose scope must hold the arguments that are given now."""
    signature = ast.arguments([], [], ast.arg("<more>"), [], [], ast.arg("<options>"), [])
    arguments: list[ast.expr] = [ast.Starred(ast.Name(each)) for each in (HELD, "<more>")]
    return ast.Lambda(signature, _call(node, node.args[0], arguments, HELD_OPTIONS, "<options>"))

"""The numbers that are typed into a notebook's code, to tell them from those that it computes."""

import ast
import re

from nntui.diagnosis.claims import Claim
from nntui.marking.notebook.values import Value

_DECIMAL = re.compile(r"\d*\.\d+")


class Literals:
    def __init__(self) -> None:
        self._in_strings: set[str] = set()  # of the latest cell
        self._floats: set[float] = set()  # too long to be settings, such as ε = 0.125

    def read(self, tree: ast.Module) -> None:
        self._in_strings = set()
        pending: list[ast.AST] = [tree]
        while pending:
            match node := pending.pop():
                case ast.Assert() | ast.Compare() | ast.FunctionDef() | ast.Expr(ast.Constant()):
                    pass  # checks and documentation may quote a computed result
                case ast.Constant(str(text)):
                    self._in_strings.update(_DECIMAL.findall(text))
                case ast.Constant(float(number)) if round(number, 3) != number:
                    self._floats.add(number)
                case ast.Name() | ast.Constant():
                    pass
                case _:
                    pending += ast.iter_child_nodes(node)

    def spell_out(self, claim: Claim, value: Value) -> bool:
        """Whether this number in the latest cell's output was typed. `value` was printed there."""
        if value.origins:
            return False
        if isinstance(value.constant, float) and value.constant not in (0, 1):
            return claim.same_as(claim._replace(value=value.constant))
        return claim.text.rstrip("% ") in self._in_strings or claim.value in self._floats

"""Small integer expressions, such as "5 + damage". They are parsed, and never passed to `eval`."""

import ast
from collections.abc import Collection, Mapping
from typing import Final

from knockabout.errors import InputError, unknown

LONGEST: Final = 100
_FUNCTIONS: Final = ("min", "max")


class Amount:
    """Whole numbers and `names`, with + - * /, brackets, min and max. Division rounds down."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        if len(text) > LONGEST:
            raise InputError(f"an amount is limited to {LONGEST} characters")
        self.text: Final = text.strip().lower()
        try:
            self._tree: Final = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError):
            raise self._unreadable() from None
        self._check(self._tree, names)

    def value(self, values: Mapping[str, int]) -> int:
        return _value(self._tree, values)

    def _check(self, node: ast.expr, names: Collection[str]) -> None:
        parts: list[ast.expr] = []
        if isinstance(node, ast.Name):
            if node.id not in names:
                raise unknown("number", node.id, names)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
            parts = [node.operand]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub | ast.Mult):
            parts = [node.left, node.right]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            if not _whole_number(node.right):
                raise InputError(f'"{self.text}" can divide only by a plain number other than 0')
            parts = [node.left]
        elif isinstance(node, ast.Call) and _function(node) in _FUNCTIONS:
            parts = node.args
        elif _whole_number(node) is None:
            raise self._unreadable()
        for part in parts:
            self._check(part, names)

    def _unreadable(self) -> InputError:
        return InputError(f'"{self.text}" is not an amount, such as "2 * level + 1"')

    def __str__(self) -> str:
        return self.text


def _whole_number(node: ast.expr) -> int | None:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def _function(call: ast.Call) -> str:
    is_plain = bool(call.args) and not call.keywords
    return call.func.id if isinstance(call.func, ast.Name) and is_plain else ""


def _value(node: ast.expr, values: Mapping[str, int]) -> int:
    if isinstance(node, ast.Name):
        return values[node.id]
    if isinstance(node, ast.UnaryOp):
        return _value(node.operand, values) * (-1 if isinstance(node.op, ast.USub) else 1)
    if isinstance(node, ast.Call):
        found = [_value(argument, values) for argument in node.args]
        return min(found) if _function(node) == "min" else max(found)
    if not isinstance(node, ast.BinOp):
        return _whole_number(node) or 0
    left, right = _value(node.left, values), _value(node.right, values)
    if isinstance(node.op, ast.Add):
        return left + right
    if isinstance(node.op, ast.Sub):
        return left - right
    return left * right if isinstance(node.op, ast.Mult) else left // right

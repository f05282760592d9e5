"""Finds the amounts in a sheet's text, such as `15/30(飛行)` or `(17+2)m` (T5, T11, T12).

A slash or a comma outside brackets separates two amounts. Brackets hold either arithmetic, which is the only place
where a slash divides, or a note, whose numbers are ignored. Arithmetic is parsed and never executed.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

AmountUnit = Literal["m", "ft", "cells"]

_OPENING_BRACKETS = "([{<【〔《〈「『"
_CLOSING_BRACKETS = ")]}>】〕》〉」』"
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9](?![0-9]))")
_SIGNS = str.maketrans("×÷−", "*/-")
_UNITS: Mapping[AmountUnit, str] = {
    "m": "m(?![a-z])|met(?:er|re)s?|メートル",
    "ft": "ft|feet|フィート",
    "cells": "マス|sq[a-z]*",
}
_UNIT = re.compile("|".join(f"(?P<{unit}>{spellings})" for unit, spellings in _UNITS.items()))

# These search a text in which each bracket is overwritten: with `#` if it holds arithmetic, and otherwise with `|`.
_PART = re.compile(r"[^/,、;\n]+")
_TERM = rf"(?:[0-9]+(?:\.[0-9]+)?|^\.[0-9]+|#+)(?:\s*(?:{'|'.join(_UNITS.values())}))?"
# A minus or a bare point counts only at the very start, so `Lv.5` holds 5.
_EXPRESSION = re.compile(rf"(?:^-)?{_TERM}(?:\s*[-+*]\s*[-+]?{_TERM})*")

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+")
_RANGE = re.compile(r"([0-9]+)\s*-\s*([0-9]+)")
_ARITHMETIC = re.compile(r"[-+*/(). 0-9]{1,200}")
_OPERATORS: Mapping[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


@dataclass(frozen=True, slots=True)
class Amount:
    """A number, the unit that follows it, and the words beside it, such as 飛行."""

    value: float
    unit: AmountUnit | None = None
    note: str = ""


@lru_cache(maxsize=256)
def find_amounts(text: str) -> tuple[Amount, ...]:
    """Returns the amounts in normalized text, in order."""
    text = _DECIMAL_COMMA.sub(".", text).translate(_SIGNS)
    masked = _mask_brackets(text)
    parts = (slice(*match.span()) for match in _PART.finditer(masked))
    return tuple(amount for part in parts for amount in _read_part(text[part].strip(), masked[part].strip()))


def _read_part(text: str, masked: str) -> Iterator[Amount]:
    matches = list(_EXPRESSION.finditer(masked))
    # Beside a plain number, a number in brackets is a note, as in `30(60)`.
    plain = [match for match in matches if _NUMBER.search(match[0])]
    for match in plain or matches[:1]:
        expression = text[match.start() : match.end()]
        value = _value_of(_UNIT.sub("", expression).strip())
        if value is not None:
            unit = next((name for name, spellings in _UNITS.items() if re.search(spellings, expression)), None)
            words = re.sub(r"[\W_]+", " ", f"{text[: match.start()]} {text[match.end() :]}")
            yield Amount(value, unit, words.strip())


def _value_of(expression: str) -> float | None:
    bounds = _RANGE.fullmatch(expression)
    if bounds and float(bounds[1]) < float(bounds[2]):
        return float(bounds[1])
    if _NUMBER.fullmatch(expression):
        return float(expression)
    return _calculate(expression)


def _calculate(expression: str) -> float | None:
    """Returns the value of numbers that are joined by + - * / and brackets, or None for anything else."""
    if not _ARITHMETIC.fullmatch(expression):
        return None
    # Python's grammar refuses a whole number with a leading zero.
    expression = _NUMBER.sub(lambda number: f" {float(number[0])} ", expression).strip()
    try:
        value = _evaluate(ast.parse(expression, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float(value)):
            return value
        case ast.UnaryOp(op=ast.UAdd()):
            return _evaluate(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_evaluate(node.left), _evaluate(node.right))
    raise ValueError("This is not arithmetic.")


def _mask_brackets(text: str) -> str:
    pieces: list[str] = []
    depth = start = 0
    for index, character in enumerate(text):
        if character in _OPENING_BRACKETS:
            start = start if depth else index
            depth += 1
        elif not depth:
            pieces.append("|" if character == "#" else character)
        elif character in _CLOSING_BRACKETS:
            depth -= 1
            if not depth:
                bracket = text[start : index + 1]
                pieces.append(("|" if _calculate(bracket) is None else "#") * len(bracket))
    # A bracket that is never closed runs to the end.
    return "".join(pieces).ljust(len(text), "|")

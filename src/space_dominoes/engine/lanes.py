"""Rows of float32 that compiled code holds in registers and works on all at once.

They are LLVM vectors, which it splits into whatever the CPU has: AVX-512, AVX2, NEON or scalars.
`+ - * /` work between two rows of one width, or a row and a number. All of this is for compiled code only.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

Lanes = Any

_numba: Any = extending
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = _numba.intrinsic(prefer_literal=True)
_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"lanes{width}")


_numba.register_model(LanesType)(
    lambda manager, lanes: _numba.models.PrimitiveModel(manager, lanes, ir.VectorType(_FLOAT, lanes.width))
)


def _widen(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    """A row as it is, or a number repeated in every lane."""
    if isinstance(kind, LanesType):
        return value
    blank = ir.Constant(ir.VectorType(_FLOAT, width), None)
    first = builder.insert_element(blank, context.cast(builder, value, kind, types.float32), _INDEX(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(_INDEX, width), None))


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """The last two arguments, as rows."""
    pairs = zip(values[-2:], signature.args[-2:], strict=True)
    return [_widen(context, builder, value, kind, signature.return_type.width) for value, kind in pairs]


def _row_among(*kinds: Any) -> LanesType | None:
    return next((kind for kind in kinds if isinstance(kind, LanesType)), None)


def _define_operator(operation: Any, instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = _operands(context, builder, signature, values)
        return getattr(builder, instruction)(*operands, flags=("contract",))

    _numba.type_callable(operation)(lambda _context: lambda left, right: _row_among(left, right))
    for kinds in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
        _numba.lower_builtin(operation, *kinds)(emit)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, values: Any, width: int) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), ir.VectorType(_FLOAT, width).as_pointer())


@_intrinsic
def load(_typing: Any, array: Any, _start: Any, width: Any) -> Any:
    """`load(array, start, width)`: the floats stored from `array[start]` on. The width is a constant."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, width.literal_value), align=4)

    return LanesType(width.literal_value)(array, types.int64, width), emit


@_intrinsic
def store(_typing: Any, array: Any, _start: Any, row: Any) -> Any:
    """`store(array, start, row)`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, signature, values, row.width), align=4)
        return context.get_dummy_value()

    return types.none(array, types.int64, row), emit


@_intrinsic
def filled(_typing: Any, number: Any, width: Any) -> Any:
    """`filled(number, width)`: a row of one number."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _widen(context, builder, values[0], number, width.literal_value)

    return LanesType(width.literal_value)(number, width), emit


@_intrinsic
def where(_typing: Any, _bits: Any, chosen: Any, other: Any) -> Any:
    """`where(bits, chosen, other)`: 64 lanes, from `chosen` where the word's bit is set."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flags = builder.bitcast(values[0], ir.VectorType(ir.IntType(1), 64))
        return builder.select(flags, *_operands(context, builder, signature, values))

    return LanesType(64)(types.int64, chosen, other), emit


@_intrinsic
def gate(_typing: Any, switch: Any, row: Any) -> Any:
    """`gate(switch, row)`: the row where the switch is positive, and 0 elsewhere."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        switches, lanes = _operands(context, builder, signature, values)
        zero = ir.Constant(lanes.type, None)
        return builder.select(builder.fcmp_ordered(">", switches, zero), lanes, zero)

    return switch(switch, row), emit


@_intrinsic
def square_root(_typing: Any, row: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(values[0].type, [values[0].type])
        name = f"llvm.sqrt.v{row.width}f32"
        declared = builder.module.globals.get(name) or ir.Function(builder.module, shape, name)
        return builder.call(declared, values)

    return row(row), emit


def _fold(instruction: str) -> Any:
    """Combine a row's halves until one lane is left, so that the order is the same on every CPU."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        row = values[0]
        while (half := row.type.count // 2) > 0:
            picks = [ir.Constant(ir.VectorType(_INDEX, half), [*range(at, at + half)]) for at in (0, half)]
            row = getattr(builder, instruction)(*(builder.shuffle_vector(row, row, pick) for pick in picks))
        return builder.extract_element(row, _INDEX(0))

    return emit


@_intrinsic
def total(_typing: Any, row: Any) -> Any:
    return types.float32(row), _fold("fadd")


@_intrinsic
def product(_typing: Any, row: Any) -> Any:
    return types.float32(row), _fold("fmul")

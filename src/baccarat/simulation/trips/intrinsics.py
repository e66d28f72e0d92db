"""Helping the compiler to keep the hot loop's values in registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def blank(_typing: Any, kind: Any) -> Any:
    """A record of this dtype on the stack, where the compiler can keep its fields in registers."""
    record = kind.dtype

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(record), zfill=True)

    return signature(record, kind), emit


@intrinsic  # type: ignore[untyped-decorator]
def as_int64_tuple(_typing: Any, stakes: Any) -> Any:
    """A tuple of any integers as one of 64-bit ones, which a loop can index."""
    alike = types.UniTuple(types.int64, len(stakes))

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.cast(builder, args[0], stakes, alike)

    return alike(stakes), emit


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def on_stack(_typing: Any, count: Any) -> Any:
    """An array of a constant number of zeros, which no other array can overlap."""
    array, length = types.int64[::1], count.literal_value

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        cell = ir.IntType(64)
        room = cgutils.alloca_once(builder, ir.ArrayType(cell, length), zfill=True)
        made, size = context.make_array(array)(context, builder), cgutils.intp_t
        data = builder.bitcast(room, cell.as_pointer())
        context.populate_array(
            made, data=data, shape=[size(length)], strides=[size(8)], itemsize=size(8), meminfo=None
        )
        return made._getvalue()

    return signature(array, count), emit


@intrinsic  # type: ignore[untyped-decorator]
def unlikely(_typing: Any, _condition: Any) -> Any:
    """The condition, marked so that the code which it guards is put out of the way."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bit = args[0].type
        expect = builder.module.declare_intrinsic(
            "llvm.expect", [bit], ir.FunctionType(bit, [bit] * 2)
        )
        return builder.call(expect, [args[0], cgutils.false_bit])

    return types.boolean(types.boolean), emit


@intrinsic  # type: ignore[untyped-decorator]
def opaque(_typing: Any, _number: Any) -> Any:
    """The number, with its origin hidden, so that no branch is made of how it came about."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        same = ir.FunctionType(args[0].type, [args[0].type])
        return builder.asm(same, "", "=r,0", args, side_effect=True)

    return types.int64(types.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def choose(_typing: Any, _condition: Any, _yes: Any, _no: Any) -> Any:
    """One of two numbers, on a condition that the processor could not guess."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), emit

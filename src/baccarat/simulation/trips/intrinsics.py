"""Numba intrinsics that steer how LLVM compiles the bettor's loop.

They keep its values in registers and avoid branches that the processor would mispredict. Callers
leave out the first parameter, `_typing`.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import signature
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def zeroed_record(_typing: Any, kind: Any) -> Any:
    """Return a zeroed record of this dtype on the stack, so that its fields can be registers."""
    record = kind.dtype

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(record), zfill=True)

    return signature(record, kind), emit


@intrinsic  # type: ignore[untyped-decorator]
def as_int64_tuple(_typing: Any, stakes: Any) -> Any:
    """Convert a tuple of mixed integer types to 64-bit integers, so that a loop can index it."""
    alike = types.UniTuple(types.int64, len(stakes))

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.cast(builder, args[0], stakes, alike)

    return alike(stakes), emit


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def on_stack(_typing: Any, count: Any) -> Any:
    """Return an array of `count` zeros on the stack. `count` must be a constant.

    The compiler knows that no other array overlaps it, and so can keep it in registers.
    """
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
    """Return the condition, and tell the compiler to optimise for its being false."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bit = args[0].type
        expect = builder.module.declare_intrinsic(
            "llvm.expect", [bit], ir.FunctionType(bit, [bit] * 2)
        )
        return builder.call(expect, [args[0], cgutils.false_bit])

    return types.boolean(types.boolean), emit


@intrinsic  # type: ignore[untyped-decorator]
def opaque(_typing: Any, _number: Any) -> Any:
    """Return the number unchanged, but hide from the compiler how it was computed.

    The compiler might otherwise turn that computation into a branch.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        same = ir.FunctionType(args[0].type, [args[0].type])
        return builder.asm(same, "", "=r,0", args, side_effect=True)

    return types.int64(types.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def choose(_typing: Any, _condition: Any, _yes: Any, _no: Any) -> Any:
    """Return `yes if condition else no` without a branch, for an unpredictable condition."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), emit

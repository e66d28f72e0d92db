"""A SIMD vector type for compiled code, which Numba does not have.

A vector holds a fixed number of values, called *lanes*, and an operator acts on all of them at
once. A comparison gives a *mask*, a vector of booleans. LLVM splits a vector to fit the registers
of whatever processor it runs on, so the same code works everywhere. With plain loops over the
lanes, LLVM would keep their state in memory instead of in registers.

Integers wrap around on overflow, and only comparisons take their sign into account. An index is a
flat position in a C-ordered array, and is not checked.

The functions are Numba intrinsics. Each is called at compile time with the *types* of its
arguments, and returns its signature and a function `emit` that generates the LLVM code. Callers
leave out the first parameter, `_typing`.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Simd: TypeAlias = Any
_I32 = ir.IntType(32)
# The number of 64-bit floats in the widest register: 8 with AVX-512, and otherwise taken to be 4.
FLOATS_IN_A_REGISTER = (
    8 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 4
)


class SimdType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"{dtype}x{lanes}")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: SimdType) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


register_model(SimdType)(_Model)


def _primitive(typer: Callable[..., Any]) -> Callable[..., Simd]:
    made: Callable[..., Simd] = intrinsic(prefer_literal=True)(typer)
    return made


def _broadcast(context: Any, builder: Any, value: Any, given: Any, vector: SimdType) -> Any:
    """Return `value` as a vector of the type `vector`. A scalar is copied to every lane."""
    if isinstance(given, SimdType):
        return value
    blank = ir.Constant(context.get_value_type(vector), None)
    first = builder.insert_element(
        blank, context.cast(builder, value, given, vector.dtype), _I32(0)
    )
    return builder.shuffle_vector(
        first, blank, ir.Constant(ir.VectorType(_I32, vector.lanes), None)
    )


def _address(context: Any, builder: Any, signature: Any, args: Any, vector: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    index = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [index]), context.get_value_type(vector).as_pointer())


@_primitive
def load(_typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Return `lanes` consecutive elements from `index` on. `lanes` must be a constant."""
    vector = SimdType(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, vector)
        return builder.load(address, align=1, typ=context.get_value_type(vector))

    return vector(array, index, lanes), emit


@_primitive
def store(_typing: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write the vector to consecutive elements from `index` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=1)

    return (types.void(array, index, vector), emit) if array.dtype == vector.dtype else None


@_primitive
def fill(_typing: Any, value: Any, lanes: Any) -> Any:
    """Return a vector with `value` in each of its `lanes`."""
    vector = SimdType(value, lanes.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _broadcast(context, builder, args[0], value, vector)

    return vector(value, lanes), emit


@_primitive
def convert(_typing: Any, source: Any, dtype: Any) -> Any:
    """Convert each lane, read as an unsigned integer, to another integer type or to a float."""
    vector = SimdType(dtype.instance_type, source.lanes)
    how = "zext" if vector.dtype.bitwidth > source.dtype.bitwidth else "trunc"

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cast = getattr(builder, "uitofp" if vector.dtype in types.real_domain else how)
        return cast(args[0], context.get_value_type(vector))

    return vector(source, dtype), emit


@_primitive
def reinterpret(_typing: Any, source: Any, dtype: Any) -> Any:
    """Return the same bits as a vector of `dtype`, which may have another number of lanes."""
    element = dtype.instance_type
    vector = SimdType(element, source.lanes * source.dtype.bitwidth // element.bitwidth)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], context.get_value_type(vector))

    return vector(source, dtype), emit


@_primitive
def where(_typing: Any, mask: Any, chosen: Any, other: Any) -> Any:
    """Return `chosen` in the lanes where `mask` is true, and `other` in the rest."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(
            args[0], args[1], _broadcast(context, builder, args[2], other, chosen)
        )

    return chosen(mask, chosen, other), emit


@_primitive
def count_down(_typing: Any, mask: Any, counts: Any, ones: Any) -> Any:
    """Subtract one from `counts` in the lanes where `mask` is true.

    `ones` must hold 1 in every lane. AVX-512 does this in one masked instruction, but only if the
    compiler cannot see that `ones` is a constant.
    """

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if "+avx512bw" not in context.codegen().magic_tuple()[2]:
            return builder.add(args[1], builder.sext(args[0], context.get_value_type(counts)))
        return builder.select(args[0], builder.sub(args[1], args[2]), args[1])

    return counts(mask, counts, ones), emit


@_primitive
def any_lane(_typing: Any, mask: Any) -> Any:
    """Return whether any lane of `mask` is true."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.IntType(mask.lanes))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), emit


def _define_operator(operation: Any, instruction: str, comparison: bool = False) -> None:
    """Define an operator for two vectors of the same type, and for a vector and a scalar."""

    def vector_among(left: Any, right: Any) -> Any:
        vectors = {side for side in (left, right) if isinstance(side, SimdType)}
        return vectors.pop() if len(vectors) == 1 else None

    def typer(left: Any, right: Any) -> Any:
        vector = vector_among(left, right)
        return SimdType(types.boolean, vector.lanes) if vector and comparison else vector

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = vector_among(*signature.args)
        left, right = (
            _broadcast(context, builder, value, given, vector)
            for value, given in zip(args, signature.args, strict=True)
        )
        if comparison:
            compare = builder.icmp_signed if vector.dtype.signed else builder.icmp_unsigned
            return compare(instruction, left, right)
        if vector.dtype in types.real_domain:
            return getattr(builder, f"f{instruction}")(left, right, flags=["contract"])
        return getattr(builder, instruction)(left, right)

    type_callable(operation)(lambda _context: typer)
    for sides in ((SimdType, SimdType), (SimdType, types.Number), (types.Number, SimdType)):
        lower_builtin(operation, *sides)(emit)


for _name in ("add", "sub", "mul", "and", "or", "xor", "lshift", "rshift"):
    _instruction = {"and": "and_", "or": "or_", "lshift": "shl", "rshift": "lshr"}.get(_name, _name)
    _define_operator(getattr(operator, f"__{_name}__"), _instruction)
    _define_operator(getattr(operator, f"__i{_name}__"), _instruction)
for _name, _instruction in {"lt": "<", "ge": ">=", "eq": "=="}.items():
    _define_operator(getattr(operator, _name), _instruction, comparison=True)

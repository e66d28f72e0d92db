"""SIMD values for compiled code: a fixed number of lanes, with the usual operators.

Left to itself LLVM keeps each lane's state in memory. As vectors it stays in registers, and LLVM
still splits them to fit whatever processor it finds, so the results are the same everywhere.
Integers wrap, and only comparisons heed a sign.
Indices are flat positions in C-ordered arrays and are not checked.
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


def _spread(context: Any, builder: Any, value: Any, given: Any, vector: SimdType) -> Any:
    """`value` as `vector`: a scalar is copied to every lane."""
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
    vector = SimdType(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, vector)
        return builder.load(address, align=1, typ=context.get_value_type(vector))

    return vector(array, index, lanes), emit


@_primitive
def store(_typing: Any, array: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=1)

    return (types.void(array, index, vector), emit) if array.dtype == vector.dtype else None


@_primitive
def scatter(_typing: Any, array: Any, indices: Any, vector: Any) -> Any:
    """Store each lane at its own index.

    A loop would read an index between stores, and a processor that does not speculate past a store
    then waits for each in turn.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        for lane in range(vector.lanes):
            index, value = (builder.extract_element(lanes, _I32(lane)) for lanes in args[1:])
            index = context.cast(builder, index, indices.dtype, types.intp)
            builder.store(value, builder.gep(data, [index]))

    return (types.void(array, indices, vector), emit) if array.dtype == vector.dtype else None


@_primitive
def fill(_typing: Any, value: Any, lanes: Any) -> Any:
    vector = SimdType(value, lanes.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _spread(context, builder, args[0], value, vector)

    return vector(value, lanes), emit


@_primitive
def convert(_typing: Any, source: Any, dtype: Any) -> Any:
    """Each integer lane as a wider or narrower integer, or as a float."""
    vector = SimdType(dtype.instance_type, source.lanes)
    how = "zext" if vector.dtype.bitwidth > source.dtype.bitwidth else "trunc"

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cast = getattr(builder, "uitofp" if vector.dtype in types.real_domain else how)
        return cast(args[0], context.get_value_type(vector))

    return vector(source, dtype), emit


@_primitive
def reinterpret(_typing: Any, source: Any, dtype: Any) -> Any:
    """The same bits, cut into lanes of another width."""
    element = dtype.instance_type
    vector = SimdType(element, source.lanes * source.dtype.bitwidth // element.bitwidth)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], context.get_value_type(vector))

    return vector(source, dtype), emit


@_primitive
def where(_typing: Any, mask: Any, chosen: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(args[0], args[1], _spread(context, builder, args[2], other, chosen))

    return chosen(mask, chosen, other), emit


@_primitive
def count_down(_typing: Any, mask: Any, counts: Any, ones: Any) -> Any:
    """One less in the lanes of `mask`. AVX-512 masks that for free, unless `ones` is a constant."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if "+avx512bw" not in context.codegen().magic_tuple()[2]:
            return builder.add(args[1], builder.sext(args[0], context.get_value_type(counts)))
        return builder.select(args[0], builder.sub(args[1], args[2]), args[1])

    return counts(mask, counts, ones), emit


@_primitive
def any_lane(_typing: Any, mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], ir.IntType(mask.lanes))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(mask), emit


def _define(operation: Any, instruction: str, comparison: bool = False) -> None:
    """Let `operation` take two like vectors, or a vector and a scalar."""

    def vector_among(left: Any, right: Any) -> Any:
        vectors = {side for side in (left, right) if isinstance(side, SimdType)}
        return vectors.pop() if len(vectors) == 1 else None

    def typer(left: Any, right: Any) -> Any:
        vector = vector_among(left, right)
        return SimdType(types.boolean, vector.lanes) if vector and comparison else vector

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = vector_among(*signature.args)
        left, right = (
            _spread(context, builder, value, given, vector)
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
    _define(getattr(operator, f"__{_name}__"), _instruction)
    _define(getattr(operator, f"__i{_name}__"), _instruction)
for _name, _instruction in {"lt": "<", "ge": ">=", "eq": "=="}.items():
    _define(getattr(operator, _name), _instruction, comparison=True)

"""Random numbers for 32 shoes at a time: eight xoshiro256++ generators side by side.

xoshiro256++ is by David Blackman and Sebastiano Vigna. NumPy's SeedSequence seeds each stream.
"""

from typing import TypeAlias

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.compiled.simd import Simd, any_lane, convert, load, reinterpret, store, where

LANES = 32
GENERATORS = 8  # Each 64-bit output is four 16-bit lanes.
State: TypeAlias = tuple[Simd, Simd, Simd, Simd]


def new_stream(seed: int, *key: int) -> Array:
    """A stream that is independent of every stream with another `key`."""
    return np.random.SeedSequence(seed, spawn_key=key).generate_state(4 * GENERATORS, np.uint64)


def unfair_counts(largest: int) -> Array:
    """For each bound, how many of the 65,536 inputs must be rejected to leave it uniform."""
    return np.array([2**16 % max(bound, 1) for bound in range(largest + 1)], np.uint16)


@inlined
def resume(stream: Array) -> State:
    return (
        load(stream, 0, GENERATORS),
        load(stream, GENERATORS, GENERATORS),
        load(stream, 2 * GENERATORS, GENERATORS),
        load(stream, 3 * GENERATORS, GENERATORS),
    )


@inlined
def suspend(stream: Array, state: State) -> None:
    for word in range(4):
        store(stream, word * GENERATORS, state[word])


@inlined
def advance(state: State) -> tuple[State, Simd]:
    a, b, c, d = state
    output = (((a + d) << 23) | ((a + d) >> 41)) + a
    c, d = c ^ a, d ^ b
    return (a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)), output


@inlined
def scale(bits: Simd, bound: Simd, unfair: int) -> tuple[Simd, Simd]:
    """Lemire's method: 16 bits as a number below `bound`, and whether it must be drawn again."""
    high = (convert(bits, np.uint32) * convert(bound, np.uint32)) >> 16
    return convert(high, np.uint16), bits * bound < unfair


@inlined
def below(state: State, bound: Simd, unfair: int) -> tuple[State, Simd]:
    state, output = advance(state)
    drawn, rejected = scale(reinterpret(output, np.uint16), bound, unfair)
    while any_lane(rejected):
        state, output = advance(state)
        again, rejected_again = scale(reinterpret(output, np.uint16), bound, unfair)
        drawn = where(rejected, again, drawn)
        rejected &= rejected_again
    return state, drawn

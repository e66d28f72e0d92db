"""Generates random numbers for 32 shoes at a time, with eight xoshiro256++ generators.

xoshiro256++ is by David Blackman and Sebastiano Vigna. A *stream* is the state of the eight
generators, stored in an array. A kernel loads it into vectors while it draws numbers.
"""

from typing import TypeAlias

import numpy as np

from baccarat.compiled import Array, inlined
from baccarat.compiled.simd import Simd, any_lane, convert, load, reinterpret, store, where

LANES = 32
GENERATORS = 8  # Each generator's 64 bits are split into four 16-bit lanes.
State: TypeAlias = tuple[Simd, Simd, Simd, Simd]


def new_stream(seed: int, *key: int) -> Array:
    """Return a stream that is independent of every stream with another seed or `key`."""
    return np.random.SeedSequence(seed, spawn_key=key).generate_state(4 * GENERATORS, np.uint64)


def rejection_thresholds(largest: int) -> Array:
    """Return, for each bound up to `largest`, how many of the 16-bit values must be rejected.

    `scale` turns 16 random bits into a number below a bound. Each number is equally likely only if
    the values that are not rejected divide evenly among them.
    """
    return np.array([2**16 % max(bound, 1) for bound in range(largest + 1)], np.uint16)


@inlined
def load_state(stream: Array) -> State:
    return (
        load(stream, 0, GENERATORS),
        load(stream, GENERATORS, GENERATORS),
        load(stream, 2 * GENERATORS, GENERATORS),
        load(stream, 3 * GENERATORS, GENERATORS),
    )


@inlined
def store_state(stream: Array, state: State) -> None:
    for word in range(4):
        store(stream, word * GENERATORS, state[word])


@inlined
def advance(state: State) -> tuple[State, Simd]:
    """Return the next state and 64 random bits from each generator."""
    a, b, c, d = state
    output = (((a + d) << 23) | ((a + d) >> 41)) + a
    c, d = c ^ a, d ^ b
    return (a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)), output


@inlined
def scale(bits: Simd, bound: Simd, reject_below: int) -> tuple[Simd, Simd]:
    """Scale 16 random bits to a number below `bound`, by Lemire's method.

    Also return a mask of the lanes that are rejected and must be drawn again.
    """
    high = (convert(bits, np.uint32) * convert(bound, np.uint32)) >> 16
    return convert(high, np.uint16), bits * bound < reject_below


@inlined
def random_below(state: State, bound: Simd, reject_below: int) -> tuple[State, Simd]:
    """Return the next state and a uniform random number below `bound` in each lane.

    `reject_below` is that bound's entry in `rejection_thresholds`.
    """
    state, output = advance(state)
    drawn, rejected = scale(reinterpret(output, np.uint16), bound, reject_below)
    while any_lane(rejected):
        state, output = advance(state)
        again, rejected_again = scale(reinterpret(output, np.uint16), bound, reject_below)
        drawn = where(rejected, again, drawn)
        rejected &= rejected_again
    return state, drawn

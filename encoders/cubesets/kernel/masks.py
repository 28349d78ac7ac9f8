"""Masks of 512 lanes as a value type for kernels, with the operators & | ^ and ~.

They are LLVM's portable vectors: one register under AVX-512, and several on other processors.
In memory it is a row of eight uint64.
"""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from encoders.cubesets.kernel.lowering import (
    BYTES,
    MASK,
    VECTOR,
    WORD,
    WORDS,
    address,
    bytes_at,
    call,
    primitive,
    repeated,
)

LANES = 64 * WORDS

Mask = Any

for _operator, _in_place, _emit in (
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.xor, operator.ixor, ir.IRBuilder.xor),
):
    primitive(MASK, _operator)(_emit)
    primitive(MASK, _in_place)(_emit)
primitive(MASK, operator.invert)(ir.IRBuilder.not_)


def _lowest(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.false_bit)


def _used_words(builder: Any, mask: Any) -> Any:
    used = builder.bitcast(builder.icmp_unsigned("!=", mask, VECTOR(None)), ir.IntType(WORDS))
    return builder.zext(used, WORD)


@primitive(MASK)
def load(builder: Any, rows: Any, row: Any) -> Any:
    return builder.load(address(builder, rows, row), align=8)


@primitive(types.void)
def store(builder: Any, rows: Any, row: Any, mask: Any) -> None:
    builder.store(mask, address(builder, rows, row), align=8)


@primitive(MASK)
def everywhere(builder: Any, bit: Any) -> Any:
    """The mask with this bit, 0 or 1, in every lane."""
    return repeated(builder, builder.neg(bit), VECTOR)


@primitive(types.boolean)
def any_lane(builder: Any, mask: Any) -> Any:
    return builder.icmp_unsigned("!=", _used_words(builder, mask), WORD(0))


@primitive(types.int64)
def first_lane(builder: Any, mask: Any) -> Any:
    """The lowest lane that is set; there must be one."""
    word = _lowest(builder, _used_words(builder, mask))
    bit = _lowest(builder, builder.extract_element(mask, word))
    return builder.add(builder.mul(word, WORD(64)), bit)


@primitive(MASK)
def double_and_count(builder: Any, sums: Any, mask: Any) -> Any:
    """Eight running sums, each doubled and then raised by the set lanes of its word of the mask."""
    counts = call(builder, f"llvm.ctpop.v{WORDS}i64", VECTOR, mask)
    return builder.add(builder.add(sums, sums), counts)


@primitive(types.int64)
def add_up(builder: Any, sums: Any) -> Any:
    return call(builder, f"llvm.vector.reduce.add.v{WORDS}i64", WORD, sums)


@primitive(types.int64)
def bytes_equal(builder: Any, data: Any, start: Any, field: Any, value: Any) -> Any:
    """A bit for each of the 64 bytes from `start`: whether `byte & field == value`."""
    field, value = (
        repeated(builder, builder.trunc(word, BYTES.element), BYTES) for word in (field, value)
    )
    found = builder.and_(builder.load(bytes_at(builder, data, start), align=1), field)
    return builder.bitcast(builder.icmp_unsigned("==", found, value), WORD)

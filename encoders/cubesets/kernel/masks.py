"""Masks of 512 lanes as a value type for kernels, with the operators & | ^ and ~.

They are LLVM's portable vectors: one register under AVX-512, and several on other processors.
In memory it is a row of eight uint64.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.core.types.misc import VarArg
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from encoders.core.compiled import lowest_bit, popcount

LANES = 512
WORDS = LANES // 64

Mask = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, WORDS)
_BYTES = ir.VectorType(ir.IntType(8), 64)
_MASK = type("MaskType", (types.Type,), {})("Mask")
register_model(type(_MASK))(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def step(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates nothing."""
    lean = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", **lean)(function))


def _primitive(result: Any, name: Any = None) -> Callable[[Any], Callable[..., Any]]:
    """Make `emit(builder, *arguments)` callable in kernels, under its own name or an operator.

    It receives integers as int64, and an array as the address of its data.
    """

    def declare(emit: Callable[..., Any]) -> Callable[..., Any]:
        def signature(_template: Any, arguments: Any, _keywords: Any) -> Any:
            if name and set(arguments) != {_MASK}:
                return None
            whole = (types.Integer, types.Boolean)
            return result(*(types.int64 if isinstance(a, whole) else a for a in arguments))

        def lower(context: Any, builder: Any, called: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(called.args, values, strict=True)
            ]
            made = emit(builder, *arguments)
            return context.get_dummy_value() if result is types.void else made

        key = name or emit
        template = type("Typing", (AbstractTemplate,), {"key": key, "generic": signature})
        infer_global(key, types.Function(template))
        lower_builtin(key, VarArg(_MASK if name else types.Any))(lower)
        return emit

    return declare


for _operator, _in_place, _emit in (
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.xor, operator.ixor, ir.IRBuilder.xor),
):
    _primitive(_MASK, _operator)(_emit)
    _primitive(_MASK, _in_place)(_emit)
_primitive(_MASK, operator.invert)(ir.IRBuilder.not_)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _address(builder: Any, data: Any, index: Any, unit: Any = _VECTOR) -> Any:
    return builder.gep(builder.bitcast(data, unit.as_pointer()), [index])


def _repeated(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), value, _WORD(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))


def _lowest(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.false_bit)


def _used_words(builder: Any, mask: Any) -> Any:
    used = builder.bitcast(builder.icmp_unsigned("!=", mask, _VECTOR(None)), ir.IntType(WORDS))
    return builder.zext(used, _WORD)


@_primitive(_MASK)
def load(builder: Any, rows: Any, row: Any) -> Any:
    return builder.load(_address(builder, rows, row), align=8)


@_primitive(types.void)
def store(builder: Any, rows: Any, row: Any, mask: Any) -> None:
    builder.store(mask, _address(builder, rows, row), align=8)


@_primitive(_MASK)
def everywhere(builder: Any, bit: Any) -> Any:
    """The mask with this bit, 0 or 1, in every lane."""
    return _repeated(builder, builder.neg(bit), _VECTOR)


@_primitive(types.boolean)
def any_lane(builder: Any, mask: Any) -> Any:
    return builder.icmp_unsigned("!=", _used_words(builder, mask), _WORD(0))


@_primitive(types.int64)
def first_lane(builder: Any, mask: Any) -> Any:
    """The lowest lane that is set; there must be one."""
    word = _lowest(builder, _used_words(builder, mask))
    bit = _lowest(builder, builder.extract_element(mask, word))
    return builder.add(builder.mul(word, _WORD(64)), bit)


@_primitive(_MASK)
def double_and_count(builder: Any, sums: Any, mask: Any) -> Any:
    """Eight running sums, each doubled and then raised by the set lanes of its word of the mask."""
    counts = _call(builder, f"llvm.ctpop.v{WORDS}i64", _VECTOR, mask)
    return builder.add(builder.add(sums, sums), counts)


@_primitive(types.int64)
def add_up(builder: Any, sums: Any) -> Any:
    return _call(builder, f"llvm.vector.reduce.add.v{WORDS}i64", _WORD, sums)


def _bytes_at(builder: Any, data: Any, start: Any, unit: Any = _BYTES) -> Any:
    return builder.bitcast(_address(builder, data, start, _BYTES.element), unit.as_pointer())


@_primitive(types.int64)
def bytes_equal(builder: Any, data: Any, start: Any, field: Any, value: Any) -> Any:
    """A bit for each of the 64 bytes from `start`: whether `byte & field == value`."""
    field, value = (
        _repeated(builder, builder.trunc(word, _BYTES.element), _BYTES) for word in (field, value)
    )
    found = builder.and_(builder.load(_bytes_at(builder, data, start), align=1), field)
    return builder.bitcast(builder.icmp_unsigned("==", found, value), _WORD)


@_primitive(types.void)
def _compress(builder: Any, target: Any, end: Any, source: Any, start: Any, bits: Any) -> None:
    offered = builder.load(_bytes_at(builder, source, start), align=1)
    chosen = builder.bitcast(bits, ir.VectorType(ir.IntType(1), 64))
    name = "llvm.experimental.vector.compress.v64i8"
    packed = _call(builder, name, _BYTES, offered, chosen, _BYTES(ir.Undefined))
    builder.store(packed, _bytes_at(builder, target, end), align=1)


@_primitive(types.void)
def _shuffle(builder: Any, target: Any, end: Any, source: Any, start: Any, order: Any) -> None:
    """Copy eight bytes, in the order that the bytes of `order` give."""
    words, sixteen = ir.VectorType(_WORD, 2), ir.VectorType(_BYTES.element, 16)
    eight = builder.load(_bytes_at(builder, source, start, _WORD), align=1)
    operands = (
        builder.bitcast(builder.insert_element(words(None), word, _WORD(0)), sixteen)
        for word in (eight, order)
    )
    moved = _call(builder, "llvm.x86.ssse3.pshuf.b.128", sixteen, *operands)
    eight = builder.extract_element(builder.bitcast(moved, words), _WORD(0))
    builder.store(eight, _bytes_at(builder, target, end, _WORD), align=1)


_BITS_OF_BYTES = np.arange(256)[:, None] >> np.arange(8) & 1
_SET_BITS_FIRST = np.argsort(-_BITS_OF_BYTES, kind="stable") @ 256 ** np.arange(8)


@step
def _copy_by_eights(target: Any, end: int, source: Any, start: int, chosen: int) -> None:
    for first in range(0, 64, 8):
        bits = numba.int64(chosen) >> first & 0xFF
        _shuffle(target, end, source, start + first, _SET_BITS_FIRST[bits])
        end += popcount(bits)


@step
def _copy_one_by_one(target: Any, end: int, source: Any, start: int, chosen: int) -> None:
    bits = numba.int64(chosen)
    while bits:
        target[end] = source[start + lowest_bit(bits)]
        bits &= bits - 1
        end += 1


def _fastest_copy() -> Callable[..., None]:
    features = numba.config.CPU_FEATURES
    if features is None:
        features = binding.get_host_cpu_features().flatten()
    if "+avx512vbmi2" in features:
        return _compress
    return _copy_by_eights if "+ssse3" in features else _copy_one_by_one


copy_chosen = _fastest_copy()
"""Of the 64 bytes from `start`, put those that the bits choose at `end`. It may overwrite 64."""

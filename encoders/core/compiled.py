"""The decorator for compiled kernels, and the bit operations that numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, overload

import numba
from numba.extending import intrinsic

from encoders.core.fingerprint import fingerprint
from encoders.core.storage import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit` with a disk cache that notices an edit to a callee in another file."""

    def compile_lazily(function: Function) -> Function:
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(cache_folder() / "kernels" / fingerprint(function.__module__))
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        finally:
            numba.config.CACHE_DIR = usual

    return compile_lazily if function is None else compile_lazily(function)


def _popcount(_context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), emit


def _lowest_bit(_context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.cttz(arguments[0], context.get_constant(numba.boolean, False))
        return context.cast(builder, zeros, word, numba.int64)

    return numba.int64(word), emit


# Both work inside kernels only, and return an int64.
popcount: Callable[[Any], int] = intrinsic(_popcount)
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)

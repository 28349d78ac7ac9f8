"""Keeps PySAT's own Ctrl-C handler out of the way."""

from collections.abc import Callable
from typing import Any


def leaving_signals_to_python(call: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    """In the main thread PySAT answers Ctrl-C by jumping out of its C++ code, which can hang inside
    the allocator. Told that it is in another thread, it installs no handler."""
    from pysat._utils import MainThread

    usual = vars(MainThread)["check"]
    MainThread.check = lambda: False
    try:
        return call(*arguments, **options)
    finally:
        MainThread.check = usual

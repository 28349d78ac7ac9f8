"""Time limits and Ctrl-C: stop the work, keep what it found."""

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Stop = Literal["first", "limit", "timeout", "interrupt"]

# Compilers and C extensions sometimes swallow an exception, so the alarm rings until it is heard.
_RING_AGAIN_SECONDS = 0.2


class OutOfTime(BaseException):
    """Like KeyboardInterrupt, it passes through handlers of ordinary errors."""


class Budget:
    """The time that one command may take, counted from the moment it is made."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = seconds
        self.stopped: Stop | None = None
        self._deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._watching = False

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def check(self) -> None:
        """Leave the enclosing `watch` if the work must stop. Call it between slices of work."""
        if self.stopped is None and self.seconds_left <= 0:
            self.stopped = "timeout"
        if self.stopped:
            raise OutOfTime

    @contextmanager
    def watch(self) -> Iterator[None]:
        """Run a block until it ends, time runs out or Ctrl-C is pressed; `stopped` tells which.

        Python code is stopped wherever it is. Compiled code is stopped when it returns to Python.
        Blocks may nest: the innermost one ends, and the next `check` ends the one around it.
        """
        try:
            with self._signals():
                yield
        except KeyboardInterrupt:
            self.stopped = "interrupt"
        except OutOfTime:
            pass
        except Exception:
            # numba wraps an exception that a signal handler raises in one of its own.
            if self.stopped is None:
                raise
        if self.stopped and self._watching:
            self._set_alarm(0)

    @contextmanager
    def _signals(self) -> Iterator[None]:
        in_main_thread = threading.current_thread() is threading.main_thread()
        if self._watching or not in_main_thread or not hasattr(signal, "SIGALRM"):
            yield
            return
        on_interrupt = signal.signal(signal.SIGINT, self._interrupt)
        on_alarm = signal.signal(signal.SIGALRM, lambda *_: self._ring())
        on_unraisable = sys.unraisablehook

        def unless_stopping(event: "sys.UnraisableHookArgs") -> None:
            """A stop that lands in a finaliser is no fault; the alarm rings again."""
            if not isinstance(event.exc_value, OutOfTime | KeyboardInterrupt):
                on_unraisable(event)

        try:
            sys.unraisablehook = unless_stopping
            self._watching = True
            self._set_alarm(max(self.seconds_left, 1e-3))
            yield
        finally:
            self._watching = False
            self._set_alarm(0)
            sys.unraisablehook = on_unraisable
            signal.signal(signal.SIGALRM, on_alarm)
            signal.signal(signal.SIGINT, on_interrupt)

    def _set_alarm(self, seconds: float) -> None:
        if self.seconds is not None or self.stopped:
            signal.setitimer(signal.ITIMER_REAL, seconds, _RING_AGAIN_SECONDS)

    def _ring(self) -> None:
        if self._watching:
            self.check()

    def _interrupt(self, *_: object) -> None:
        self.stopped = "interrupt"
        self._set_alarm(_RING_AGAIN_SECONDS)
        raise KeyboardInterrupt

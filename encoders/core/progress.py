"""Progress on stderr: shown after a second or two, and only on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import NoReturn

from tqdm import tqdm

_DELAY_SECONDS = 1.5
_TICK_SECONDS = 0.5
# tqdm hides a bar that is below the last row, and some terminals report no rows at all.
_ROWS = 24


@contextmanager
def progress(label: str, unit: str, total: int | None = None) -> Iterator["tqdm[NoReturn]"]:
    """A bar whose clock runs even while nothing is counted. A total adds the time left."""
    with tqdm(
        desc=label,
        unit=f" {unit}",
        total=total,
        delay=_DELAY_SECONDS,
        miniters=0,
        nrows=_ROWS,
        leave=False,
        disable=None,
    ) as bar:
        if bar.disable:
            yield bar
            return
        done = Event()
        ticker = Thread(target=_tick, args=(bar, done), daemon=True)
        ticker.start()
        try:
            yield bar
        finally:
            done.set()
            ticker.join()


def _tick(bar: "tqdm[NoReturn]", done: Event) -> None:
    while not done.wait(_TICK_SECONDS):
        bar.update(0)

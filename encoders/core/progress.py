"""Progress on stderr: shown after a second or two, and only on a terminal."""

from typing import NoReturn

from tqdm import tqdm


def progress(label: str, unit: str, total: int | None = None) -> "tqdm[NoReturn]":
    """A bar to use in a `with` block; given a total, it shows the time left."""
    return tqdm(
        desc=label, unit=f" {unit}", total=total, delay=1.5, miniters=0, leave=False, disable=None
    )

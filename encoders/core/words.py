"""Numbers in sentences."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`counted(1200, "fold")` is "1,200 folds"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

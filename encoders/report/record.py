"""What a puzzle's job leaves for the summary and the page."""

import json
from dataclasses import asdict, dataclass

RECORD = "record.json"
FAILURE = "failure.json"


@dataclass(frozen=True, kw_only=True)
class Record:
    digest: str
    """Of the task that it answers; a record of any other task is stale."""
    headline: str
    caveat: str
    raw: int | None
    unique: int | None
    complete: bool
    stopped: str | None
    certified: bool
    engine: str
    variables: int | None
    clauses: int | None
    seconds: float
    pictures: list[str]
    drawings: list[str]
    has_more: bool
    """There are more solutions than the pictures and drawings show."""
    tables: list[str]

    def as_json(self) -> str:
        return json.dumps(asdict(self)) + "\n"

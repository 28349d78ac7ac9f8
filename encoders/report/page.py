"""index.html: all results in one file that needs no network."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from encoders.core.storage import write_text
from encoders.report.outcome import Outcome, short
from encoders.report.readings import HEADLINE, read_readings, read_rows

_DRAWING_LINES = 40


def write_page(path: Path, outcomes: Sequence[Outcome], published: Path) -> None:
    results = path.parent
    readings = read_readings(results, published)
    templates = Environment(
        loader=PackageLoader("encoders.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"shown": _shown, "image": _image, "clipped": _clipped}
    page = templates.get_template("page.html.j2").render(
        outcomes=outcomes,
        readings=readings,
        headline=next((reading for reading in readings if reading.key == HEADLINE), None),
        audit=read_rows(results / "audit.csv"),
        tables=sorted({"summary.csv", *(table.name for table in results.glob("*.csv"))}),
    )
    write_text(path, page)


def _shown(value: Any) -> str:
    """Whole numbers get separators; nothing is an empty cell."""
    if isinstance(value, list) and all(type(item) is int for item in value):
        return "; ".join(map(_shown, value))
    if str(value).isdecimal() and not str(value).startswith("0") and len(str(value)) < 25:
        return f"{int(value):,}"
    return "" if value is None else value if isinstance(value, str) else short(value)


def _image(svg: str) -> str:
    """As an image, a picture can run no script and shares no ids with the page."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _clipped(drawing: str) -> str:
    lines = drawing.rstrip("\n").split("\n")
    return "\n".join(lines[:_DRAWING_LINES] + ["..."] * (len(lines) > _DRAWING_LINES))

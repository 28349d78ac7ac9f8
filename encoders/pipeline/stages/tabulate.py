"""From the classes to the files that people read."""

import logging
from dataclasses import asdict, replace
from itertools import islice

from drawsvg import Drawing

from encoders.core.errors import CheckFailed
from encoders.core.pictures import canvas, label, stack
from encoders.core.result import Result
from encoders.core.storage import atomic_file, write_text
from encoders.core.tables import write_table
from encoders.kinds import KINDS
from encoders.pipeline.entry import LOGS, Entry
from encoders.pipeline.outcomes import outcome_of, question_digest
from encoders.pipeline.records import Values
from encoders.pipeline.stages.loading import (
    arguments_of,
    difference,
    figures_of,
    puzzle_of,
    read_found,
    record_of,
)
from encoders.report.entry import write_entry_page
from encoders.report.record import Record
from encoders.view.question import question_of

log = logging.getLogger(__name__)

PREVIEWS = 4


def run(entry: Entry) -> Values:
    result = puzzle_of(entry).answer(read_found(entry))
    records = {stage: record_of(entry, stage) for stage in entry.stages}
    found, proved = records[entry.finder], records.get("certify", {"figures": None})
    for what, earlier in (("the classes", found), ("the certificate", proved)):
        if fault := difference(figures_of(result), earlier["figures"]):
            raise CheckFailed(f"the tables would differ from {what}: {fault}")
    tables = _write_tables(entry, result)
    pictures = list(islice(result.pictures(), PREVIEWS + 1))
    said = " ".join((result.summary or result.caveat or "done").splitlines())
    sheet = stack(pictures[:PREVIEWS]) if pictures else _no_picture()
    write_text(entry.folder / "solutions.svg", sheet.as_svg())
    _write_texts(entry, result)
    log.info("%s: %s", entry.name, said)
    logs = [LOGS / entry.name / f"{stage}.log" for stage in records]
    messages = "".join(path.read_text("utf-8", "replace") for path in logs if path.exists())
    write_text(entry.folder / "log.txt", f"{messages}{entry.name}: {said}\n")
    record = Record(
        headline=result.headline,
        caveat=result.caveat,
        raw=result.raw,
        unique=result.unique,
        complete=result.complete,
        stopped=result.stopped,
        exact=result.complete and result.bounded,
        low=result.figures.get("low"),
        high=result.figures.get("high"),
        certified=proved["figures"] is not None,
        cross_checked=records.get("cross_check", {}).get("agreed", False),
        seconds=round(sum(each["seconds"] for each in records.values()), 2),
        pictures=[picture.as_svg() for picture in pictures[:1]],
        drawings=list(islice(result.drawings(), 1)),
        tables=tables,
        figures=replace(result, solutions=None).as_json(),
        **found["effort"],
    )
    question = question_of(KINDS[entry.kind], arguments_of(entry))
    drawn = replace(result, pictures=lambda: pictures)
    write_entry_page(entry.folder, drawn, outcome_of(entry, record), question)
    return {"question": question_digest(asdict(entry)), "result": asdict(record)}


def _no_picture() -> Drawing:
    picture = canvas(360, 40)
    picture.append(label("Nothing to draw; see solutions.txt.", 180, 20))
    return picture


def _write_tables(entry: Entry, result: Result) -> list[str]:
    tables = {"solutions.csv": result.rows}
    if entry.controls.get("count"):
        # A table without rows would read as a puzzle without solutions.
        tables["solutions.csv"] = lambda: [{"raw": result.raw, "unique": result.unique}]
    tables |= {f"tables/{name}.csv": rows for name, rows in result.tables.items()}
    (entry.folder / "tables").mkdir(exist_ok=True)
    for name, rows in tables.items():
        write_table(entry.folder / name, result.marked(rows()))
    return list(tables)


def _write_texts(entry: Entry, result: Result) -> None:
    with atomic_file(entry.folder / "solutions.txt") as file:
        file.writelines(result.as_text())
        if result.caveat and not result.headline and result.stopped != "first":
            file.write(f"\n{result.caveat}\n")
    with atomic_file(entry.folder / "result.json") as file:
        file.writelines(result.as_json_text())
    if result.stl:
        write_text(entry.folder / "pieces.stl", result.stl())

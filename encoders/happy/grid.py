"""From a file's text to rows of one-character cells, without titles, comments and punctuation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encoders.core.errors import InputError
from encoders.core.source import Source

MAX_LINES = 50_000
BLANK = " "

_NARROWEST = 3
_COMMENT = re.compile(r"//.*|(?<!\S)[#%;]+ ?(?=[^\W\d_]{2})(?![ox]{2}).*|^\s*#.*[a-np-wyz].*")
_NAME = re.compile(r"^\s*\w[\w ]{0,30}[:=](?=\s*[01][01, ]{7,}$)")
_LABEL = re.compile(r"\s*(#\s?|[a-z(])?[1-9][0-9]?[.:)]?")
_RULE = re.compile(r"[-=_*~+|#`─━ ]+")
_LIST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_LIST_START = re.compile(r"""[\[{(]\s*(?:[01]|true|false|["'][^"'\n]{1,28}["'])\s*,""")
_SPELLED = {"": BLANK, "true": "1", "false": "0", "1.0": "1", "0.0": "0"}


class Row(NamedTuple):
    """A row of cells and its line. A blank line has no cells."""

    line: int
    cells: str


class Grid(NamedTuple):
    rows: list[Row]
    symbols: str
    """Those that the drawing is made of. BLANK is one of them unless it only parts the cells."""
    doubts: list[InputError]
    """Lines that were taken for titles, but may be rows with a typo."""


def read_grid(source: Source) -> Grid:
    if source.text.count("\n") > MAX_LINES:
        raise source.error(f"longer than the limit of {MAX_LINES:,} lines")
    lines = [line.lower().rstrip() for line in source.lines]
    kept = [Row(number, _COMMENT.sub("", line).rstrip()) for number, line in enumerate(lines, 1)]
    if _LIST_START.search(text := "\n".join(row.cells for row in kept)) and _is_nested(text):
        rows = list(_list_rows(source, text))
    else:
        # A comment line is not a blank line, which may be a row of empty cells.
        rows = _split_fields([row for row in kept if row.cells or not lines[row.line - 1]])
    return _keep_drawing(source, rows)


def _is_nested(text: str) -> bool:
    return text.lstrip()[0] in "[{" or len(_LIST_START.findall(text)) >= _NARROWEST


def _list_rows(source: Source, text: str) -> Iterator[Row]:
    """JSON, or arrays as in Python or C: an innermost list is a row, or a list of rows."""
    if sum(map(text.count, "[{(")) != sum(map(text.count, "]})")):
        raise source.error("the brackets do not pair up; is the file cut short?", len(source.lines))
    line, seen = 1, 0
    for match in _LIST.finditer(text):
        line, seen = line + text.count("\n", seen, match.start()), match.start()
        items = [item.strip() for item in match[1].split(",")]
        fields = [item.strip("\"'") for item in items if item]
        cells = [_SPELLED.get(field, field) for field in fields]
        if all(len(cell) == 1 for cell in cells):
            yield Row(line, "".join(cells).rstrip())
        else:
            yield from (Row(line, field.rstrip()) for field in fields)


def _split_fields(rows: list[Row]) -> list[Row]:
    """A table's fields become cells. Its header stays as it is, and passes for a title."""
    rows = [Row(line, _NAME.sub("", cells)) for line, cells in rows]
    filled = sum(bool(row.cells) for row in rows)
    for delimiter in ",;\t|":
        if 2 * sum(delimiter in row.cells for row in rows) > filled:
            split = [_fields(row.cells, delimiter) for row in rows]
            if 2 * sum(map(bool, split)) > filled:
                return [
                    Row(row.line, row.cells if cells is None else cells)
                    for row, cells in zip(rows, split, strict=True)
                ]
    return [Row(line, cells.expandtabs().replace("[]", "[[")) for line, cells in rows]


def _fields(text: str, delimiter: str) -> str | None:
    fields = (field.strip().strip("\"'").strip() for field in text.split(delimiter))
    cells = [_SPELLED.get(field, field) for field in fields]
    return "".join(cells).rstrip() if all(len(cell) == 1 for cell in cells) else None


def _keep_drawing(source: Source, rows: list[Row]) -> Grid:
    symbols = _symbols(rows)
    if not symbols:
        raise source.error("no drawing of pieces was found", 1)
    drawn, doubts, run = [], [], 0
    for line, text in rows:
        marks = text.replace(BLANK, "").replace("|", "")
        strays = [mark for mark in marks if mark not in symbols]
        if not strays and BLANK in symbols:
            drawn.append(Row(line, text.replace("|", BLANK).rstrip()))
        elif not strays and not 0 < len(marks) < _NARROWEST:
            drawn.append(Row(line, marks))
        elif _could_be_a_row(text, marks, strays):
            used = " and ".join(map(repr, symbols)).replace("'['", "'[]'")
            doubts.append(source.error(f"found {strays[0]!r} in a drawing made of {used}", line))
            run += 1
            if run == _NARROWEST:
                raise doubts[-run]
            continue
        run = 0
    return Grid(drawn, symbols, doubts)


def _could_be_a_row(text: str, marks: str, strays: Sequence[str]) -> bool:
    if not strays or _LABEL.fullmatch(text):
        return False
    if len(strays) == len(marks):
        return len(set(marks)) <= 2 and not (_RULE.fullmatch(text) and len(set(text)) == 1)
    return len(set(strays)) == 1 or 4 * len(strays) <= len(marks)


def _symbols(rows: Sequence[Row]) -> str:
    """The mark that most lines have, and its usual companion; or the digits of a framed mat."""
    lines = [set(row.cells) - {BLANK, "|"} for row in rows if not _LABEL.fullmatch(row.cells)]
    numbered = [marks for marks in lines if len(marks) > 2 and marks <= set("0123456.")]
    if len(numbered) >= _NARROWEST and set().union(*numbered) >= set("123456"):
        return "123456" + next((mark for mark in "0." if any(mark in m for m in numbered)), BLANK)
    plain = [marks for marks in lines if 0 < len(marks) <= 2]
    times = Counter(mark for marks in plain for mark in sorted(marks))
    if not times:
        return ""
    [(first, often)] = times.most_common(1)
    beside = Counter(mark for marks in plain if first in marks for mark in marks - {first})
    second = next((mark for mark, n in beside.most_common(1) if 4 * n > often), BLANK)
    if set(times) <= set("01") and second == BLANK and not any(BLANK * 2 in r.cells for r in rows):
        return "01"
    return "".join(sorted(first + second))

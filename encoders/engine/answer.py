"""One command, from its arguments to its result."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from encoders.core.kind import Kind
from encoders.core.result import Result
from encoders.engine.controls import pose, read_controls
from encoders.engine.enumerators import SavingFormulas, Solving


def answer(kind: Kind, arguments: Mapping[str, Any], values: Mapping[str, Any]) -> Result:
    controls = read_controls(values)
    if values.get("cnf"):
        controls = replace(controls, enumerator=SavingFormulas(Solving(), Path(values["cnf"])))
    return pose(kind, arguments).answer(controls)

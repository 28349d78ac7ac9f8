"""The register of puzzle families. Each declares its commands in `<family>/kinds.py`."""

from importlib import import_module
from importlib.util import find_spec

from encoders.core.kind import Kind

FAMILIES = ("happy", "cubesets", "snake", "rubik")

KINDS: dict[str, Kind] = {
    kind.name: kind
    for family in FAMILIES
    if find_spec(f"encoders.{family}") and find_spec(f"encoders.{family}.kinds")
    for kind in import_module(f"encoders.{family}.kinds").KINDS
}

"""Where the Snakefile, its rules and the default config are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries them inside the package; in a checkout they stand beside it.
BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
SNAKEFILE = BUNDLE / "Snakefile"
DEFAULT_CONFIG = BUNDLE / "config.yaml"
SCHEMA = BUNDLE / "workflow" / "schemas" / "config.schema.yaml"
PUBLISHED = BUNDLE / "results" / "published"
PUZZLE_FOLDER = "workflow/puzzles"

"""The `happy` and `design` commands."""

from encoders.core.kind import Form, Kind, Option
from encoders.engine.controls import ALL_CONTROLS
from encoders.happy.pattern import SIZES, USUAL_SIZE

DESIGN_SECONDS = 30

HAPPY = Kind(
    name="happy",
    help="Find every way to build a shape from Happy Cube pieces.",
    example=(
        "cubecensus happy blue.txt\n"
        "cubecensus happy blue.txt --frame blue.txt --svg frame.svg\n"
        "cubecensus happy blue.txt yellow.txt --shape 1x1x2 --first"
    ),
    options=(
        Option(
            "pieces",
            Form.FILES,
            "Drawings of pieces. Several files pool their pieces; some may be left over.",
            positional=True,
            required=True,
        ),
        Option(
            "shape",
            Form.FILE_OR_TEXT,
            "What to build: a cube (the default), the flat mat, a box, or a drawing in layers.",
            choices=("cube", "mat"),
            metavar="cube|mat|AxBxC|FILE",
        ),
        Option("frame", Form.FILE, "Fill this frame: a sheet as it lies in it, or its drawing."),
        Option("one_each", Form.FLAG, "Take exactly one piece from each file."),
        Option(
            "size",
            Form.INTEGER,
            "The cells along a piece's side. By default the drawing tells.",
            minimum=min(SIZES),
            maximum=max(SIZES),
        ),
    ),
    controls=ALL_CONTROLS,
    outputs=("raw", "unique", "reasons", "solutions"),
    pose="encoders.happy.puzzle:pose",
)

DESIGN = Kind(
    name="design",
    help=(
        "Design a Happy Cube that fits the mat and has a given number of solutions. "
        f"Without --timeout it gives up after {DESIGN_SECONDS} seconds. --svg draws the cut lines."
    ),
    example="cubecensus design --solutions 1 --seed 7 --svg cuts.svg > mine.txt",
    options=(
        Option(
            "solutions",
            Form.INTEGER,
            "The number of unique cube solutions.",
            default=1,
            minimum=1,
            maximum=10**12,
        ),
        Option("seed", Form.INTEGER, "The same seed gives the same design.", default=0),
        Option(
            "size",
            Form.INTEGER,
            "The cells along a piece's side.",
            default=USUAL_SIZE,
            # Six pieces of size 3 that form a cube always have a flat side or a loose corner.
            minimum=4,
            maximum=max(SIZES),
        ),
        Option(
            "cell_mm",
            Form.NUMBER,
            "A cell's side in the cut lines. Make it the material's thickness.",
            default=8,
            minimum=0.1,
            maximum=1000,
            metavar="MM",
        ),
    ),
    controls=("timeout", "svg"),
    outputs=("raw", "unique", "sheet", "solutions"),
    pose="encoders.happy.design:Brief",
)

KINDS = (HAPPY, DESIGN)

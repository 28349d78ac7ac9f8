# The puzzles that the workflow counts. docs/config.md has the details.
#
# An entry has a `kind`, which names a command, and that command's flags as its keys.
# Paths are relative to this file. Beside the flags, an entry may have:
#   expect: {...}    results to compare with the computed ones; a mismatch fails the run
#   certify: true    write a proof that no solution is missing, and verify it
#   split: N         count in N jobs
#   extended: true   leave the entry to `snakemake --cores 8 extended`

puzzles:

  # ---- Happy Cube ----

  # The four cubes of the programming task. solutions.txt has each solution in its unfolded form.
  blue:   {kind: happy, pieces: workflow/puzzles/blue.txt, certify: true, expect: {raw: 144, unique: 3}}
  red:    {kind: happy, pieces: workflow/puzzles/red.txt, certify: true, expect: {raw: 48, unique: 1}}
  purple: {kind: happy, pieces: workflow/puzzles/purple.txt, certify: true, expect: {raw: 48, unique: 1}}
  yellow: {kind: happy, pieces: workflow/puzzles/yellow.txt, certify: true, expect: {raw: 192, unique: 4}}

  # The same pieces laid flat, two rows of three, in a frame cut to suit.
  blue-mat:   {kind: happy, pieces: workflow/puzzles/blue.txt, shape: mat, expect: {raw: 4512, unique: 1128}}
  red-mat:    {kind: happy, pieces: workflow/puzzles/red.txt, shape: mat, expect: {unique: 263}}
  purple-mat: {kind: happy, pieces: workflow/puzzles/purple.txt, shape: mat, expect: {unique: 88}}
  yellow-mat: {kind: happy, pieces: workflow/puzzles/yellow.txt, shape: mat, expect: {unique: 3268}}

  # Back into the frame that it came in.
  blue-frame:
    kind: happy
    pieces: workflow/puzzles/blue.txt
    frame: workflow/puzzles/blue-frame.txt
    expect: {raw: 2}

  # A box from two cubes' pieces, with two left over.
  red-yellow-box:
    kind: happy
    pieces: [workflow/puzzles/red.txt, workflow/puzzles/yellow.txt]
    shape: 1x1x2
    expect: {raw: 128, unique: 8}

  # A pile: every cube that any six of the 24 pieces make.
  four-cubes-pile:
    kind: happy
    pieces: [workflow/puzzles/blue.txt, workflow/puzzles/red.txt, workflow/puzzles/purple.txt, workflow/puzzles/yellow.txt]
    expect: {raw: 8400, unique: 175}

  # A shape drawn in layers: an L of three cubes.
  ell:
    kind: happy
    pieces: [workflow/puzzles/red.txt, workflow/puzzles/red.txt, workflow/puzzles/purple.txt]
    shape: workflow/puzzles/ell.txt
    expect: {raw: 28, unique: 7}

  # A new set of pieces with exactly one solution.
  new-design: {kind: design, solutions: 1, seed: 7, expect: {unique: 1}}

  blue-yellow-box:
    kind: happy
    pieces: [workflow/puzzles/blue.txt, workflow/puzzles/yellow.txt]
    shape: 1x1x2
    split: 4
    extended: true
    expect: {raw: 36256, unique: 2266}

  # ---- Snake cube ----

  # The sample of NEERC 2012, problem F. It is also sold as Cubra Blue.
  neerc:
    kind: snake
    snake: workflow/puzzles/neerc.txt
    certify: true
    expect: {raw: 48, unique: 1, unique_up_to_reversal: 1}

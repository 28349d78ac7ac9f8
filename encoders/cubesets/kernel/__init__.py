"""The exact count, compiled. docs/cube-set-count.md explains the method.

A *skeleton* is an assembly without its eight corners, and a *choice* hands the corners out.
`orbits` lists skeletons; for each, `choices` packs the valid choices into masks, `placements` and
`mats` search by edge words alone and turn each match into a mask, and `tally` fills the histogram.
`count` puts them in order.

The files of this folder are the kernel's version: an edit to any of them discards stored shards.
"""

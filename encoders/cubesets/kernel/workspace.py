"""One record that holds the kernel's settings, scratch space and histogram.

Steps pass it by address, and every field lies at a fixed offset, so a call costs next to nothing.
Lists have room for the case in which every side fits every other; memory that is never touched is
never taken.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from encoders.cubesets.kernel.choices import IS_FILLED, MASK_WORDS, ROWS, USED_LANES, as_words
from encoders.cubesets.kernel.flags import CORNERS, FLAGS, PIECES
from encoders.cubesets.kernel.masks import LANES
from encoders.cubesets.kernel.words import Alphabet

Work = Any

SIDE_RULES = ("solid", "straight", "toothless")
SOLID, STRAIGHT, TOOTHLESS = range(3)
FRAMED, FILLED = range(2)

GROUP = 64
HISTOGRAM_ROWS = 1 << 14
HALVES_AT_END = 2 * 8 * 8
KEPT_TABLES = 256
"""For each role."""

_WORDS, _CLASSES, _ROLES, _RIMS, _SIDES = 16, 6, 2, 2, len(SIDE_RULES)
_TABLES = _ROLES * KEPT_TABLES + 1
"""The last stays empty, for the sizes that have one role."""
_PLACEMENTS = 120 * 8**5 + 1
_COUNTER_BITS = (FLAGS * _PLACEMENTS).bit_length()
_TWINS = 8 * sum(range(PIECES + 1))
_SPLITS = 15 * 32 * 6
_HALVES = 2 * _SPLITS * HALVES_AT_END + 1
_BINS = 3**8 + 1


def _masks(name: str, *shape: int) -> tuple[str, type, tuple[int, ...]]:
    return name, np.int64, (*shape, MASK_WORDS)


def _rows(name: str, *shape: int) -> tuple[str, type, tuple[int, ...]]:
    return name, np.int64, (*shape, LANES // 64)


def _numbers(*names: str) -> list[tuple[str, type]]:
    return [(name, np.int64) for name in names]


# Masks and tables come first, so that their rows are aligned.
_LAYOUT: list[Any] = [
    # Constants:
    _masks("everything", 1),
    _masks("filled", CORNERS),
    ("filled_lanes", np.uint8, (CORNERS, LANES)),  # the same within a row, a byte to a lane
    _rows("lanes_of", CORNERS),  # and a bit to a lane; empty if rows decide it
    # Mats:
    _masks("unfit", GROUP, _RIMS),  # the valid choices that fit none so far
    _masks("half_masks", _RIMS, 2, HALVES_AT_END + 1),  # at both ends of the split at hand
    _rows("terms", CORNERS + 4),  # of the half at hand
    _rows("packed_filled", GROUP, CORNERS),
    _rows("packed_unfit", GROUP, _RIMS),
    _rows("packed_ends", GROUP, _RIMS, 2),  # empty between splits
    ("packed_bytes", np.uint8, (4, LANES)),
    ("packed_choice", np.uint16, (GROUP, LANES + 4)),  # its bit in a whole mask
    # Solutions, of the skeleton at hand:
    _masks("unsorted"),  # valid, and in no bin yet
    _masks("closed"),  # the placement at hand fills every vertex
    _masks("kept"),  # and has the symmetry at hand
    _masks("placed", _COUNTER_BITS),  # counts the placements
    _masks("symmetric", _COUNTER_BITS),  # counts their symmetries, the identity aside
    _masks("alike", _TWINS),  # the twins have the same corners too
    _masks("bin_masks", _BINS),
    # Weights:
    _masks("sound", _SIDES, 4),
    _masks("valid", _TABLES),  # the choices that have a weight under any rule
    ("held_lanes", np.uint8, (8, LANES)),  # eight ways at a time
    ("held_counts", np.uint8, (4, LANES)),
    ("weights", np.uint8, (_SIDES, _TABLES, ROWS, LANES)),
    # The group:
    ("word", np.uint8, (FLAGS, GROUP)),
    ("edges", np.uint8, (GROUP, _WORDS)),
    ("stabiliser", np.int64, (GROUP,)),
    ("partners", np.int64, (FLAGS,)),  # the flags that fit this one in some skeleton
    ("fit", np.int64, (FLAGS, FLAGS)),  # for partners only, the skeletons in which they do
    *_numbers("skeletons", "everyone"),
    # Mats:
    *_numbers("wanting", "with_mat"),  # the skeletons with a valid choice; with a split too
    *_numbers("packed", "halves", "splits"),
    ("open", np.int64, (_RIMS,)),  # the skeletons with a choice that is still unfit
    ("tried", np.int64, (GROUP,)),  # splits
    ("masks", np.int64, (2,)),
    ("mask_among", np.int64, (2, HALVES_AT_END)),
    ("mask_flags", np.int64, (HALVES_AT_END,)),
    ("own_masks", np.int64, (HALVES_AT_END,)),
    ("split", np.uint16, (_SPLITS + 1,)),
    ("last_half", np.uint32, (2 * _SPLITS,)),
    ("half", np.int64, (_HALVES, 5)),
    # Solutions:
    *_numbers("placements", "twins", "own_twins", "placed_bits", "symmetric_bits", "bins"),
    ("image", np.uint8, (FLAGS,)),  # the piece flag that lies on each flag of the cube
    ("twin", np.int64, (_TWINS, 2)),
    ("own_twin", np.int64, (_TWINS,)),
    ("twin_of", np.uint8, (FLAGS, FLAGS)),  # which of those lays one flag on the other
    ("moved_twins", np.int64, (PIECES,)),  # and each face on its image under the symmetry at hand
    ("bin", np.int64, (_BINS, 2)),  # a set's assemblies, and its unique solutions
    ("placement", np.int64, (_PLACEMENTS, 2)),
    ("own_placement", np.int64, (_PLACEMENTS,)),
    # Weights:
    ("table", np.int64, (GROUP, _ROLES)),
    ("kept_table", np.int64, (_TABLES,)),  # the looks of the edges that it was made for
    ("stands_for", np.int64, (_TABLES,)),  # the relabellings that a weight of 1 stands for
    ("total", np.int64, (_TABLES, _SIDES)),
    ("flipped", np.int64, (_CLASSES,)),
    ("held", np.int64, (CORNERS,)),
    *_numbers("ways", "sound_for"),
    # Settings:
    *_numbers("sides", "rims", "distinct", "roles", "palindromes", "flippable", "flat_classes"),
    ("rule", np.int64, (_SIDES,)),
    ("listed", np.uint8, (_WORDS,)),
    ("read", np.uint8, (4, _WORDS)),  # an edge's word, as each of `EDGE_FLAGS` reads it
    ("class_of", np.uint8, (_WORDS,)),
    ("kindred", np.int64, (_WORDS,)),  # the set of the classes of the word's kind
    ("least_names", np.int64, (_WORDS, 2)),
    ("keeping", np.int64, (1 << _CLASSES,)),  # the relabellings that keep a set of classes
    ("look", np.int64, (_ROLES, _WORDS)),  # twice its class, and 1 if it starts with a filled cell
    ("relabellings_per_way", np.int64, (1 << _CLASSES,)),
    # Results:
    *_numbers("orbits", "rows"),
    ("key", np.int64, (HISTOGRAM_ROWS + 1, 2)),  # a set's assemblies, and its unique solutions
    # All assemblies, and those with each mat. The extra row is not part of the count.
    ("histogram", np.int64, (HISTOGRAM_ROWS + 1, _SIDES, 1 + _RIMS)),
]
_RECORD = np.dtype(_LAYOUT, align=True)


def workspace(
    words: Alphabet, sides: Sequence[str], with_filled: bool, distinct: bool = False
) -> Work:
    """A record with an empty histogram, set to count under these rules for sides."""
    memory = np.zeros(_RECORD.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    work = memory[start : start + _RECORD.itemsize].view(_RECORD)[0]
    in_lanes = IS_FILLED.all(axis=1) & (np.arange(LANES) < USED_LANES)
    work["filled_lanes"], work["lanes_of"] = 0xFF * in_lanes, as_words(in_lanes)
    work["filled"], work["everything"], work["sound_for"] = as_words(IS_FILLED), -1, -1
    work["sides"], work["rims"], work["distinct"] = len(sides), 1 + with_filled, distinct
    work["rule"][: len(sides)] = list(map(SIDE_RULES.index, sides))
    work["table"], work["kept_table"] = _TABLES - 1, -1
    _set_words(work, words)
    _set_roles(work, words)
    return work


def _set_words(work: Work, words: Alphabet) -> None:
    work["listed"][: words.ones + 1] = words.listed
    work["keeping"][: len(words.keeping)] = words.keeping
    for kind in words.kinds:
        for members in kind:
            for index, word in enumerate(members):
                back = words.reverse[word]
                work["read"][:, word] = word, back, word ^ words.ones, back ^ words.ones
                work["class_of"][word] = words.classes.index(members)
                work["kindred"][word] = sum(1 << words.classes.index(other) for other in kind)
                # The new names of its class, four bits each, if it becomes a class's least word.
                for rank, new in enumerate(kind):
                    names = sum(new[k ^ index] << 4 * old for k, old in enumerate(members))
                    work["least_names"][word, rank] = np.uint64(names).view(np.int64)


def _set_roles(work: Work, words: Alphabet) -> None:
    """The first role, with no flip and the first class of palindromes flat, renames nothing."""
    first_kind, palindromes = words.kinds[0], words.kinds[-1]
    roles = len(first_kind) if len(first_kind[0]) == 4 else 1
    for role in range(roles):
        for number, members in enumerate(words.classes):
            new = first_kind[number ^ role] if number < roles else members
            work["look"][role, list(members)] = [2 * number + (word & 1) for word in new]
    every = (1 << len(words.classes)) - 1
    work["roles"], work["flippable"], work["flat_classes"] = roles, every, len(palindromes)
    work["palindromes"] = work["kindred"][0]
    per_role = words.keeping[0] // (roles * len(palindromes))
    work["relabellings_per_way"] = [per_role >> bits.bit_count() for bits in range(1 << _CLASSES)]

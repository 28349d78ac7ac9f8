"""What the kernels of the search have in common."""

import numpy as np
from numpy.typing import NDArray

from encoders.core.compiled import kernel, part

Integers = NDArray[np.int64]
Rows = NDArray[np.uint16]
"""Solutions, or fillings of some slots: a pose for each slot."""

NONE = -1

# No kernel allocates, so references to arrays need not be counted.
entry = kernel(_nrt=False)


@part
def is_least_image(moves: Integers, reoriented: Integers, solution: Integers | Rows) -> bool:
    for symmetry in range(len(moves)):
        for slot in range(len(solution)):
            image = reoriented[solution[moves[symmetry, slot, 0]], moves[symmetry, slot, 1]]
            if image < solution[slot]:
                return False
            if image > solution[slot]:
                break
    return True


@entry
def keep_least(moves: Integers, reoriented: Integers, solutions: Rows) -> int:
    """Move to the front the rows that are the least of their classes, and count them."""
    count = 0
    for row in range(len(solutions)):
        if is_least_image(moves, reoriented, solutions[row]):
            for slot in range(solutions.shape[1]):
                solutions[count, slot] = solutions[row, slot]
            count += 1
    return count

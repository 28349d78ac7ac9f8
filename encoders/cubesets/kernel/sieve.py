"""A few mats settle most choices, so only the rest need be tried against all the mats."""

from encoders.core.compiled import popcount
from encoders.cubesets.kernel.choices import unpack_chunk
from encoders.cubesets.kernel.lowering import WORDS, step
from encoders.cubesets.kernel.masks import LANES
from encoders.cubesets.kernel.mats import fit_mats
from encoders.cubesets.kernel.packing import copy_chosen
from encoders.cubesets.kernel.workspace import CUBE, FRAMED, Work

_TRIAL_MATS = 24


@step
def sift_choices(work: Work) -> None:
    """Move the *doubtful* choices to the front. All behind them are known to fit a framed mat."""
    work.doubtful = work.choices
    # Far fewer choices fit a filled mat, so under that rule nearly all would stay doubtful.
    if work.with_filled or work.choices <= LANES or work.halves < 4 * _TRIAL_MATS:
        return
    trials = min(work.splits, _TRIAL_MATS)
    doubtful = settled = 0
    for chunk in range((work.choices + LANES - 1) // LANES):
        unpack_chunk(work, chunk)
        fit_mats(work, trials, 2 * trials)
        for word in range(WORDS):
            start, present = chunk * LANES + 64 * word, work.fits[CUBE, word]
            fitting = present & work.fits[FRAMED, word]
            for byte in range(2):
                copy_chosen(work.aside[byte], settled, work.packed[byte], start, fitting)
                copy_chosen(
                    work.packed[byte], doubtful, work.packed[byte], start, present ^ fitting
                )
            settled += popcount(fitting)
            doubtful += popcount(present ^ fitting)
    for start in range(0, settled, 64):
        for byte in range(2):
            copy_chosen(work.packed[byte], doubtful + start, work.aside[byte], start, -1)
    work.doubtful = doubtful

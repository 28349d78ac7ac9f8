"""A state equation: a start, moves of which some are unknown, and a goal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from encoders.rubik.goals import Routes, meets, routes_between
from encoders.rubik.model import (
    IDENTITY,
    SOLVED,
    UNKNOWN,
    Move,
    Stickers,
    conjugate,
    effect,
    inverse,
    permuted,
)
from encoders.rubik.turns import MoveSet, effect_of
from encoders.symmetry.group import Permutation
from encoders.symmetry.orbits import Solution

Term = Permutation | int
"""The effect of some known moves; or 1 for the unknown sequence, and -1 for its inverse."""
Word = tuple[Term, ...]


def word_of(moves: Sequence[Move]) -> Word:
    terms: list[Term] = []
    for is_unknown, run in groupby(moves, lambda move: move.name == UNKNOWN.name):
        if is_unknown:
            terms += [1 if move == UNKNOWN else -1 for move in run]
        else:
            terms.append(effect(run))
    return _reduced(terms)


@dataclass(frozen=True)
class Equation:
    """Asks for the sequences of steps that make `word` take `start` to `goal`.

    Both cubes are written in face letters, and the goal may leave facelets open.
    """

    move_set: MoveSet
    word: Word = (1,)
    start: Stickers = SOLVED
    goal: Stickers = SOLVED

    def holds(self, sequence: Solution) -> bool:
        unknown, stickers = effect_of(sequence), self.start
        for term in self.word:
            known = unknown if term == 1 else inverse(unknown) if isinstance(term, int) else term
            stickers = permuted(stickers, known)
        return meets(stickers, self.goal)

    @cached_property
    def word_routes(self) -> Routes:
        """Where the whole word may take each sticker."""
        return routes_between(self.start, self.goal)

    @cached_property
    def routes(self) -> Routes | None:
        """Where the unknown itself may take each sticker, if it occurs just once."""
        unknowns = [index for index, term in enumerate(self.word) if isinstance(term, int)]
        if len(unknowns) != 1:
            return None
        (index,) = unknowns
        before, after = _known(self.word[:index]), _known(self.word[index + 1 :])
        routes = tuple(frozenset(after[to] for to in self.word_routes[f]) for f in before)
        if self.word[index] == 1:
            return routes
        return tuple(frozenset(f for f in IDENTITY if to in routes[f]) for to in IDENTITY)

    @cached_property
    def position(self) -> Permutation | None:
        """The position that the unknown must solve, if the equation leaves just one."""
        return _only_destinations(self.routes) if self.routes else None

    @cached_property
    def symmetries(self) -> tuple[Permutation, ...]:
        """Those of the 48 that keep the move set and turn the equation into itself."""
        candidates = self.move_set.symmetries
        if self.routes:
            return tuple(s for s in candidates if _keeps(s, self.routes))
        if destinations := _only_destinations(self.word_routes):
            forms = set(_forms_of_identity((*self.word, destinations)))
            return tuple(s for s in candidates if _conjugated(next(iter(forms)), s) in forms)
        kept = (s for s in candidates if _keeps(s, self.word_routes))
        return tuple(s for s in kept if _conjugated(self.word, s) == self.word)


def _known(terms: Word) -> Permutation:
    return next((term for term in terms if not isinstance(term, int)), IDENTITY)


def _only_destinations(routes: Routes) -> Permutation | None:
    destinations = tuple(to for ends in routes for to in ends)
    is_one_each = all(len(ends) == 1 for ends in routes) and len(set(destinations)) == len(routes)
    return destinations if is_one_each else None


def _keeps(symmetry: Permutation, routes: Routes) -> bool:
    return all(routes[symmetry[f]] == {symmetry[to] for to in routes[f]} for f in IDENTITY)


def _conjugated(word: Word, symmetry: Permutation) -> Word:
    return tuple(term if isinstance(term, int) else conjugate(term, symmetry) for term in word)


def _reduced(terms: Sequence[Term]) -> Word:
    """Known neighbours are multiplied together, and whatever cancels is dropped."""
    word: list[Term] = []
    for term in terms:
        last = word[-1] if word else 0
        if isinstance(term, int) and last == -term:
            word.pop()
        elif isinstance(term, tuple) and isinstance(last, tuple):
            word[-1] = permuted(last, term)
        else:
            word.append(term)
        if word[-1:] == [IDENTITY]:
            word.pop()
    return tuple(word)


def _forms_of_identity(word: Word) -> Iterator[Word]:
    """`word = nothing` says the same when the word is inverted, or begun in its middle."""
    word = _reduced(word)
    while len(rotated := _reduced(word[1:] + word[:1])) < len(word):
        word = rotated
    backwards = tuple(-term if isinstance(term, int) else inverse(term) for term in word[::-1])
    for form in (word, backwards):
        yield from (form[cut:] + form[:cut] for cut in range(len(form) or 1))

"""Formulas in the DIMACS format."""

from collections.abc import Iterable, Iterator

from encoders.sat.formula import Encoding


def dimacs_lines(encoding: Encoding) -> Iterator[str]:
    """The formula, with its projection in both of the forms that model counters read."""
    formula = encoding.formula
    yield f"p cnf {formula.variable_count} {len(formula.clauses)}\n"
    for group in filter(None, formula.groups):
        yield f"c variables {group.first} to {group.first + len(group) - 1}: {group.name}\n"
    yield "c p show " + clause_line(encoding.projection)
    yield "c ind " + clause_line(encoding.projection)
    yield from map(clause_line, formula.clauses)


def clause_line(literals: Iterable[int]) -> str:
    return " ".join(map(str, (*literals, 0))) + "\n"

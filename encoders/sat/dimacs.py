"""Formulas in the DIMACS format."""

from collections.abc import Iterable, Iterator, Sequence

from encoders.sat.formula import Clause, Encoding, Formula


def dimacs_lines(encoding: Encoding) -> Iterator[str]:
    """The formula, with its projection in both of the forms that model counters read."""
    formula = encoding.formula
    yield f"p cnf {formula.variable_count} {len(formula.clauses)}\n"
    for group in filter(None, formula.groups):
        yield f"c variables {group.first} to {group.first + len(group) - 1}: {group.name}\n"
    yield "c p show " + clause_line(encoding.projection)
    yield "c ind " + clause_line(encoding.projection)
    yield from map(clause_line, formula.clauses)


def plain_dimacs(clauses: Sequence[Clause], variable_count: int) -> Iterator[str]:
    yield f"p cnf {variable_count} {len(clauses)}\n"
    yield from map(clause_line, clauses)


def read_dimacs(text: str) -> Formula:
    """A formula as `dimacs_lines` wrote it, a clause to a line. Raises ValueError otherwise."""
    header, *lines = text.splitlines()
    _, _, variable_count, clause_count = header.split()
    formula = Formula()
    formula.variable_count = int(variable_count)
    for line in lines:
        if not line.startswith("c"):
            formula.add(read_clause(line, formula.variable_count))
    if len(formula.clauses) != int(clause_count):
        raise ValueError(f"{len(formula.clauses)} clauses, but the header says {clause_count}")
    return formula


def read_clause(line: str, variable_count: int) -> Clause:
    *clause, end = map(int, line.split())
    if end != 0 or not all(0 < abs(literal) <= variable_count for literal in clause):
        raise ValueError(f"{line.strip()[:60]!r} is not a clause of the formula's variables")
    return clause


def clause_line(literals: Iterable[int]) -> str:
    return " ".join(map(str, (*literals, 0))) + "\n"

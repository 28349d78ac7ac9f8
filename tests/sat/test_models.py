import gc
import random
from dataclasses import replace
from itertools import product

import pytest

from encoders.core.budget import Budget
from encoders.core.errors import InputError
from encoders.sat import models
from encoders.sat.cubes import Split, split
from encoders.sat.dimacs import dimacs_lines, read_dimacs
from encoders.sat.formula import Encoding, Formula
from encoders.sat.solvers import DEFAULT_SOLVER, SOLVERS


def random_encoding(seed):
    chance = random.Random(seed)
    cnf = Formula()
    variables = list(cnf.variables("x", range(10)).values())
    for _ in range(chance.randrange(30)):
        cnf.add(chance.choice((v, -v)) for v in chance.sample(variables, 3))
    projection = chance.sample(variables, 7)
    return Encoding(cnf, projection, tuple, split_on=projection[:3])


def truth_table(encoding):
    found = set()
    for values in product((False, True), repeat=encoding.formula.variable_count):
        if all(any(values[abs(x) - 1] == (x > 0) for x in c) for c in encoding.formula.clauses):
            found.add(tuple(v for v in encoding.projection if values[v - 1]))
    return sorted(found)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("quota", [3, 2000])
@pytest.mark.parametrize("cube_by_cube", [False, True])
def test_each_projected_model_comes_once_however_often_solvers_are_replaced(
    solver, quota, cube_by_cube, monkeypatch
):
    monkeypatch.setattr(models, "MODELS_PER_SOLVER", quota)
    for encoding in map(random_encoding, range(6)):
        found = models.enumerate_models(replace(encoding, cube_by_cube=cube_by_cube), solver)
        assert sorted(found) == truth_table(encoding)


@pytest.mark.parametrize("solver", SOLVERS)
def test_degenerate_formulas(solver):
    cnf = Formula()
    assert list(models.enumerate_models(Encoding(cnf, [], tuple), solver)) == [()]
    cnf.add([])
    assert list(models.enumerate_models(Encoding(cnf, [], tuple), solver)) == []


@pytest.mark.parametrize("parts", [1, 2, 5, 20])
def test_parts_share_out_the_models(parts):
    for encoding in map(random_encoding, range(4)):
        deal = split(encoding, parts, DEFAULT_SOLVER, Budget())
        found = [
            model
            for part in range(1, parts + 1)
            for model in models.enumerate_models(encoding, within=deal.confining(part))
        ]
        assert deal.covers_everything
        assert sorted(found) == truth_table(encoding)


def test_a_cube_with_two_owners_is_not_covered():
    assert not Split([1, 2], [[(1, 2)], [(2, 1)]]).covers_everything
    assert not Split([1, 2], [[(1,)], [(1, 7)]]).covers_everything


def test_a_solver_that_cannot_enumerate_is_refused():
    with pytest.raises(InputError, match="not incremental"):
        list(models.enumerate_models(random_encoding(0), "kissat404"))


def test_dimacs_is_read_back_by_us_and_by_pysat():
    from pysat.formula import CNF

    encoding = random_encoding(0)
    text = "".join(dimacs_lines(encoding))
    assert read_dimacs(text).clauses == CNF(from_string=text).clauses == encoding.formula.clauses
    assert f"c p show {' '.join(map(str, encoding.projection))} 0\n" in text


def test_a_stop_while_a_solver_is_freed_does_not_free_it_twice(monkeypatch):
    import pysolvers

    freed, free = [], pysolvers.cadical195_del

    def interrupted(*arguments):
        freed.append(arguments)
        if len(freed) == 1:
            free(*arguments)
            raise KeyboardInterrupt

    monkeypatch.setattr(pysolvers, "cadical195_del", interrupted)
    with Budget().watch():
        list(models.enumerate_models(random_encoding(0), "cadical195"))
    gc.collect()
    assert len(freed) == 1

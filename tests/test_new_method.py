"""A method that is defined here, outside the package, gets all that the package's own have."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import numpy as np
import pytest

import explain_outliers as eo
from explain_outliers.checking.guide import Guide, Mistake
from explain_outliers.data.points import Label
from explain_outliers.definitions.definition import Column
from explain_outliers.definitions.neighbors import Neighbors
from explain_outliers.definitions.univariate import Univariate
from explain_outliers.options import OPTIONS, POSITIVE, Option, Searching
from explain_outliers.registry import METHODS
from explain_outliers.report.formats import EXTENSIONS
from explain_outliers.trace import absolute, average, cell, those, total
from explain_outliers.vectorized.results import Tables
from explain_outliers.vectorized.scaling import scaled
from explain_outliers.vectorized.search import neighborhoods
from explain_outliers.vectorized.twin import twin


class MeanDeviation(Univariate):
    name = "deviation"
    title = "Distance from the mean"
    score_cell = "gap"

    @cell("Mean")
    def mean(self):
        """The center of the values."""
        return total(self.value(p) for p in self.points()) / self.n

    @cell("Gap")
    def gap(self, p: Label):
        """How far p lies from it."""
        return absolute(self.value(p) - self.mean())


@twin(query=True)
def deviation(data):
    x = data.unscaled(data.values)[:, 0]
    gap = np.abs(x - x[: data.n].mean())
    return Tables(gap, {"gap": gap})


UNDIVIDED = Mistake("undivided", "Divide by n.", {"mean": lambda s, usual: usual() * s.n})
METHOD = eo.Method(
    MeanDeviation, twin=lambda: deviation, guide=lambda: Guide(mistakes=lambda sheet: [UNDIVIDED])
)


@pytest.fixture(autouse=True)
def registered(cli):
    eo.register(METHOD)
    Path("values.txt").write_text("1, 2, 9")
    yield
    del METHODS["deviation"]


@pytest.mark.parametrize("format", EXTENSIONS)
def test_every_format(cli, format):
    assert cli(f"deviation values.txt --format {format} -o solution").code == 0
    assert {"pdf": b"%PDF", "docx": b"word/document"}.get(format, b"gap") in Path(
        "solution"
    ).read_bytes()


def test_why(cli):
    assert "gap(x3) = |9 − mean| = |9 − 4| = 5" in cli('deviation values.txt --why "gap(x3)"').out


def test_check(cli):
    Path("answers.txt").write_text("mean = 12\ngap(x3) = 3")
    result = json.loads(cli("check deviation values.txt answers.txt --format json").out)
    assert [answer["status"] for answer in result["answers"]] == ["wrong", "carried"]
    assert result["mistakes"] == ["undivided"]


def test_plots(cli):
    assert cli("deviation values.txt --plot plot.svg --plot-kind ranking").code == 0
    assert "(x3) is the most outlying" in Path("plot.svg").read_text(encoding="utf-8")


def test_compare_and_large_data(cli):
    assert "agree on all 3 values" in cli("compare deviation values.txt").out
    assert eo.solve("deviation", [0] * 999 + [1000]).scores["x1000"] == 999


def test_without_a_twin_it_says_how_much_data_it_takes():
    eo.register(replace(METHOD, twin=None))
    assert eo.solve("deviation", range(499, -1, -1), top=1).outliers == ["x1", "x500"]
    with pytest.raises(eo.InputError, match=r"no numpy twin.* up to 500 points.* has 501"):
        eo.solve("deviation", range(501))


def test_a_misspelled_field_is_an_error():
    with pytest.raises(TypeError, match="plot"):
        eo.Method(MeanDeviation, plot=list)


@pytest.mark.parametrize("decorate", [lambda x: x, dataclass(kw_only=True, eq=False, repr=False)])
def test_an_annotated_field_is_an_option(decorate):
    @decorate
    class Multiplied(MeanDeviation):
        factor: int = 2

        @cell("Gap")
        def gap(self, p: Label):
            return self.factor * absolute(self.value(p) - self.mean())

    eo.register(eo.Method(Multiplied))
    assert eo.solve("deviation", [1, 2, 9]).scores["x3"] == 10
    assert eo.solve("deviation", [1, 2, 9], factor=3).scores["x3"] == 15


class MeanShift(Neighbors):
    name, title, score_cell = "shift", "Mean shift", "shift"
    symbols = Neighbors.symbols | {"times": "times"}

    times: int = 3

    @cell("Centroid")
    def centroid(self, p: Label, i: Column):
        return average(self.coordinate(o, i) for o in self.N(p))

    @cell("Shift")
    def shift(self, p: Label):
        return total(absolute(self.coordinate(p, i) - self.centroid(p, i)) for i in self.columns())

    def rule(self):
        return those(self.judged(), lambda p: self.shift(p) > self.times)


@twin(query=True)
def shift(data, k, times=3, **options: Unpack[Searching]):
    N, data = neighborhoods(data, k, **options), scaled(data, options.get("scale"))
    X = data.unscaled(data.values)
    shift = np.array([np.abs(x - X[N[i]].mean(axis=0)).sum() for i, x in enumerate(X)])
    return Tables(shift, {"shift": shift}, outliers=shift > float(times))


@pytest.fixture
def mean_shift(monkeypatch):
    monkeypatch.setitem(OPTIONS, "times", Option("times", POSITIVE, "The largest usual shift."))
    eo.register(eo.Method(MeanShift, twin=lambda: shift))
    yield
    del METHODS["shift"]


def test_a_field_that_is_no_option_is_refused_at_once():
    with pytest.raises(TypeError, match="shift has the field times, which is no option"):
        eo.register(eo.Method(MeanShift))
    assert "shift" not in METHODS


def test_a_new_option_and_the_rule_in_brief(cli, mean_shift):
    """The nearest neighbors of 1, 2 and 9 are 1, 1 and 7 away."""
    assert "shift(p) > 6} = {x3}" in " ".join(
        cli("shift values.txt -k 1 --times 6 --brief").out.split()
    )
    assert eo.solve("shift", [1, 2, 9], k=1, times=7).outliers == []


def test_a_distance_table_has_no_columns_to_sum_over(mean_shift):
    with pytest.raises(eo.InputError, match="shift needs coordinates"):
        eo.solve("shift", [[0, 1, 8], [1, 0, 7], [8, 7, 0]], distances=True, k=1)


@pytest.mark.parametrize("scale", [None, "minmax"])
def test_a_twin_that_reads_coordinates(mean_shift, scale):
    points = [(0.5, 10), (2, 10), (2, 10), (3, 14), (9.25, 30)]
    assert eo.compare("shift", points, k=2, scale=scale, query="q(4,11)").agrees

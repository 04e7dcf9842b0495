import csv
import io
import json
import subprocess
import sys

import pytest

from explain_outliers.report import formats
from tests.formats import samples


def test_csv_keeps_labels_and_disarms_formulas():
    source = samples.labelled([*samples.AWKWARD, "-a", "+a", "@a", "a,b"]).render("csv")
    labels = [row["label"] for row in csv.DictReader(io.StringIO(source))]
    as_typed = ["'=1+1" if label == "=1+1" else label for label in samples.AWKWARD]
    assert labels == [*as_typed, "'-a", "'+a", "'@a", "a,b"]


def test_csv_leaves_negative_numbers_alone():
    assert formats.as_csv([[-1.5, "-1.5"]]) == "-1.5,'-1.5\n"


def test_json_keeps_labels_and_column_names():
    record = json.loads(samples.labelled(samples.AWKWARD).render("json"))
    assert record["labels"] == samples.AWKWARD
    assert record["columns"] == samples.AWKWARD[:2]


@pytest.mark.parametrize("label", samples.AWKWARD)
def test_text_keeps_a_label_in_every_place(label):
    assert formats.render(samples.everywhere(label), "text").count(label) == 8


def test_the_text_printout_loads_no_typeset_format():
    code = "import sys, explain_outliers as eo; str(eo.lof(example='tie')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    loaded = {name.rpartition(".")[2] for name in modules if ".report.formats." in name}
    assert loaded <= {"text", "ascii"}
    assert "jinja2" not in modules

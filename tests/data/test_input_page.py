"""Every sample in docs/input.md reads as the page says."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from explain_outliers.data.reading import parse

PAGE = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
SAMPLES = [
    (sample, re.search(r".*reads as.*", section)[0])
    for section in PAGE.split("\n## ")
    for sample in re.findall(r"```text\n(.*?)```", section, re.DOTALL)
]
NUMBERS = re.findall(r"^\| `(.+?)` \| ([-\d/]+) \|", PAGE, re.MULTILINE)


def test_the_samples_are_found():
    assert len(SAMPLES) == PAGE.count("```text") > 0
    assert NUMBERS


@pytest.mark.parametrize(("sample", "claim"), SAMPLES)
def test_sample(sample, claim):
    data = parse(sample, distances="--distances" in claim)
    stated = re.findall(r"(\w+)\((.*?)\)", claim)
    assert list(zip(data.labels, data.rows, strict=True)) == [
        (label, tuple(map(Fraction, row.split(",")))) for label, row in stated
    ]


@pytest.mark.parametrize(("typed", "value"), NUMBERS)
def test_number(typed, value):
    assert parse(f"name;x\nA;{typed}\nB;7").rows[0] == (Fraction(value),)

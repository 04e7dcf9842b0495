import math
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explain_outliers.trace import ascending, sqrt
from explain_outliers.trace.numbers import cut_off, decimal_places, leading_place, rounded


def root(square):
    return sqrt(Fraction(square))


def test_like_roots_collect_and_cancel():
    assert root(8) + root(2) == root(18)
    assert root(8) - 2 * root(2) == 0
    assert (1 + root(2)) * (1 - root(2)) == -1
    assert type(root(2) * root(8)) is Fraction


def test_like_roots_collect_though_their_square_factor_is_a_large_prime():
    prime = 2**61 - 1
    assert root(3 * prime**2) - prime * root(3) == 0


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (root(8), "2√2"),
        (root(2) + 1, "1 + √2"),
        (1 / root(2), "√2/2"),
        (1 - root(12) / 5, "1 − 2√3/5"),
        (-root(5), "−√5"),
    ],
)
def test_roots_are_written_as_by_hand(number, text):
    assert str(number) == text


def test_only_a_sum_in_the_divisor_gives_a_decimal():
    assert 2 / root(2) == root(2)
    assert 1 / (1 + root(2)) == pytest.approx(math.sqrt(2) - 1)
    assert isinstance(1 / (1 + root(2)), float)


def test_roots_that_floats_cannot_tell_apart_are_ordered_exactly():
    big = 10**20
    assert float(root(big**2 + 1)) == float(big)
    assert ascending([root(big**2 + 2), root(big**2 + 1), Fraction(big)]) == [
        big,
        root(big**2 + 1),
        root(big**2 + 2),
    ]
    # The root is concave.
    assert root(big - 1) + root(big + 1) < 2 * root(big)


terms = st.lists(st.tuples(st.integers(-5, 5), st.integers(1, 50)), min_size=1, max_size=5)


@given(terms, terms)
def test_sums_compare_as_sixty_digit_decimals_do(left, right):
    with localcontext(prec=60):
        gap = sum(c * Decimal(r).sqrt() for c, r in left) - sum(
            c * Decimal(r).sqrt() for c, r in right
        )
    a, b = (sum(c * root(r) for c, r in side) for side in (left, right))
    is_equal = abs(gap) < Decimal("1e-50")
    assert (a == b, a < b) == (is_equal, gap < 0 and not is_equal)
    assert float(a - b) == pytest.approx(float(gap), rel=1e-12, abs=1e-40)


def test_a_root_beyond_the_range_of_a_float_square():
    assert float(root(2 * 10**400)) == pytest.approx(math.sqrt(2) * 1e200)


@pytest.mark.parametrize(
    ("number", "places", "expected"),
    [
        (0.625, 2, "0.63"),
        (-0.625, 2, "-0.63"),
        (1.005, 2, "1.01"),
        (root(2), 3, "1.414"),
        (25, -1, "30"),
    ],
)
def test_halves_round_away_from_zero(number, places, expected):
    assert rounded(number, places) == Fraction(expected)


def test_places_and_digits():
    assert cut_off(Fraction(7, 8), 2) == Fraction("0.87")
    assert [leading_place(x) for x in (Fraction(25), 0.025, Fraction(1000), 0.001, 0.999)] == [
        1,
        -2,
        3,
        -3,
        -1,
    ]
    assert [decimal_places(Fraction(x)) for x in ("3", "7/8", "1/3", "0.0016")] == [0, 3, None, 4]

"""Typed numbers and Python's numbers as exact fractions."""

from fractions import Fraction

from explain_outliers.errors import InputError


def as_fraction(value: object) -> Fraction:
    """0.1 is 1/10: a float is the shortest decimal that prints as it."""
    try:
        return Fraction(str(value))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{value!r} is not a number") from None

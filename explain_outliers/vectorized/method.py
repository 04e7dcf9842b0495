"""From a function of a Matrix and checked options to the function that users call."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from explain_outliers.errors import InputError, suggestion
from explain_outliers.options import OPTIONS, checked
from explain_outliers.vectorized.arrays import Floats
from explain_outliers.vectorized.inputs import as_matrix
from explain_outliers.vectorized.results import Tables

READING = {"distances": False, "columns": None, "label": None}

_METHODS: dict[str, Callable[..., Tables]] = {}


def tables(method_name: str, data: Any, **options: Any) -> Tables:
    """A method's scores together with its intermediate tables.

    >>> tables("lof", [0, 2, 4, 5], k=1).cells["N"][1]
    array([0, 2])
    """
    if method_name not in _METHODS:
        raise InputError(f"There is no method {method_name}. {suggestion(method_name, _METHODS)}")
    return _METHODS[method_name](data, **options)


def method(*, query: bool) -> Callable[[Callable[..., Tables]], Callable[..., Floats]]:
    """Register a method under its function's name. `query`: can it score query points?"""

    def register(compute: Callable[..., Tables]) -> Callable[..., Floats]:
        signature = _public_signature(compute, query)

        def all_tables(data: Any, *values: Any, **given: Any) -> Tables:
            given = _by_name(compute.__name__, signature, values, given)
            reading = {name: given.pop(name, default) for name, default in READING.items()}
            options = checked(given)
            _require_all(compute.__name__, signature, options)
            # Dividing by zero and underflowing are meant: ∞ and 0 are proper answers here.
            with np.errstate(all="ignore"):
                return compute(as_matrix(data, options.pop("query", {}), **reading), **options)

        @wraps(compute, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
        def scores(data: Any, *values: Any, **given: Any) -> Floats:
            return all_tables(data, *values, **given).scores

        scores.__signature__ = signature  # type: ignore[attr-defined]
        _METHODS[compute.__name__] = all_tables
        return scores

    return register


def _public_signature(compute: Callable[..., Tables], query: bool) -> inspect.Signature:
    own = inspect.signature(compute).parameters.values()
    shared = ({"query": None} if query else {}) | READING
    return inspect.Signature(
        [parameter.replace(annotation=parameter.empty) for parameter in own]
        + [inspect.Parameter(x, inspect.Parameter.KEYWORD_ONLY, default=shared[x]) for x in shared]
    )


def _by_name(
    name: str, signature: inspect.Signature, values: tuple[Any, ...], given: dict[str, Any]
) -> dict[str, Any]:
    given = {option: value for option, value in given.items() if value is not None}
    known = list(signature.parameters)[1:]
    for option in given:
        if option not in known:
            raise InputError(
                f"vectorized.{name} has no option {option}. {suggestion(option, known)}"
            )
    return dict(list(signature.bind_partial(None, *values, **given).arguments.items())[1:])


def _require_all(name: str, signature: inspect.Signature, options: dict[str, Any]) -> None:
    for parameter in list(signature.parameters.values())[1:]:
        if parameter.default is parameter.empty and parameter.name not in options:
            option = OPTIONS[parameter.name]
            raise InputError(f"{name} needs {option.flag}. {option.help}")

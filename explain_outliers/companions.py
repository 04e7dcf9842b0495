"""How the parts above `definitions` find what is particular to a method, without naming it."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

DEFINITIONS = "explain_outliers.definitions."


def companions(package: str, sheet: object, attribute: str) -> list[Any]:
    """`attribute` from each file in `package` that is named after one of the sheet's definitions.

    LOF is defined in lof.py on top of neighbors.py, so both names are tried, in that order.
    """
    names = dict.fromkeys(filter(None, map(definition_name, type(sheet).__mro__)))
    found = (companion(package, name, attribute) for name in names)
    return [each for each in found if each is not None]


def definition_name(kind: type) -> str:
    is_definition = kind.__module__.startswith(DEFINITIONS)
    return kind.__module__.removeprefix(DEFINITIONS).split(".")[0] if is_definition else ""


@cache
def companion(package: str, name: str, attribute: str) -> Any:
    path = f"{package}.{name}"
    return getattr(import_module(path), attribute, None) if find_spec(path) else None

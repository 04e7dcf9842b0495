"""How the parts above `definitions` find what is particular to a method, without naming it."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

DEFINITIONS = "explain_outliers.definitions."


def companions(package: str, sheet: object, attribute: str) -> list[Any]:
    """`attribute` from each file in `package` that is named after one of the sheet's definitions.

    LOF is defined in lof.py on top of neighbors.py, so both names are tried, in that order.
    """
    modules = [base.__module__ for base in type(sheet).__mro__]
    names = [
        m.removeprefix(DEFINITIONS).split(".")[0] for m in modules if m.startswith(DEFINITIONS)
    ]
    paths = [f"{package}.{name}" for name in dict.fromkeys(names)]
    found = [import_module(path) for path in paths if find_spec(path)]
    return [getattr(module, attribute) for module in found if hasattr(module, attribute)]

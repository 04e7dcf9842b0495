from typing import Any

from explain_outliers.companions import companions
from explain_outliers.definitions.method import Method


def particular(sheet: Method, attribute: str) -> list[Any]:
    """What the files under coursework/methods define for this method, most specific first."""
    return companions("explain_outliers.coursework.methods", sheet, attribute)

from typing import Any

from explain_outliers.companions import companion, companions, definition_name
from explain_outliers.definitions.method import Method

PACKAGE = "explain_outliers.coursework.methods"


def particular(sheet: Method, attribute: str) -> list[Any]:
    """What the files under coursework/methods define for this method, most specific first."""
    return companions(PACKAGE, sheet, attribute)


def own_particular(method: type[Method], attribute: str) -> Any:
    """The same from the method's own file alone, or None."""
    return companion(PACKAGE, definition_name(method), attribute)

"""The kinds of plot that a method has, and the choice among them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from explain_outliers.companions import companions
from explain_outliers.errors import InputError
from explain_outliers.report.plots.canvas import Plot
from explain_outliers.report.plots.subject import Subject

# The first "overview" that applies is the default, and the first "point" when a point is named.
# A "support" joins them in the HTML page. An "extra" is drawn only when it is asked for.
Role = Literal["overview", "point", "support", "extra"]


class Kind(NamedTuple):
    name: str
    role: Role
    draw: Callable[[Subject], Plot]
    # What the plot needs that this subject lacks, if anything.
    lacks: Callable[[Subject], str | None] = lambda subject: None
    # The cells that it illustrates, for the widget to show it beside their step.
    cells: tuple[str, ...] = ()


def all_kinds(subject: Subject) -> dict[str, Kind]:
    """The most specific first. It hides a more general kind of the same name."""
    kinds: dict[str, Kind] = {}
    for group in companions(f"{__package__}.methods", subject.sheet, "KINDS"):
        for kind in group:
            kinds.setdefault(kind.name, kind)
    return kinds


def applicable(subject: Subject) -> list[Kind]:
    return [kind for kind in all_kinds(subject).values() if not kind.lacks(subject)]


def with_role(subject: Subject, role: Role) -> list[Kind]:
    return [kind for kind in applicable(subject) if kind.role == role]


def chosen(subject: Subject, name: str | None) -> Kind:
    if name is None:
        close_ups = with_role(subject, "point") if subject.points else []
        return (close_ups or with_role(subject, "overview"))[0]
    kind = all_kinds(subject).get(str(name).lower())
    remedy = f"Choose from {', '.join(each.name for each in applicable(subject))}."
    if kind is None:
        raise InputError(f"{subject.sheet.name} has no plot of the kind {name}. {remedy}")
    if need := kind.lacks(subject):
        raise InputError(f"The {kind.name} plot needs {need}. {remedy}")
    return kind


def unless_one_or_two_columns(subject: Subject) -> str | None:
    return None if subject.width in (1, 2) else "coordinates in one or two columns"

"""Find the cell that a typed name, such as "reach(A, B)", refers to."""

from collections.abc import Iterator
from typing import Any

from explain_outliers.errors import InputError, suggestion
from explain_outliers.trace.cells import Ref
from explain_outliers.trace.sheet import Sheet


def find_ref(sheet: Sheet, text: str) -> Ref:
    name, _, arguments = text.strip().partition("(")
    return with_arguments(sheet, find_cell(sheet, name.strip()), arguments.removesuffix(")"))


def find_cell(sheet: Sheet, name: str) -> str:
    known = list(filter(sheet.has, sheet.cells))
    if found := spelled(name, known):
        return str(found[0])
    raise InputError(f"There is no cell named {name}. {suggestion(name, known)}")


def with_arguments(sheet: Sheet, name: str, text: str) -> Ref:
    """The cell at the arguments in `text`. A label may itself contain commas."""
    letters = sheet.cells[name].letters
    # An argument with one possible value, such as the column of 1-D data, may be left out.
    needed = [letter for letter in letters if len(sheet.nameable(letter)) != 1]
    pieces = text.split(",") if text.strip() else []
    for typed in (list(letters), needed):
        for args in matches(sheet, typed, pieces):
            found = iter(args)
            return Ref(
                name, tuple(next(found) if x in typed else sheet.nameable(x)[0] for x in letters)
            )
    if len(pieces) in (len(letters), len(needed)):
        typed = list(letters) if len(pieces) == len(letters) else needed
        for letter, piece in zip(typed, map(str.strip, pieces), strict=True):
            if not spelled(piece, sheet.nameable(letter)):
                known = map(str, sheet.nameable(letter))
                raise InputError(
                    f"{name}({text}) names an unknown {piece}. {suggestion(piece, known)}"
                )
    if not letters:
        raise InputError(f"{name} is one value for all the data. Leave out ({text}).")
    example = Ref(name, tuple(sheet.nameable(x)[-1 if at else 0] for at, x in enumerate(letters)))
    raise InputError(f"{name} is written {Ref(name, letters)}, for example {example}.")


def matches(sheet: Sheet, letters: list[str], pieces: list[str]) -> Iterator[tuple[Any, ...]]:
    if not letters and not pieces:
        yield ()
    for end in range(1, min(len(pieces), 8) + 1) if letters else ():
        for value in spelled(",".join(pieces[:end]).strip(), sheet.nameable(letters[0])):
            for rest in matches(sheet, letters[1:], pieces[end:]):
                yield (value, *rest)


def spelled(text: str, known: Any) -> list[Any]:
    """The known value that is written this way. Letter case matters only where it decides."""
    if exact := [value for value in known if text in (str(value), f"{value!r}")]:
        return exact[:1]
    alike = [value for value in known if str(value).casefold() == text.casefold()]
    return alike if len(alike) == 1 else []

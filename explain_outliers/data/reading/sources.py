"""Files and standard input, as text or as the rows of a workbook."""

import io
import os
import sys
from pathlib import Path
from typing import IO, Any

from explain_outliers.data.reading.grid import Line, Origin
from explain_outliers.errors import InputError

Source = str | os.PathLike[str] | IO[Any]

MAX_BYTES = 50_000_000
BLOCK = 100_000
ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_text(source: Source, encoding: str | None = None) -> str:
    """The text of a path, of an open file, or of standard input for "-"."""
    return decoded(content_of(source), name_of(source), encoding)


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    return str(getattr(source, "name", ""))


def content_of(source: Source) -> bytes | str:
    """All that the source holds: bytes, unless it is a file that was opened as text."""
    origin = Origin(name_of(source))
    try:
        if source == "-":
            content = up_to_the_limit(getattr(sys.stdin, "buffer", sys.stdin or io.BytesIO()))
        elif isinstance(source, str | os.PathLike):
            with Path(source).expanduser().open("rb") as file:
                content = up_to_the_limit(file)
        elif hasattr(source, "read"):
            content = up_to_the_limit(source)
        else:
            raise TypeError(f"a {type(source).__name__} is neither a path nor an open file")
    except FileNotFoundError:
        raise origin.error("there is no such file. Check its name and its folder.") from None
    except IsADirectoryError:
        raise origin.error("this is a directory. Name a file in it.") from None
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise origin.error(f"cannot be read: {getattr(error, 'strerror', error)}.") from None
    check_size(content, origin)
    return content


def up_to_the_limit(file: Any) -> bytes | str:
    """In blocks, since asking for the limit at once would reserve that much memory."""
    blocks = [file.read(BLOCK)]
    while len(blocks[-1]) == BLOCK and len(blocks) * BLOCK <= MAX_BYTES:
        blocks.append(file.read(BLOCK))
    content: bytes | str = blocks[0][:0].join(blocks)
    return content


def check_size(content: bytes | str, origin: Origin) -> None:
    if len(content) > MAX_BYTES:
        raise origin.error(f"the data is over the limit of {MAX_BYTES // 10**6} MB. Use a part.")


def is_workbook(content: bytes | str) -> bool:
    return isinstance(content, bytes) and content.startswith((ZIP_SIGNATURE, OLD_OFFICE_SIGNATURE))


def decoded(content: bytes | str, name: str, encoding: str | None) -> str:
    origin = Origin(name)
    remedy = (
        "Save it as UTF-8, or name its encoding, as in --encoding cp1252 (Excel's CSV) "
        "or --encoding utf-16 (Excel's Unicode text)."
    )
    if is_workbook(content):
        raise origin.error("this is a workbook or an archive, not text. Save it as plain text.")
    try:
        text = content if isinstance(content, str) else content.decode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"--encoding {encoding} is unknown. Try cp1252 or utf-16.") from None
    except ValueError:
        raise origin.error(f"this is not {encoding or 'UTF-8'} text. {remedy}") from None
    if "\0" in text:
        raise origin.error(f"this is not plain text: it holds NUL bytes. {remedy}")
    return text.removeprefix("\ufeff")


def workbook_rows(
    content: bytes | str, name: str, sheet: str | int | None
) -> tuple[str, list[Line]]:
    """The name and the rows of the sheet that holds the data."""
    # Imported here, as openpyxl takes longer to load than a whole solution takes to work.
    from explain_outliers.data.reading.workbook import read_sheet

    origin = Origin(name, "row")
    if isinstance(content, str) or not content.startswith(ZIP_SIGNATURE):
        raise origin.error(
            "this is not an .xlsx workbook; it may be an old .xls or have a password. "
            "Save it as .xlsx without a password, or as CSV."
        )
    return read_sheet(content, origin, sheet)

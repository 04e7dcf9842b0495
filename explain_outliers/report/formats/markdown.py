"""Markdown that GitHub and Jupyter both render, with the working as display mathematics."""

import re
from collections.abc import Iterator, Sequence

from explain_outliers.report import formula as f
from explain_outliers.report.document import (
    Block,
    Definitions,
    Document,
    Entry,
    Heading,
    Line,
    Lines,
    Note,
    Paragraph,
    Part,
    Table,
)
from explain_outliers.report.formats import text as plain_text
from explain_outliers.report.formats.columns import is_numeric
from explain_outliers.report.formats.markup import ProseStyle
from explain_outliers.report.formats.shapes import atoms_in, head_and_rest
from explain_outliers.report.formats.tex_math import TexMath

WIDTH = 80
# MathJax gives up on an expression of more than about 5,000 characters.
LONGEST_DISPLAY = 4000
# What Markdown, MathJax and KaTeX all leave alone inside \text{}.
SAFE_WORD = re.compile(r"(?!.*(--|''|www\.))[\w ().,;+=/?!'−–·-]*")

ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "`*_[]|~#"},
        "&": "&amp;",
        "<": "&lt;",
        # Mathematics is looked for after Markdown has removed a backslash, but not across a tag.
        **{character: f"<span>&#{ord(character)};</span>" for character in "$\\"},
    }
)


def render(document: Document) -> str:
    has_parts = any(isinstance(block, Part) for block in document.blocks)
    paragraphs = [f"# {escaped(document.title)}"]
    for block in document.blocks:
        paragraphs += filter(None, lay_out(block, "###" if has_parts else "##"))
    return "\n\n".join(paragraphs) + "\n"


def lay_out(block: Block, heading_mark: str) -> Iterator[str]:
    match block:
        case Part(title):
            yield f"---\n\n## {escaped(title)}"
        case Heading(text, source):
            yield f"{heading_mark} {escaped(text)}"
            yield source and f"*{escaped(source)}*"
        case Paragraph(text):
            yield without_block_mark(prose(text).strip())
        case Note(text):
            yield f"> **Note.** {prose(text)}"
        case Definitions(formulas):
            yield from working([Line(formula) for formula in formulas])
        case Lines(lines):
            yield from working(lines)
        case Table():
            yield table(block)


def escaped(text: str) -> str:
    text = plain_text.printable(text).translate(ESCAPES)
    return re.sub(r":(?=[\w\\+-]+:)", "<span>:</span>", text)  # GitHub draws :smile:


def prose(text: str) -> str:
    return ProseStyle(escaped, "`{}`", "*{}*<sub>{}</sub>").set(text)


def without_block_mark(paragraph: str) -> str:
    """A paragraph may begin with a label such as "1." or "-", and must not become a list."""
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+>]))", r"\1\\", paragraph)


def table(block: Table) -> str:
    """Entries are plain text: that reads well in a table, and spares MathJax hundreds of them."""

    def row(entries: Sequence[Entry]) -> str:
        texts = (entry if isinstance(entry, str) else f.plain(entry) for entry in entries)
        return "| " + " | ".join(map(escaped, texts)) + " |"

    rule = ["--:" if is_numeric(block, i) else ":--" for i in range(len(block.header))]
    return "\n".join([row(block.header), row(rule), *map(row, block.rows)])


def working(lines: Sequence[Line]) -> Iterator[str]:
    """With a label that mathematics would garble, the lines are printed as plain text."""
    atoms = (atom for line in lines for atom in atoms_in(line.formula))
    if not all(SAFE_WORD.fullmatch(atom.text) for atom in atoms if atom.kind == "word"):
        yield code_block([row for line in lines for row in plain_text.working(line, margin="")])
        return
    is_aligned = all(head_and_rest(line.formula)[0] and not line.depth for line in lines)
    for rows in displays([tex_rows(line, is_aligned) for line in lines]):
        # \cr, because GitHub would turn \\ into \.
        yield "\n".join(["$$", r"\begin{aligned}", " \\cr\n".join(rows), r"\end{aligned}", "$$"])


def tex_rows(line: Line, is_aligned: bool) -> list[str]:
    """Lined up at the first equals sign, or else at the left and indented by depth."""
    math = TexMath(upright).row
    first, *others = f.folded(line.formula, WIDTH - 3 * line.depth, indent=12)
    head = head_and_rest(line.formula)[0] if is_aligned else ()
    indent = r"\quad " * line.depth
    rows = [f"{math(head)} &{indent}{math(first[len(head) :])}".lstrip()]
    indent += "" if is_aligned else r"\qquad "
    for row in others:
        hang = "" if row[0].kind == "relation" else r"\qquad "
        rows.append(f"&{indent}{hang}{math(row)}")
    return rows


def displays(lines: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """The rows in runs of limited length. A line is divided only if it is too long by itself."""
    display: list[str] = []
    for rows in lines:
        is_too_long = sum(map(len, rows)) > LONGEST_DISPLAY
        for more in [[row] for row in rows] if is_too_long else [rows]:
            if display and sum(map(len, [*display, *more])) > LONGEST_DISPLAY:
                yield display
                display = []
            display += more
    if display:
        yield display


def upright(word: str) -> str:
    """No spelling of an underscore suits both GitHub and Jupyter, so one is drawn."""
    return r"\underline{\enspace}".join(part and rf"\text{{{part}}}" for part in word.split("_"))


def code_block(rows: Sequence[str]) -> str:
    code = "\n".join(rows)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}text\n{code}\n{fence}"

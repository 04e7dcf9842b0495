"""The lines of a text that carry something, each with its number."""

import re
from dataclasses import dataclass

from explain_outliers.data.reading.grid import skipped

# Byte-order marks, spaces of no width and a terminal's colors.
INVISIBLE = re.compile(r"[\ufeff\u200b\u2060\xad\x1a]|\x1b\[[\d;]*+m")
LINE_END = re.compile("\r\n|[\r\f\v\x85\u2028\u2029]")
DECORATION = re.compile(
    r"```\w*"  # a code fence
    r"|(?=[-=_+|:\s]*+$).*(---|===|___|:-|-:|\|-+\|).*"  # a rule such as |---|:-:| or +===+
    r"|\\(hline|toprule|midrule|bottomrule|(begin|end)\{tabular\}\S*)"  # LaTeX
    r"|(<(chr|dbl|int|fct|lgl|date)>\s*+)++"  # the types under a tibble's header
    r'|"?sep=[,;|]?"?[,;]*+'  # a hint for Excel
)
# In "#,x,y" the sign heads a column.
COMMENT = re.compile(r"#(?![,;]|\t\w+\t)")
# "#3,0,0" may be a row switched off, or a label.
POSSIBLE_ROW = re.compile(r"#[^\s#].*\d")


@dataclass(frozen=True)
class Text:
    """Lines by their numbers, without blank lines, rules and comments."""

    lines: dict[int, str]
    remarks: tuple[str, ...]


def meaningful_lines(text: str) -> Text:
    every_line = LINE_END.sub("\n", INVISIBLE.sub("", text)).split("\n")
    lines, possible_rows = {}, {}
    for number, line in enumerate(every_line, 1):
        bare = line.strip()
        if not bare or DECORATION.fullmatch(bare):
            continue
        if not COMMENT.match(bare):
            lines[number] = line
        elif POSSIBLE_ROW.match(bare):
            possible_rows[number] = line
    if len(possible_rows) > len(lines):  # The labels are #1, #2, …
        return Text(dict(sorted((lines | possible_rows).items())), ())
    return Text(lines, skipped(list(possible_rows.values())))

"""The two things in our prose that a typeset format sets apart: an --option, and P_M or P_A."""

import re
from collections.abc import Callable
from typing import NamedTuple

SET_APART = re.compile(r"(?<![^\s(])(--[a-z]+(?:-[a-z]+)*|P_[MA])(?![^\s.,:;()])")


class ProseStyle(NamedTuple):
    escape: Callable[[str], str]
    option: str  # a template with {} for the option
    subscripted: str  # a template with {} for the letter and {} for its subscript

    def set(self, text: str) -> str:
        runs = SET_APART.split(text)
        return "".join(self.apart(run) if i % 2 else self.escape(run) for i, run in enumerate(runs))

    def apart(self, run: str) -> str:
        if run.startswith("--"):
            return self.option.format(self.escape(run))
        return self.subscripted.format(*run.split("_"))

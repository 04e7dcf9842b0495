"""Name the mistakes that reproduce a student's wrong answers, alone or in a pair."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from explain_outliers.coursework.answers import Answer
from explain_outliers.coursework.choices import Choices
from explain_outliers.coursework.frame import IMPOSSIBLE, Frame
from explain_outliers.coursework.judge import Judge, Judgement
from explain_outliers.coursework.mistake import TOO_COARSE, Mistake, catalogue
from explain_outliers.coursework.precision import (
    Rounding,
    fits,
    is_too_coarse,
    last_unit,
    precisions_shown_by,
)
from explain_outliers.coursework.reading import Readings
from explain_outliers.trace.numbers import is_infinite, is_number

# A pair of mistakes is first tried on this many of the answers that nothing else explains.
PROBES = 3
# Rounding is tried only where the unrounded mistake comes within this share of the answer.
NEAR = 0.08


class Cause(NamedTuple):
    mistakes: tuple[Mistake, ...]
    explains: tuple[Answer, ...]


class Hypothesis:
    """That the student made these mistakes, and otherwise worked rightly."""

    def __init__(self, judge: Judge, mistakes: tuple[Mistake, ...], frame: Frame) -> None:
        self.mistakes, self.frame = mistakes, frame
        self.readings = Readings(frame, judge.shown)
        open_ended = next((mistake for mistake in mistakes if mistake.choices), None)
        self.choices = Choices(frame, open_ended, judge.shown) if open_ended else None
        self.verdicts: dict[Answer, bool] = {}

    def reproduces(self, judgement: Judgement) -> bool:
        answer = judgement.answer
        if answer not in self.verdicts:
            self.verdicts[answer] = False
            with suppress(*IMPOSSIBLE):
                self.verdicts[answer] = self.gives(judgement)
        return self.verdicts[answer]

    def gives(self, judgement: Judgement) -> bool:
        answer = judgement.answer
        if self.mistakes == (TOO_COARSE,):
            values = [judgement.expected, *self.readings.values(answer, None)]
            return any(is_too_coarse(answer, value) for value in values)
        if self.choices:
            is_near = self.choices.reproduce(answer, None, slack=NEAR)
            return is_near and any(self.choices.reproduce(answer, h) for h in habits(answer)[:4])
        if not (judgement.rests_on or self.is_near(answer)):
            return False
        return any(fits(answer, x) for h in habits(answer) for x in self.readings.values(answer, h))

    def is_near(self, answer: Answer) -> bool:
        value = answer.question.answer_from(self.frame.computed(answer.ref))
        if not (is_number(value) and is_number(answer.value)) or is_infinite(value):
            return fits(answer, value)
        # With a difference in it, as in a deviation, a formula can magnify any rounding.
        magnifies = not any(cell.letters == ("p", "o") for cell in self.frame.sheet.cells.values())
        return magnifies or abs(float(answer.value - value)) <= NEAR * abs(
            float(value)
        ) + last_unit(answer)


def habits(answer: Answer) -> list[Rounding | None]:
    """Fewer habits than excuse a value: each one more is a chance to name a cause by accident."""
    own = precisions_shown_by(answer)
    rest = [Rounding(2), Rounding(3), Rounding(4), own[2], own[0]._replace(mode="cut")]
    return list(dict.fromkeys([None, own[0], *rest, own[0]._replace(inside="results")]))


class Diagnosis:
    def __init__(self, judge: Judge, judgements: Sequence[Judgement]) -> None:
        self.judge = judge
        self.wrong = [each for each in judgements if each.status == "wrong"]
        self.others = [each for each in judgements if each.status != "wrong"]
        # The best account of the errors, and then any other mistake that gives one of them.
        self.likely: list[Cause] = []
        self.possible: list[Cause] = []
        if self.wrong:
            self.diagnose()

    def diagnose(self) -> None:
        base = self.judge.with_sets
        singles = [Hypothesis(self.judge, (m,), m.made_in(base)) for m in catalogue(base.sheet)]
        found = [
            h for h in [*singles, Hypothesis(self.judge, (TOO_COARSE,), base)] if self.explained(h)
        ]
        best = self.best_of(found, self.wrong) if found else None
        unexplained = [each for each in self.wrong if not (best and best.reproduces(each))]
        candidates = [*found, *self.pairs(singles, unexplained)]
        left = self.wrong
        while candidates := [h for h in candidates if any(map(h.reproduces, left))]:
            best = self.best_of(candidates, left)
            self.likely.append(
                Cause(best.mistakes, tuple(each.answer for each in left if best.reproduces(each)))
            )
            left = [each for each in left if not best.reproduces(each)]
            # Once most is explained, a pair that fits a leftover number is only a coincidence.
            candidates = [
                h for h in candidates if len(h.mistakes) == 1 or sum(map(h.reproduces, left)) > 1
            ]
        found.sort(key=lambda h: -len(self.explained(h)))
        self.possible = [Cause(h.mistakes, self.explained(h)) for h in found]

    def explained(self, hypothesis: Hypothesis) -> tuple[Answer, ...]:
        return tuple(each.answer for each in self.wrong if hypothesis.reproduces(each))

    def contradicted(self, hypothesis: Hypothesis) -> int:
        """How many of the answers that are not wrong the hypothesis would have changed."""
        if hypothesis.mistakes == (TOO_COARSE,):
            return 0
        return sum(
            not hypothesis.reproduces(each) for each in self.others if each.status != "carried"
        )

    def best_of(self, hypotheses: Sequence[Hypothesis], wrong: Sequence[Judgement]) -> Hypothesis:
        """The one that explains most; then the simplest; then the least contradicted."""
        merit = {h: (sum(map(h.reproduces, wrong)), -len(h.mistakes)) for h in hypotheses}
        leaders = [h for h in hypotheses if merit[h] == max(merit.values())]
        return leaders[0] if len(leaders) == 1 else min(leaders, key=self.contradicted)

    def pairs(
        self, singles: Sequence[Hypothesis], unexplained: Sequence[Judgement]
    ) -> Iterator[Hypothesis]:
        sheet = self.judge.truth.sheet
        probes = unexplained[:: max(1, len(unexplained) // PROBES)][:PROBES]
        in_order = sorted(
            singles, key=lambda h: list(sheet.cells).index(h.mistakes[0].first_cell(sheet))
        )
        for earlier, later in combinations(in_order, 2) if probes else ():
            (first,), (second,) = earlier.mistakes, later.mistakes
            if first.name == second.name:
                continue
            pair = Hypothesis(self.judge, (first, second), second.made_in(earlier.frame))
            needs_both = (
                pair.reproduces(x) and not (earlier.reproduces(x) or later.reproduces(x))
                for x in probes
            )
            if any(needs_both) and len(self.explained(pair)) > self.contradicted(pair):
                yield pair
                if len(self.explained(pair)) == len(self.wrong) > PROBES:
                    return

    def names(self, answer: Answer | None = None) -> list[str]:
        """The mistakes behind one answer, or behind any, the one that explains most first."""
        causes = [
            c for c in (*self.likely, *self.possible) if answer is None or answer in c.explains
        ]
        return list(dict.fromkeys(mistake.name for cause in causes for mistake in cause.mistakes))

    def cause_of(self, answer: Answer) -> Cause | None:
        return next((cause for cause in self.likely if answer in cause.explains), None)

"""Name the mistakes that reproduce a student's wrong answers, alone or in a pair."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple

from explain_outliers.coursework.answers import Answer
from explain_outliers.coursework.choices import Choices
from explain_outliers.coursework.frame import IMPOSSIBLE, Frame
from explain_outliers.coursework.mistake import TOO_COARSE, Mistake, catalogue
from explain_outliers.coursework.precision import (
    Rounding,
    fits,
    is_too_coarse,
    last_unit,
    precisions_shown_by,
)
from explain_outliers.coursework.reading import Readings
from explain_outliers.coursework.student import Judgement, Student
from explain_outliers.trace.numbers import is_finite

# A pair of mistakes is first tried on this many of the answers that nothing else explains.
PROBES = 3
# Rounding is tried only where the unrounded mistake comes within this share of the answer.
NEAR = 0.08


class Cause(NamedTuple):
    mistakes: tuple[Mistake, ...]
    explains: tuple[Answer, ...]


class Hypothesis:
    """That the student made these mistakes, and otherwise worked rightly."""

    def __init__(self, student: Student, mistakes: tuple[Mistake, ...], frame: Frame) -> None:
        self.mistakes, self.frame = mistakes, frame
        self.readings = Readings(frame, student.shown)
        open_ended = next((mistake for mistake in mistakes if mistake.choices), None)
        self.choices = Choices(frame, open_ended, student.shown) if open_ended else None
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
        if not (is_finite(value) and is_finite(answer.value)):
            return fits(answer, value)
        if not self.frame.sheet.takes_distances:  # deviations can magnify any rounding
            return True
        return abs(float(answer.value - value)) <= NEAR * abs(float(value)) + last_unit(answer)


def habits(answer: Answer) -> list[Rounding | None]:
    """Fewer habits than excuse a value: each one more is a chance to name a cause by accident."""
    own = precisions_shown_by(answer)
    rest = [Rounding(2), Rounding(3), Rounding(4), own[2], own[0]._replace(mode="cut")]
    return list(dict.fromkeys([None, own[0], *rest, own[0]._replace(inside="results")]))


class Diagnosis:
    def __init__(self, student: Student, judgements: Sequence[Judgement]) -> None:
        self.student = student
        self.wrong = [each for each in judgements if each.status == "wrong"]
        self.right = [each for each in judgements if each.status in ("correct", "rounded")]
        # The best account of the errors, and then any other mistake that gives one of them.
        self.likely: list[Cause] = []
        self.possible: list[Cause] = []
        if self.wrong:
            self.diagnose()

    def diagnose(self) -> None:
        base = self.student.with_sets
        singles = [Hypothesis(self.student, (m,), m.made_in(base)) for m in catalogue(base.sheet)]
        found = [
            h
            for h in [*singles, Hypothesis(self.student, (TOO_COARSE,), base)]
            if self.explained(h)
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

    def contradictions(self, hypothesis: Hypothesis) -> Iterator[Judgement]:
        """The right answers that the hypothesis would have changed."""
        right = [] if hypothesis.mistakes == (TOO_COARSE,) else self.right
        return (each for each in right if not hypothesis.reproduces(each))

    def contradicted(self, hypothesis: Hypothesis) -> int:
        return len(list(self.contradictions(hypothesis)))

    def is_ruled_out(self, hypothesis: Hypothesis) -> bool:
        """Whether it spoils more right answers than there are wrong ones to explain."""
        return any(True for _ in islice(self.contradictions(hypothesis), len(self.wrong), None))

    def best_of(self, hypotheses: Sequence[Hypothesis], wrong: Sequence[Judgement]) -> Hypothesis:
        """The one that explains most; then the simplest; then the least contradicted."""
        merit = {h: (sum(map(h.reproduces, wrong)), -len(h.mistakes)) for h in hypotheses}
        leaders = [h for h in hypotheses if merit[h] == max(merit.values())]
        return leaders[0] if len(leaders) == 1 else min(leaders, key=self.contradicted)

    def pairs(
        self, singles: Sequence[Hypothesis], unexplained: Sequence[Judgement]
    ) -> Iterator[Hypothesis]:
        sheet = self.student.truth.sheet
        probes = unexplained[:: max(1, len(unexplained) // PROBES)][:PROBES]
        # A mistake that the right answers rule out is no likelier in company.
        plausible = [h for h in singles if probes and not self.is_ruled_out(h)]
        in_order = sorted(
            plausible, key=lambda h: list(sheet.cells).index(h.mistakes[0].first_cell(sheet))
        )
        for earlier, later in combinations(in_order, 2):
            (first,), (second,) = earlier.mistakes, later.mistakes
            if first.name == second.name:
                continue
            pair = Hypothesis(self.student, (first, second), second.made_in(earlier.frame))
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

    def likely_names(self) -> list[str]:
        """Those of the best account alone, without the rivals that give the same numbers."""
        return list(dict.fromkeys(m.name for cause in self.likely for m in cause.mistakes))

    def cause_of(self, answer: Answer) -> Cause | None:
        return next((cause for cause in self.likely if answer in cause.explains), None)

"""Judge each answer as correct, rounded, carried or wrong."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, NamedTuple

from explain_outliers.coursework.answers import Answer
from explain_outliers.coursework.frame import IMPOSSIBLE, Frame
from explain_outliers.coursework.particulars import particular
from explain_outliers.coursework.precision import (
    ROUND_OR_CUT,
    USUAL,
    Rounding,
    digits_of,
    fits,
    inner_habits,
    last_unit,
    uneven_habits,
)
from explain_outliers.coursework.reading import Reading, Readings
from explain_outliers.definitions.method import Method
from explain_outliers.trace import Ref
from explain_outliers.trace.cells import Body
from explain_outliers.trace.numbers import is_infinite, is_number, nearest_fraction

Status = Literal["correct", "rounded", "carried", "wrong"]


class Judgement(NamedTuple):
    answer: Answer
    expected: Any
    status: Status
    # The student's own wrong or carried answers that this one uses directly.
    rests_on: tuple[Answer, ...] = ()


class Miscounted(tuple[str, ...]):
    """A set whose size the student got wrong."""

    claimed: int

    def __len__(self) -> int:
        return self.claimed


class Judge:
    """Takes the answers in the order of the working, so each is judged by those before it."""

    def __init__(self, sheet: Method, answers: Iterable[Answer]) -> None:
        self.truth = Frame(sheet)
        self.answers = sorted(
            answers, key=lambda a: (sheet.position(a.ref), a.question.aspect != "value")
        )
        self.shown: dict[Ref, Answer] = {}
        self.sound: dict[Ref, Answer] = {}
        self.faults: dict[Ref, Judgement] = {}
        # A wrong number may or may not have changed the sets that the student does not show.
        self.with_sets, self.with_errors = self.truth.derived(), self.truth.derived()
        routes = [
            self.truth.derived(route) for routes in particular(sheet, "ROUTES") for route in routes
        ]
        self.followed = [
            Readings(frame, self.shown) for frame in (self.with_sets, self.with_errors, *routes)
        ]
        self.unspoiled = Readings(self.truth, self.sound)

    def judgements(self) -> Iterator[Judgement]:
        for answer in self.answers:
            judgement = self.judge(answer)
            self.adopt(judgement)
            yield judgement

    def judge(self, answer: Answer) -> Judgement:
        expected = answer.question.answer_from(self.truth.sheet[answer.ref])
        if fits(answer, expected):
            return Judgement(answer, expected, "correct")
        if (twin := self.faults.get(answer.ref)) and self.repeats(answer, twin.answer):
            return Judgement(answer, expected, "carried", (twin.answer,))
        rests_on = self.faults_beneath(answer.ref)
        frames = self.followed if self.faults else [self.followed[0], *self.followed[2:]]
        if any(self.follows(answer, readings) for readings in frames) or self.follows_rounded_sets(
            answer
        ):
            if rests_on or not self.faults or self.follows(answer, self.unspoiled):
                return Judgement(answer, expected, "carried" if rests_on else "rounded", rests_on)
            # An error changed the course of the work, such as which points a trial had moved.
            return Judgement(
                answer, expected, "carried", (next(iter(self.faults.values())).answer,)
            )
        if rests_on and self.follows_longer_errors(answer, rests_on):
            return Judgement(answer, expected, "carried", rests_on)
        if rests_on and self.follows(answer, self.unspoiled):  # the error was only in the writing
            return Judgement(answer, expected, "rounded")
        return Judgement(answer, expected, "wrong", rests_on)

    def repeats(self, answer: Answer, earlier: Answer) -> bool:
        """The same fault again: d(B,A) after d(A,B), or the size of a wrong set."""
        if earlier.question.aspect != "value":
            return answer.question == earlier.question and answer.value == earlier.value
        return fits(answer, answer.question.answer_from(earlier.value))

    def follows(self, answer: Answer, readings: Readings) -> bool:
        """Whether right working gives this answer, under some honest habit of rounding."""
        exact = readings.values(answer, None)
        if any(fits(answer, value) for value in exact):
            return True
        if not exact or not all(
            is_number(x) and not is_infinite(x) for x in (answer.value, exact[0])
        ):
            return False
        reach = 0.02 * abs(exact[0]) + last_unit(answer)
        for habit in USUAL:
            for value in readings.values(answer, habit):
                if fits(answer, value):
                    return True
                reach = max(reach, abs(value - exact[0]))
        if abs(float(answer.value) - exact[0]) > 3 * reach:  # no finer habit will get there
            return False
        cells = list(dict.fromkeys(ref.cell for ref in readings.under(None)[-1].values))
        habits = [*inner_habits(answer), *uneven_habits(answer, cells)]
        return any(fits(answer, x) for habit in habits for x in readings.values(answer, habit))

    def follows_rounded_sets(self, answer: Answer) -> bool:
        """Rounding can make two distances tie, or put a value on the other side of a fence."""
        for frame in self.rounding_frames:
            with suppress(*IMPOSSIBLE):
                raw = self.truth.sheet.bodies[answer.ref.cell](frame.sheet, *answer.ref.args)
                if fits(answer, answer.question.answer_from(raw)):
                    return True
        if answer.ref.cell != "outliers":
            return False
        as_typed = self.with_errors.derived()
        for ref, shown in self.shown.items():
            as_typed.lay(ref, shown.value)
        return fits(answer, Reading(as_typed, {}).answer_to(answer))

    @cached_property
    def rounding_frames(self) -> list[Frame]:
        def rounding(name: str, habit: Rounding) -> Body:
            def body(sheet: Method, *args: Any) -> Any:
                is_input = name in self.inputs
                value = self.truth.sheet.read(name, args) if is_input else usual[name](sheet, *args)
                return (
                    nearest_fraction(habit(float(value)))
                    if is_number(value) and not is_infinite(value)
                    else value
                )

            return body

        usual = self.truth.sheet.bodies
        names = list(filter(self.truth.sheet.has, usual))
        habits = [Rounding(places, mode=mode) for places in (2, 3) for mode in ROUND_OR_CUT]
        frames = [
            self.with_sets.derived({name: rounding(name, habit) for name in names})
            for habit in habits
        ]
        for frame in frames:
            for ref, fault in self.faults.items():
                if fault.status == "wrong" and ref in self.shown:
                    frame.lay(ref, fault.answer.value)
        return frames

    @cached_property
    def inputs(self) -> set[str]:
        """The costly cells that come straight from the data, and so are alike in every frame."""
        cells = self.truth.sheet.cells
        return {
            name for name in list(filter(self.truth.sheet.has, cells))[1:2] if cells[name].symmetric
        }

    def follows_longer_errors(self, answer: Answer, errors: Sequence[Answer]) -> bool:
        """A wrong value was rounded too: the student may have gone on with more of its digits."""
        reading = self.followed[0].under(None)[0]
        center, spread = reading.answer_to(answer), 0.0
        for error in errors:
            if error.places and digits_of(error.value, error.places) >= 2:
                nudged = error._replace(value=float(error.value) + last_unit(error) / 2)
                with suppress(*IMPOSSIBLE):
                    spread += abs(
                        Reading(reading.frame, self.shown | {error.ref: nudged}).answer_to(answer)
                        - center
                    )
        if not (spread and is_number(answer.value)):
            return False
        return fits(answer, min(max(float(answer.value), center - spread), center + spread))

    def faults_beneath(self, ref: Ref) -> tuple[Answer, ...]:
        found: dict[Ref, Answer] = {}
        for frame in (self.with_sets, self.with_errors) if self.faults else ():
            seen, waiting = {ref}, [ref]
            while waiting:
                with suppress(*IMPOSSIBLE):
                    for used in set(self.uses(frame, waiting.pop())) - seen:
                        seen.add(used)
                        if used in self.faults:
                            found[used] = self.faults[used].answer
                        elif used not in self.sound:
                            waiting.append(used)
        return tuple(sorted(dict.fromkeys(found.values()), key=self.answers.index))

    def uses(self, frame: Frame, ref: Ref) -> list[Ref]:
        if ref.cell == "outliers" and not frame.sheet.uses_own_rule():
            return [Ref(frame.sheet.score_cell, (p,)) for p in frame.sheet.labels]
        return frame.working(ref).uses() or (
            [] if ref.args else list(self.faults) * (ref.cell == "outliers")
        )

    def adopt(self, judgement: Judgement) -> None:
        """Make an answer what the later ones are judged by."""
        answer, ref = judgement.answer, judgement.answer.ref
        is_fault = judgement.status in ("wrong", "carried")
        if ref.cell == "outliers" or (ref in self.faults and judgement.status != "wrong"):
            if is_fault and answer.question.aspect == "value":
                self.faults.setdefault(ref, judgement)
            return
        is_symmetric = self.truth.sheet.cells[ref.cell].symmetric
        mirror = Ref(ref.cell, (*ref.args[:-2], *ref.args[:-3:-1])) if is_symmetric else ref
        for each in {ref, mirror}:
            if is_fault:
                self.faults[each] = judgement
            if is_number(answer.value) and answer.question.aspect == "value":
                self.shown[each] = answer
                if not is_fault:
                    self.sound[each] = answer
        self.lay(judgement)

    def lay(self, judgement: Judgement) -> None:
        answer, value = judgement.answer, judgement.answer.value
        frames = [self.with_errors, *vars(self).get("rounding_frames", ())]
        if answer.question.aspect == "size":
            if judgement.status != "wrong" or value != int(value) or not 0 < value < 1e6:
                return
            value = Miscounted(self.with_sets.sheet[answer.ref])
            value.claimed = int(answer.value)
        if isinstance(value, tuple):
            frames += [readings.frame for readings in self.followed]
        elif judgement.status != "wrong":
            # Not the rounded value: a kdist of 1.41 would shut out the neighbor at √2.
            frames, value = frames[:1], self.unrounded(judgement)
        for frame in frames:
            frame.lay(answer.ref, value)

    def unrounded(self, judgement: Judgement) -> Any:
        if judgement.status != "carried":
            return judgement.expected
        with suppress(*IMPOSSIBLE):
            if fits(judgement.answer, value := self.with_errors.computed(judgement.answer.ref)):
                return value
        return judgement.answer.value

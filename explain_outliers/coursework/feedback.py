"""What a tutor would say of a checked sheet, as a document."""

from collections import Counter
from collections.abc import Sequence

from explain_outliers.coursework.answers import Answer
from explain_outliers.coursework.diagnosis import Cause, Diagnosis
from explain_outliers.coursework.student import Judgement, Status
from explain_outliers.report import formula as f
from explain_outliers.report.document import Block, Document, Entry, Heading, Note, Paragraph, Table
from explain_outliers.report.opening import describe_data, describe_options
from explain_outliers.report.prose import counted, listed
from explain_outliers.report.steps import defined
from explain_outliers.report.verdict import conclusion
from explain_outliers.report.writer import Writer

STATUSES: dict[Status, str] = {
    "correct": "",
    "rounded": "Rounded: right working from rounded earlier values.",
    "carried": "Carried: right working from an earlier error.",
    "wrong": "",
}


class Feedback:
    def __init__(
        self, writer: Writer, judgements: Sequence[Judgement], diagnosis: Diagnosis, hint: bool
    ) -> None:
        self.writer, self.judgements, self.diagnosis, self.hint = (
            writer,
            judgements,
            diagnosis,
            hint,
        )

    def document(self, conventions: Sequence[str]) -> Document:
        sheet, wrong = self.writer.sheet, self.diagnosis.wrong
        problem = [
            describe_data(self.writer),
            *sheet.data.remarks,
            f"Options: {describe_options(sheet.parameters())}.",
        ]
        blocks: list[Block] = [Paragraph(" ".join(problem)), Paragraph(self.summary())]
        if conventions:
            options = " or with ".join(conventions)
            blocks.append(
                Note(f"All of this work is right under another convention: with {options}.")
            )
        if wrong:
            blocks += self.first_error(wrong[0])
        if wrong[1:] and not self.hint:
            blocks += self.later_errors(wrong[1:])
        if self.judgements and not self.hint:
            blocks += self.all_answers()
        refs = [] if self.hint else [each.answer.ref for each in self.judgements]
        return Document(f"Check: {sheet.title}", blocks, lambda: self.writer.uses(refs))

    def summary(self) -> str:
        if not self.judgements:
            return "Nothing has been answered yet: every answer is blank."
        counts = Counter(each.status for each in self.judgements)
        parts = listed(f"{counts[status]} {status}" for status in STATUSES if counts[status])
        verdict = "" if self.diagnosis.wrong else " There is no error."
        return f"{counted(len(self.judgements), 'answer')}: {parts}.{verdict}"

    def first_error(self, error: Judgement) -> list[Block]:
        answer, cell = error.answer, self.writer.sheet.cells[error.answer.ref.cell]
        blocks: list[Block] = [Heading(f"First error: {answer.question}, on line {answer.line}")]
        if self.hint:
            blocks.append(Paragraph(f"Look again at this step: {cell.step}."))
            return [*blocks, *self.idea(answer), *self.cause(answer)]
        right = (
            self.writer.say(error.expected)
            if answer.question.aspect != "member"
            else yes_or_no(error.expected)
        )
        blocks.append(Paragraph(f"You wrote {answer.text}, but it is {right}."))
        if answer.ref.cell == "outliers":
            blocks.append(Paragraph(conclusion(self.writer)))
        else:
            blocks += [*self.idea(answer), self.writer.lines([answer.ref])]
        blocks += self.cause(answer)
        if followers := self.following(answer):
            blocks.append(
                Paragraph(
                    f"What merely follows from it: {listed(followers)}. The working there is right."
                )
            )
        return blocks

    def idea(self, answer: Answer) -> list[Block]:
        return [] if answer.ref.cell == "outliers" else defined(self.writer, [answer.ref.cell])

    def cause(self, answer: Answer) -> list[Block]:
        cause = self.diagnosis.cause_of(answer)
        if cause is None:
            advice = "No known mistake gives this. Check the arithmetic, and the values you used."
            return [Paragraph(advice)]
        others = [name for name in self.diagnosis.names(answer) if name not in names_of(cause)]
        is_alike = [c for c in self.diagnosis.possible if set(c.explains) >= set(cause.explains)]
        rivals = [name for name in others if any(name in names_of(c) for c in is_alike)]
        rival = f" The same would come from {listed(rivals)}." if rivals else ""
        return [Paragraph(f"Likely cause: {self.lesson(cause)}{rival}")]

    def lesson(self, cause: Cause) -> str:
        lessons = " ".join(mistake.lesson for mistake in cause.mistakes)
        reach = f" This gives your {listed(answer.question for answer in cause.explains)}."
        return f"{listed(names_of(cause))}. {lessons}{reach if len(cause.explains) > 1 else ''}"

    def following(self, error: Answer) -> list[str]:
        spoiled = [error]
        for answer, _, status, rests_on in self.judgements:
            if status == "carried" and any(each in spoiled for each in rests_on):
                spoiled.append(answer)
        return [str(answer.question) for answer in spoiled[1:]]

    def later_errors(self, errors: Sequence[Judgement]) -> list[Block]:
        told = self.diagnosis.cause_of(self.diagnosis.wrong[0].answer)
        blocks: list[Block] = [
            Paragraph(
                f"Likely cause: {self.lesson(c)}"
                + ("" if c.explains[1:] else f" This gives your {c.explains[0].question}.")
            )
            for c in self.diagnosis.likely
            if c != told
        ]
        unnamed = [each.answer for each in errors if self.diagnosis.cause_of(each.answer) is None]
        if unnamed:
            blocks.append(
                Paragraph(f"No known mistake gives your {listed(a.question for a in unnamed)}.")
            )
        refs = list(
            dict.fromkeys(each.answer.ref for each in errors if each.answer.ref.cell != "outliers")
        )
        if refs:
            blocks += [Paragraph("The right working:"), self.writer.lines(refs)]
        return [Heading("Other errors"), *blocks]

    def all_answers(self) -> list[Block]:
        rows: list[list[Entry]] = []
        for answer, expected, status, _ in self.judgements:
            right: Entry = (
                yes_or_no(expected)
                if isinstance(expected, bool)
                else self.writer.style.full(expected)
            )
            if answer.question.aspect == "value" and not isinstance(right, str):
                right = f.link(str(answer.ref), right)
            rows.append([str(answer.question), str(answer.line), answer.text, right, status])
        used = {each.status for each in self.judgements}
        legend = " ".join(
            filter(None, (text for status, text in STATUSES.items() if status in used))
        )
        table = Table(["answer", "line", "yours", "right", "status"], rows)
        return [Heading("All answers"), table, *([Paragraph(legend)] if legend else [])]


def names_of(cause: Cause) -> list[str]:
    return [mistake.name for mistake in cause.mistakes]


def yes_or_no(value: bool) -> str:
    return "yes" if value else "no"

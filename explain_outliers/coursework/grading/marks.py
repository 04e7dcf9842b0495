"""One mark for each answer asked for, with follow-through."""

from collections.abc import Sequence

from explain_outliers.coursework.answers import Answer
from explain_outliers.coursework.check import Check
from explain_outliers.trace import Ref


def lost_marks(check: Check, asked: Sequence[Ref]) -> dict[Ref, str]:
    """Each answer that earns no mark, with the reason."""
    baseless = set(made_up(check))
    lost: dict[Ref, str] = {}
    answered: set[Ref] = set()
    # A slip in working that was not asked for costs the first answer that it spoils.
    unpaid: dict[Answer, set[Answer]] = {}
    paid: set[Answer] = set()
    for answer, _, status, rests_on in check.judgements:
        is_asked = answer.ref in asked and answer.question.aspect == "value"
        answered |= {answer.ref} if is_asked else set()
        slips = {slip for earlier in rests_on for slip in unpaid.get(earlier, ())} - paid
        reason = "wrong" if status == "wrong" else None
        if status == "carried" and baseless.intersection(rests_on):
            baseless.add(answer)
            reason = "it rests on a step that is mostly wrong"
        elif status == "carried" and slips:
            reason = "it is the first answer to use a slip in your working"
        if not is_asked:
            unpaid[answer] = slips | ({answer} if status == "wrong" else set())
        elif reason:
            lost.setdefault(answer.ref, reason)
            paid |= slips
    return {ref: lost.get(ref, "blank") for ref in asked if ref in lost or ref not in answered}


def made_up(check: Check) -> list[Answer]:
    """The wrong answers of each step that is mostly wrong with no named mistake."""
    cells = check.writer.sheet.cells
    found: list[Answer] = []
    for step in dict.fromkeys(cells[each.answer.ref.cell].step for each in check.diagnosis.wrong):
        given = [each for each in check.judgements if cells[each.answer.ref.cell].step == step]
        wrong = {each.answer for each in given if each.status == "wrong"}
        unnamed = wrong - named(check, wrong)
        # One slip is never made up, even in a step of one value.
        count = len({answer.question for answer in unnamed})
        if count > 1 and 2 * count > len({each.answer.question for each in given}):
            found += wrong
    return found


def named(check: Check, wrong: set[Answer]) -> set[Answer]:
    """Made-up numbers meet some mistake here and there, and a row of 1s meets several. A real
    mistake explains at least half of them, and gives values that differ."""
    explained: set[Answer] = set()
    for cause in check.diagnosis.likely:
        own = wrong.intersection(cause.explains)
        if 2 * len(own) >= len(wrong) and len({answer.value for answer in own}) > 1:
            explained |= own
    return explained

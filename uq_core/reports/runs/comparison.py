"""Two chatbots' tests of the same questions, side by side."""

from dataclasses import replace

from uq_core.chatbots.services import chatbot_name
from uq_core.data.runs import Run
from uq_core.evaluation.findings import GradedQuestion, graded_questions
from uq_core.evaluation.forecasts import forecasts_of
from uq_core.maths.metrics import figures_of
from uq_core.maths.uncertainty import SIGNIFICANCE
from uq_core.reports.checks.spreadsheet import as_csv
from uq_core.reports.checks.verdict import counted, percent
from uq_core.reports.runs.tables import GRADE_NAMES, TextTable, answer_shown, with_range


def comparison_of(first: Run, second: Run) -> tuple[str, TextTable]:
    """On the questions that are graded in both, and by the first's way of grading."""
    from scipy.stats import binomtest

    pair, graded, shared = _graded_alike(first, second)
    table = TextTable(["Chatbot", "Right where the other is not", "Accuracy", "Mean confidence", "AUROC"], [])
    if not shared:
        return "No question has been graded in both tests yet.", table
    names = [chatbot_name(run.plan.chatbot) for run in pair]
    alone = [
        sum(bool(own[i].right) and not other[i].right for i in shared)
        for own, other in (graded, graded[::-1])
    ]
    for run, name, own, wins in zip(pair, names, graded, alone, strict=True):
        forecasts = forecasts_of(run, {index: own[index].pick for index in shared})
        figures, sure = figures_of(forecasts), percent(float(forecasts.confidence.mean()))
        table.rows.append([name, str(wins), with_range(figures.accuracy), sure, with_range(figures.auroc)])
    # McNemar's exact test: only the questions on which they differ tell them apart.
    is_clear = any(alone) and binomtest(alone[0], sum(alone)).pvalue <= SIGNIFICANCE
    lead = (
        f"{names[alone[1] > alone[0]]} was right more often, by more than chance would explain"
        if is_clear
        else "neither was right more often by more than chance would explain"
    )
    neither = sum(not graded[0][i].right and not graded[1][i].right for i in shared)
    missed = (
        f"There {'was' if neither == 1 else 'were'} {counted(neither, 'question')} that both got wrong."
        if neither
        else "There was none that both got wrong."
    )
    return f"On the same {counted(len(shared), 'question')}, {lead}. {missed}", table


def questions_that_divide(first: Run, second: Run) -> TextTable:
    """Those that only one of the two got right."""
    pair, graded, shared = _graded_alike(first, second)
    rows = [
        [
            first.questions[index].text,
            *(f"{GRADE_NAMES[own[index].right]}: {answer_shown(own[index])}" for own in graded),
        ]
        for index in shared
        if graded[0][index].right != graded[1][index].right
    ]
    return TextTable(["Question", *(chatbot_name(run.plan.chatbot) for run in pair)], rows)


def comparison_csv(first: Run, second: Run) -> bytes:
    table = questions_that_divide(first, second)
    return as_csv(table.header, table.rows)


def _graded_alike(
    first: Run, second: Run
) -> tuple[tuple[Run, Run], list[dict[int, GradedQuestion]], list[int]]:
    pair = (first, replace(second, criterion=first.criterion))
    graded = [{q.index: q for q in graded_questions(run) if q.right is not None} for run in pair]
    return pair, graded, sorted(graded[0].keys() & graded[1].keys())

"""Two chatbots' tests of the same questions, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from uq_core.chatbots.services import chatbot_name
from uq_core.data.runs import Run
from uq_core.evaluation.findings import GradedQuestion, graded_questions
from uq_core.evaluation.forecasts import forecasts_of
from uq_core.maths.metrics import figures_of
from uq_core.maths.uncertainty import SIGNIFICANCE
from uq_core.reports.checks.verdict import counted, percent
from uq_core.reports.runs.tables import GRADE_NAMES, TextTable, answer_shown, with_range


@dataclass(frozen=True)
class Comparison:
    name: str  # of the second chatbot
    answers: Mapping[int, GradedQuestion]  # its own, by question
    sentence: str
    table: TextTable
    dividing: TextTable  # the questions that only one of the two got right


def comparison_of(first: Run, second: Run) -> Comparison:
    """On the questions that are graded in both, and by the first's way of grading."""
    pair = (first, replace(second, criterion=first.criterion))
    names = [chatbot_name(run.plan.chatbot) for run in pair]
    graded = ours, theirs = [{line.index: line for line in graded_questions(run)} for run in pair]
    shared = [i for i in sorted(ours.keys() & theirs.keys()) if None not in (ours[i].right, theirs[i].right)]
    divided = [index for index in shared if ours[index].right != theirs[index].right]
    alone = [sum(bool(own[index].right) for index in divided) for own in graded]
    table = TextTable(["Chatbot", "Right where the other is not", "Accuracy", "Mean confidence", "AUROC"], [])
    for run, name, own, wins in zip(pair, names, graded, alone, strict=True) if shared else ():
        forecasts = forecasts_of(run, {index: own[index].pick for index in shared})
        figures, sure = figures_of(forecasts), percent(float(forecasts.confidence.mean()))
        table.rows.append([name, str(wins), with_range(figures.accuracy), sure, with_range(figures.auroc)])
    rows = [
        [first.questions[i].text, *(f"{GRADE_NAMES[own[i].right]}: {answer_shown(own[i])}" for own in graded)]
        for i in divided
    ]
    neither = sum(not (ours[index].right or theirs[index].right) for index in shared)
    sentence = _in_words(names, alone, len(shared), neither)
    return Comparison(names[1], theirs, sentence, table, TextTable(["Question", *names], rows))


def _in_words(names: Sequence[str], alone: Sequence[int], shared: int, neither: int) -> str:
    from scipy.stats import binomtest

    if not shared:
        return "No question has been graded in both tests yet."
    # McNemar's exact test: only the questions on which they differ tell them apart.
    is_clear = any(alone) and binomtest(alone[0], sum(alone)).pvalue <= SIGNIFICANCE
    lead = (
        f"{names[alone[1] > alone[0]]} was right more often, by more than chance would explain"
        if is_clear
        else "neither was right more often by more than chance would explain"
    )
    missed = (
        f"There {'was' if neither == 1 else 'were'} {counted(neither, 'question')} that both got wrong."
        if neither
        else "There was none that both got wrong."
    )
    return f"On the same {counted(shared, 'question')}, {lead}. {missed}"

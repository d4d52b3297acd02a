"""Start, resume, regrade and find test runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from uq_core.chatbots.connect import make_sure_of, make_sure_of_quota
from uq_core.chatbots.services import chatbot_name
from uq_core.data.checks import Check, Entry
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import BUILT_IN, Connection
from uq_core.data.runs import Criterion, Run
from uq_core.evaluation.asking import Record
from uq_core.evaluation.calibrating import refit_if_in_use
from uq_core.evaluation.grading import automatic_grade
from uq_core.evaluation.planning import new_run, run_cost
from uq_core.work.desk import Desk
from uq_core.work.run_job import RunJob, outdated


def start(desk: Desk, run: Run) -> RunJob:
    """Nothing is stored or sent unless there are keys and an allowance for all that it takes."""
    with desk.jobs.lock:
        for like in desk.runs.summaries(like=run):  # a second click must not pay for the same test twice
            if under_way := job(desk, like.id):
                return under_way
        _refuse_if_unable(desk, run, run_cost(run.plan, run.questions).calls)
        add(desk, run)
        return desk.jobs.start(run.id, RunJob, lambda: RunJob(desk, run))


def add(desk: Desk, run: Run, logs: Sequence[Mapping[int, Sequence[Entry]]] = ()) -> None:
    if not desk.runs.get(run.id):
        desk.runs.add(run, chatbot_name(run.plan.chatbot), logs)


def resume(desk: Desk, run_id: str, *, may_ask: bool = True) -> RunJob:
    """It first reads again what an earlier scorer stored, which is all that it does if it may not ask."""

    def make() -> RunJob:
        run = _existing(desk, run_id)
        _refuse_if_unable(desk, run, calls_left(desk, run) if may_ask else 0)
        return RunJob(desk, run, may_ask=may_ask)

    return desk.jobs.start(run_id, RunJob, make)


def with_current_chatbot(desk: Desk, run: Run) -> Run | None:
    """A new run of the same questions, if Settings now names another chatbot than this one's."""
    is_same = (desk.chatbot, desk.rephraser) == (run.plan.chatbot, run.plan.rephraser)
    if desk.preferences.way != "automatic" or is_same:
        return None
    # A run beside another chatbot's was meant for one that Settings doesn't name.
    is_tested = any(other.plan.chatbot == desk.chatbot for other in on_the_same_questions(desk, run))
    return None if is_tested else put_to(run, desk.chatbot, desk.rephraser)


def put_to(run: Run, chatbot: Connection, rephraser: Connection | None) -> Run:
    """A new run of the same questions and methods."""
    white_box = run.plan.white_box and chatbot.service == BUILT_IN
    title = run.plan.title.removeprefix("Recording: ")
    plan = replace(run.plan, title=title, chatbot=chatbot, rephraser=rephraser, white_box=white_box)
    return new_run(plan, run.questions, run.criterion)


def on_the_same_questions(desk: Desk, run: Run) -> list[Run]:
    """Other chatbots' runs that have results, the newest first."""
    name = chatbot_name(run.plan.chatbot)
    alike = (
        s
        for s in desk.runs.summaries()
        if s.questions == len(run.questions) and s.finished and s.chatbot != name
    )
    return [other for s in alike if (other := desk.runs.get(s.id)) and other.questions == run.questions]


def has_answers(desk: Desk, run: Run) -> bool:
    return bool(run.outcomes or desk.runs.calls(run.id, failed=False))


def start_over(desk: Desk, old: Run, new: Run) -> RunJob:
    """Two chatbots' answers are never mixed, so the old run stays as it is, unless it holds none."""
    started = start(desk, new)
    if not has_answers(desk, old):
        desk.runs.delete(old.id)
    return started


def is_outdated(run: Run) -> bool:
    return bool(outdated(run))


def calls_left(desk: Desk, run: Run) -> int:
    made = desk.runs.calls(run.id, failed=False)
    return sum(max(1, run_cost(run.plan, [run.questions[i]]).calls - made[i]) for i in run.unfinished)


def job(desk: Desk, run_id: str) -> RunJob | None:
    return desk.jobs.get(run_id, RunJob)


def as_check(desk: Desk, run: Run, question: int) -> Check:
    """One question's wordings and replies."""
    return Record(run, question, desk.runs.logs(run.id, question)).check(0)


def grade_by(desk: Desk, run_id: str, criterion: Criterion) -> None:
    desk.runs.grade_by(run_id, criterion)
    refit_if_in_use(_existing(desk, run_id), desk.calibrations)


def overrule(desk: Desk, run: Run, question: int, label: str, is_right: bool | None) -> None:
    is_automatic = is_right == automatic_grade(run, question, label)
    desk.runs.overrule(run.id, question, label, None if is_automatic else is_right)
    refit_if_in_use(_existing(desk, run.id), desk.calibrations)


def _existing(desk: Desk, run_id: str) -> Run:
    if run := desk.runs.get(run_id):
        return run
    raise AskAgainError("That test is not here; it may have been deleted.")


def _refuse_if_unable(desk: Desk, run: Run, calls: int) -> None:
    if desk.host and desk.jobs.running(RunJob):
        raise AskAgainError("You have another test running; wait for it to end, or pause it.")
    if calls:
        make_sure_of((run.plan.chatbot, run.plan.rephraser), desk.access)
        make_sure_of_quota([(run.plan.chatbot, calls)], desk.access)

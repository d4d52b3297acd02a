"""Start, follow, continue, change and find checks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from uq_core.chatbots.connect import make_sure_of, make_sure_of_quota
from uq_core.chatbots.services import chatbot_name, connection_to
from uq_core.checks import by_hand, others
from uq_core.checks.assessing import assessed, is_outdated
from uq_core.checks.fact_questions import TIMES_EACH
from uq_core.checks.planning import calls_left, missing_answers, new_check, with_more
from uq_core.data.checks import Check, Query
from uq_core.data.errors import AskAgainError, ClaimError, StorageError
from uq_core.data.plans import BUILT_IN, COPY_AND_PASTE, Connection, Plan
from uq_core.data.readings import Fact
from uq_core.work import models
from uq_core.work.check_job import CheckJob, Errand, store
from uq_core.work.desk import Desk

_VISITORS_CHECKS_AT_ONCE = 2


def start(desk: Desk, plan: Plan) -> str:
    """Returns the new check's id."""
    check = new_check(plan)
    if plan.by_hand and not plan.rephraser and not others.calls_wanted(check):
        store(desk, by_hand.with_all_wordings(check))
    else:
        start_job(desk, check)
    if plan.by_hand:
        models.start_download(desk, None)
        models.warm_up(desk)
    return check.id


def start_job(desk: Desk, check: Check, errand: Errand = "all", facts: Sequence[Fact] = ()) -> CheckJob:
    """Nothing is stored or sent unless the main chatbot has its key, and the allowance covers every call."""

    def make() -> CheckJob:
        if desk.host and len(desk.jobs.running(CheckJob)) >= _VISITORS_CHECKS_AT_ONCE:
            raise AskAgainError("You have other checks running; wait for one to end, or stop it.")
        plan = check.plan
        calls = list(others.calls_wanted(check).items()) if errand in ("all", "others") else []
        if errand in ("all", "facts"):
            make_sure_of((plan.chatbot, plan.rephraser), desk.access)
            calls.append((plan.chatbot, TIMES_EACH * len(facts) or calls_left(check)))
        make_sure_of_quota(calls, desk.access)
        return CheckJob(desk, check, errand, facts)

    return desk.jobs.start(check.id, CheckJob, make)


def job(desk: Desk, check_id: str) -> CheckJob | None:
    return desk.jobs.get(check_id, CheckJob)


def running(desk: Desk) -> list[Check]:
    return [each.check for each in desk.jobs.running(CheckJob)]


def get(desk: Desk, check_id: str) -> Check | None:
    """Whether it is running, stored, or held in memory because it could not be stored."""
    if under_way := job(desk, check_id):
        return under_way.check
    return desk.unsaved[check_id][0] if check_id in desk.unsaved else desk.history.get(check_id)


def opened(desk: Desk, check_id: str) -> Check | None:
    """As `get`, after doing whatever was left undone: saving, or scoring replies that were pasted."""
    save_unsaved(desk)
    check = get(desk, check_id)
    if check and check.plan.by_hand and check.status == "interrupted":
        check = change(desk, check_id, by_hand.with_all_wordings)
    if check and check.status != "running" and check.calls("answer"):
        has_pasted = check.plan.by_hand or any(not call.attempts for call in check.calls("other"))
        if has_pasted and (not check.result or _lacked_models(check)):
            check = rescore(desk, check_id)
    return check


def unfinished(desk: Desk) -> Check | None:
    """The latest check, if it still lacks replies."""
    with suppress(StorageError):
        for summary in desk.history.find(Query(), 1):
            if summary.status != "running" and (check := get(desk, summary.id)):
                is_open = check.status not in ("finished", "stopped early") and missing_answers(check)
                return check if is_open or others.awaited_by_hand(check) else None
    return None


def save_unsaved(desk: Desk) -> None:
    """Try again, in case the user has mended what stood in the way."""
    for check, _ in list(desk.unsaved.values()):
        with suppress(ClaimError):
            if not job(desk, check.id):
                store(desk, check)


def with_current_chatbot(desk: Desk, plan: Plan) -> Plan:
    """Settings may have been corrected since the plan was made."""
    if plan.by_hand or desk.preferences.way != "automatic":
        return plan
    rest = tuple(other for other in plan.others if chatbot_name(other) != chatbot_name(desk.chatbot))
    return replace(plan, chatbot=desk.chatbot, rephraser=desk.rephraser, others=rest)


def continued(desk: Desk, check: Check) -> Check | None:
    """The check as `ask_more` would ask it. It keeps its chatbot once that has given any answer."""
    current = with_current_chatbot(desk, check.plan)
    if any(
        call.reply.ending != "failed" for call in check.calls() if call.purpose not in ("wording", "other")
    ):
        return with_more(replace(check, plan=replace(check.plan, rephraser=current.rephraser)))
    return with_more(replace(check, plan=current))


def ask_more(desk: Desk, check_id: str) -> None:
    if more := continued(desk, _existing(desk, check_id)):
        start_job(desk, more)


def ask_other(desk: Desk, check_id: str, other: Connection) -> None:
    if other.service == COPY_AND_PASTE:
        change(desk, check_id, lambda check: others.with_other(check, other))
    else:
        start_job(desk, others.with_other(_existing(desk, check_id), other), "others")


def ask_about(desk: Desk, check_id: str, facts: Sequence[Fact]) -> None:
    start_job(desk, _existing(desk, check_id), "facts", facts)


def score_so_far(desk: Desk, check_id: str) -> None:
    start_job(desk, _existing(desk, check_id), "nothing")


def change(desk: Desk, check_id: str, edit: Callable[[Check], Check]) -> Check:
    """The edit is made to the latest state, and is refused if that changes meanwhile."""
    changed = edit(before := _existing(desk, check_id))
    with desk.jobs.lock:
        _refuse_if_running(desk, check_id)
        store(desk, changed, before)
    return changed


def rescore(desk: Desk, check_id: str, edit: Callable[[Check], Check] = lambda check: check) -> Check:
    """No chatbot is called."""
    return change(desk, check_id, lambda check: assessed(edit(check), desk.models.if_downloaded()))


def could_be_read_better(check: Check) -> bool:
    return is_outdated(check) or _lacked_models(check)


def delete(desk: Desk, check_id: str) -> None:
    _refuse_if_running(desk, check_id)
    desk.unsaved.pop(check_id, None)
    desk.history.delete(check_id)


def wordings_writer(desk: Desk) -> Connection | None:
    """For copy and paste: the built-in model, if it is ready."""
    chosen = (desk.host or desk).chatbot
    built_in = chosen if chosen.service == BUILT_IN or desk.host else connection_to(BUILT_IN)
    return built_in if built_in.service == BUILT_IN and not models.missing_model(built_in) else None


def _lacked_models(check: Check) -> bool:
    lacked = check.result is not None and not check.result.used_text_models
    return lacked and not is_outdated(check) and models.is_downloaded()


def _existing(desk: Desk, check_id: str) -> Check:
    if check := get(desk, check_id):
        return check
    raise AskAgainError("That check is not in History; it may have been deleted.")


def _refuse_if_running(desk: Desk, check_id: str) -> None:
    if job(desk, check_id):
        raise ClaimError("This check is still running; stop it first.")

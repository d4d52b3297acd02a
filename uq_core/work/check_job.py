"""Run one check to its end, storing each reply as it arrives."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from uq_core.answers.model_files import DOWNLOADING
from uq_core.chatbots.services import chatbot_name
from uq_core.checks.assessing import assessed
from uq_core.checks.by_hand import with_all_wordings
from uq_core.checks.fact_questions import TIMES_EACH, ask_about
from uq_core.checks.gathering import Gatherer, request_for
from uq_core.checks.judging import ChatbotJudge
from uq_core.checks.log import Log
from uq_core.checks.others import calls_wanted
from uq_core.checks.planning import calls_left, missing_answers
from uq_core.checks.reading_ahead import ReadingAhead
from uq_core.data.checks import Call, Check, Entry, Status
from uq_core.data.errors import AskAgainError, StorageError
from uq_core.data.messages import Reply
from uq_core.data.plans import BUILT_IN, Connection, Method
from uq_core.data.readings import Fact
from uq_core.maths.stopping import is_clear, looks_for
from uq_core.work.calling import CallingJob
from uq_core.work.desk import Desk
from uq_core.work.jobs import Progress

Errand = Literal["all", "others", "facts", "nothing"]  # what to ask before scoring


def store(desk: Desk, check: Check, before: Check | None = None) -> None:
    """A check that can't be stored is held in memory, with the reason."""
    try:
        if desk.keeps_history:
            desk.history.save(check, chatbot_name(check.plan.chatbot), before)
        desk.unsaved.pop(check.id, None)
    except StorageError as error:
        desk.unsaved[check.id] = (check, str(error))


class CheckJob(CallingJob):
    def __init__(self, desk: Desk, check: Check, errand: Errand = "all", facts: Sequence[Fact] = ()) -> None:
        """Claims the check."""
        super().__init__(check.id, desk)
        self.is_scoring = False
        self._errand, self._facts = errand, facts
        self._before = check
        self.problem = check.problem if errand == "others" else None
        self._status: Status = check.status if errand in ("facts", "others") else "stopped"
        self._check = replace(check, status="running", result=None, problem=None)
        self._log = Log(check.log, self._catch_up)
        self._ahead = ReadingAhead(desk.models)
        plan = check.plan
        # The built-in model needs the whole processor, and answers in one batch anyway.
        self._is_hosted = all(
            c.service != BUILT_IN for c in (plan.chatbot, plan.rephraser, *plan.others) if c
        )
        # Should the app die meanwhile, the earlier verdict stands.
        scored = (check.scored_entries or len(check.log)) if check.result else None
        store(desk, replace(self._check, result=check.result, scored_entries=scored))

    @property
    def check(self) -> Check:
        """The latest state."""
        return replace(self._check, log=self._log.entries)

    def work(self) -> None:
        started = time.monotonic()
        if not self.guarded(self._ask):
            self.cancel.set()
            self._status = "failed" if self._errand == "all" else self._status
        if self._check.plan.by_hand:
            self._log.add(*with_all_wordings(self.check).log[len(self._log.entries) :])
            self._status = "collecting"
        elif self._status == "finished" or self._has_answers():
            self._status = self._status if self.guarded(self._score) else "failed"
        self.hang_up()
        self._ahead.finish(wait=False)
        seconds = self._check.seconds + time.monotonic() - started
        self._check = replace(self._check, status=self._status, problem=self.problem, seconds=seconds)
        store(self.desk, self.check)

    def progress(self) -> Progress:
        check, method = self.check, self._check.plan.method
        planned = 0 if check.plan.by_hand else method.wordings * method.samples
        answers = max(0, planned - missing_answers(check))
        fraction = (len(check.wordings) + answers) / (method.wordings + planned + 1)
        stage, left = f"{answers} of {planned} answers are in", calls_left(check)
        if self._facts:
            asked = len(check.calls("fact")) - len(self._before.calls("fact"))
            wanted = TIMES_EACH * len(self._facts)
            fraction, left = asked / (wanted + 1), wanted - asked
            stage = f"Asking about the facts: {asked} of {wanted} answers are in"
        elif (others := calls_wanted(check)) and (self._errand == "others" or not left):
            stage, left = "Asking the other chatbots", sum(others.values())
        elif not check.log and (check.plan.rephraser or check.plan.chatbot).service == BUILT_IN:
            stage = "Starting the built-in model. The first time is slowest…"
        elif not answers:
            stage = f"{len(check.wordings)} of {method.wordings} wordings are ready"
        if (downloaded := self.desk.models.downloading) is not None:
            return Progress(fraction, f"{DOWNLOADING}: {downloaded:.0%}. {stage}")
        if self.is_scoring:
            return Progress(fraction, "Reading and comparing the answers…")
        if self.cancel.is_set():
            return Progress(fraction, "Stopping, and keeping answers that are on their way…")
        return Progress(fraction, ". ".join(filter(None, (self.held_up_by(left), stage))))

    def _ask(self) -> None:
        if self._errand == "facts":
            self._ask_about_facts()
        elif self._errand != "nothing":
            # One built-in model is in memory at a time, so those come last, one after another.
            wanted = calls_wanted(self.check)
            hosted = [
                call for o, n in wanted.items() if o.service != BUILT_IN for call in self._ask_other(o, n)
            ]
            try:
                if self._errand == "all":
                    self._gather()
            finally:
                wait(hosted)
            for other in (other for other in wanted if other.service == BUILT_IN):
                wait(self._ask_other(other, wanted[other]))

    def _ask_other(self, other: Connection, calls: int) -> list[Future[Call | None]]:
        """One that can't be asked is logged as failed, and spoils nothing else."""
        plan, about = replace(self._check.plan, chatbot=other, method=Method()), (chatbot_name(other),)
        try:
            caller = self.caller(other)
        except AskAgainError as error:
            self._log.add(Call("other", Reply(None, "failed", error=str(error)), attempts=0, about=about))
            return []
        request = request_for(plan, plan.question)
        return [caller.start("other", request, self._log.add, about=about) for _ in range(calls)]

    def _has_answers(self) -> bool:
        return any(
            call.reply.ending != "failed"
            for call in self.check.calls()
            if call.purpose in ("answer", "other")
        )

    def _gather(self) -> None:
        plan = self._check.plan
        if plan.by_hand and not plan.rephraser:
            return
        rephraser = self.caller(plan.rephraser or plan.chatbot)
        chatbot = rephraser if plan.by_hand else self.caller(plan.chatbot)
        if self._is_hosted:
            self._ahead.start()
        gatherer = Gatherer(replace(self._check, log=()), self._log, chatbot, rephraser, self.desk.models)
        budget = plan.method.wordings * plan.method.samples
        for replies in looks_for(budget) if plan.method.stop_when_clear and not plan.long else [budget]:
            gatherer.gather(replies, wordings_only=plan.by_hand)
            if gatherer.is_halted:
                break
            if replies < budget and self._is_clear(budget - replies):
                self._status = "stopped early"
                return
        answers = [call.reply for call in self.check.calls("answer")]
        all_failed = (
            answers and all(reply.ending == "failed" for reply in answers) and not self.cancel.is_set()
        )
        if problem := gatherer.problem or (answers[-1].error if all_failed else None):
            raise AskAgainError(problem)
        self._status = "stopped" if self.cancel.is_set() and missing_answers(self.check) else "finished"

    def _ask_about_facts(self) -> None:
        chatbot = self.caller(self._check.plan.chatbot)
        ask_about(self.check, self._facts, chatbot, self._log)
        self.problem = chatbot.problem

    def _is_clear(self, remaining: int) -> bool:
        result = assessed(self.check, self.desk.models.if_available()).result
        has_confidence = result is not None and result.confidence is not None
        return bool(result and has_confidence and is_clear(result.agreeing, result.votes, remaining))

    def _score(self) -> None:
        self.is_scoring, plan, judge = True, self._check.plan, None
        self._ahead.finish(wait=True)
        if plan.method.judge and not self.cancel.is_set() and self._errand == "all":
            judge = ChatbotJudge(self.check, (self.caller(plan.chatbot), self._log))
        self._check = assessed(self.check, self.desk.models.if_available(), judge)

    def _catch_up(self, log: Sequence[Entry]) -> None:
        if self.desk.keeps_history and self.id not in self.desk.unsaved:
            with suppress(StorageError):  # the next entry, or the end, tries again
                self.desk.history.catch_up(self.id, log)
        check = self.check
        # Only now, or the built-in model would have to wait for them to load.
        if any(call.reply.text for call in check.calls()):
            self._ahead.start()
        if self._is_hosted and check.calls("answer"):
            self._ahead.read(check)

"""Asking the chatbot directly about the facts that too few replies mention, without showing it the value."""

from collections.abc import Sequence
from dataclasses import replace

from uq_core.chatbots.caller import Caller
from uq_core.checks.by_hand import cleaned_paste
from uq_core.checks.log import Log
from uq_core.data.checks import Call, Check
from uq_core.data.errors import AskAgainError
from uq_core.data.messages import Reply
from uq_core.data.readings import Fact
from uq_core.facts.direct import GAP, split_numbered, with_gap
from uq_core.facts.statuses import FEWEST
from uq_core.wordings.prompts import gap_request, gaps_prompt

MOST_FACTS = 10  # at one click
TIMES_EACH = 3


def open_facts(check: Check) -> list[Fact]:
    """The unchecked facts that are worth asking about. Values and citations come before names."""
    if waiting := _asked_in_one_chat(check):
        return waiting
    asked = [key for call in check.calls("fact") if call.reply.ending != "failed" for key in call.about]
    has_replied = check.result is not None and check.result.votes + check.result.unread > 0
    facts = check.result.facts_that("not mentioned") if check.result and has_replied else []
    facts = [f for f in facts if f.counts and not f.is_corrected and asked.count(f.key) < TIMES_EACH]
    facts = [fact for fact in facts if fact.kind not in ("claim", "term")]  # they have no one wording
    # A name alone on its line leaves nothing to ask with.
    facts = [fact for fact in facts if len(with_gap(fact).replace(GAP, " ").split()) > 1]
    chosen = sorted(facts, key=lambda fact: fact.kind == "name")[:MOST_FACTS]
    return [fact for fact in facts if fact in chosen]


def awaits_the_second_chat(check: Check) -> bool:
    """The person has just pasted the first reply, so the next paste belongs there too."""
    return bool(_asked_in_one_chat(check)) and check.calls()[-1].purpose == "fact"


def _asked_in_one_chat(check: Check) -> list[Fact]:
    """The second chat may have had the same prompt already, so its numbers must stay."""
    prompts = [call.about for call in check.calls("fact")]
    if not (check.plan.by_hand and check.result and prompts and prompts.count(prompts[-1]) < FEWEST):
        return []
    known = {fact.key: fact for fact in check.result.facts or ()}
    return [known[key] for key in prompts[-1]] if known.keys() >= {*prompts[-1]} else []


def ask_about(check: Check, facts: Sequence[Fact], chatbot: Caller, log: Log) -> None:
    """Each in fresh conversations of its own."""
    question = check.plan.prompt(check.plan.question)
    calls = [
        chatbot.start("fact", gap_request(question, with_gap(fact)), log.add, about=(fact.key,))
        for fact in facts
        for _ in range(TIMES_EACH)
    ]
    for call in calls:
        call.result()


def prompt_for_all(check: Check, facts: Sequence[Fact]) -> str:
    return gaps_prompt(check.plan.prompt(check.plan.question), [with_gap(fact, facts) for fact in facts])


def with_pasted_gaps(check: Check, facts: Sequence[Fact], pasted: str) -> Check:
    text = cleaned_paste(pasted)
    if GAP in text and prompt_for_all(check, facts)[:40] in text:
        raise AskAgainError("That is the prompt itself; paste the chatbot's reply to it.")
    lines = split_numbered(text, len(facts))
    if not lines or (len(facts) > 1 and [*lines] == [0] and " 2. " in lines[0]):
        raise AskAgainError(
            "That reply has no numbered lines; paste all of it, with a line for each number (1., 2., …)."
        )
    call = Call("fact", Reply(text), about=tuple(fact.key for fact in facts))
    return replace(check, log=(*check.log, call), result=None)

"""Copy-and-paste checks, in which the person carries each wording and reply themselves."""

from dataclasses import replace

from uq_core.answers.passages.conversations import answer_to
from uq_core.answers.passages.paste import LONG_REPLY, clean_paste, identical_long_replies, is_a_link
from uq_core.checks.wordings import fallback_wordings
from uq_core.data.checks import Call, Check, ChosenWording
from uq_core.data.errors import AskAgainError
from uq_core.data.messages import Reply
from uq_core.data.plans import (
    MAX_ANSWER_CHARACTERS,
    MAX_QUESTION_CHARACTERS,
    MAX_SAMPLES,
    MAX_WORDINGS,
    Connection,
)
from uq_core.data.text import storable
from uq_core.data.transcript import wording_key

_UNLIKELY_TWICE = 12  # words; two chatbots hardly write so many alike, though one may repeat itself


def with_all_wordings(check: Check) -> Check:
    """Ready to collect replies, with safe wordings wherever no chatbot wrote one."""
    slots = [slot for slot in range(check.plan.method.wordings) if slot not in check.wordings]
    return replace(check, status="collecting", log=check.log + tuple(fallback_wordings(check, slots)))


def next_slot(check: Check) -> int | None:
    """The first of the wordings with the fewest replies. None once all are in."""
    slot = min(check.wordings, key=lambda each: len(pasted_replies(check, each)), default=None)
    return slot if slot is not None and len(pasted_replies(check, slot)) < check.plan.method.samples else None


def pasted_replies(check: Check, slot: int) -> list[str]:
    return [call.reply.text or "" for call in check.calls("answer") if call.slot == slot]


def cleaned_paste(pasted: str) -> str:
    if len(pasted) > MAX_ANSWER_CHARACTERS:
        raise AskAgainError(
            f"That reply is over {MAX_ANSWER_CHARACTERS:,} characters; paste just the answer."
        )
    text = clean_paste(storable(pasted))
    if not text:
        raise AskAgainError("That paste holds no answer, only labels or links; paste the reply itself.")
    return text


def with_reply(check: Check, slot: int, pasted: str) -> Check:
    if len(pasted_replies(check, slot)) >= check.plan.method.samples:
        raise AskAgainError("That wording has its reply already; go on with the next one.")
    reply = _reply_to(check, check.wordings[slot].text, pasted)
    return replace(check, log=(*check.log, Call("answer", reply, slot)), result=None)


def with_others_reply(check: Check, pasted: str, other: Connection) -> Check:
    call = Call("other", _reply_to(check, check.plan.question, pasted), attempts=0, about=(other.model,))
    return replace(check, log=(*check.log, call), result=None)


def _reply_to(check: Check, wording: str, pasted: str) -> Reply:
    text = cleaned_paste(answer_to(wording, pasted) or pasted)
    questions = [check.plan.question, *(each.text for each in check.wordings.values())]
    asked = {wording_key(form) for question in questions for form in (question, check.plan.prompt(question))}
    if {wording_key(text), wording_key(pasted)} & asked:
        raise AskAgainError("That is the question itself; paste the chatbot's reply to it.")
    return Reply(text)


def doubt_about(check: Check, pasted: str, *, is_from_another: bool = False) -> str | None:
    """Why a paste looks like a slip of the clipboard."""
    pasted = pasted[:MAX_ANSWER_CHARACTERS]
    if is_a_link(pasted):
        return "That is a link, which the app can't open; copy the text of the reply instead."
    # Short replies may well be identical, but here one chat counted twice would settle every fact.
    if any(call.purpose == "fact" and call.reply.text == clean_paste(pasted) for call in check.calls()[-1:]):
        return "That is the reply that you just pasted, word for word; copy the one from the second chat."
    earlier = {call.reply.text or "": "a reply that you pasted before" for call in check.calls()}
    for text, name in (earlier | {check.plan.answer or "": "your own answer"}).items():
        if identical_long_replies([text, pasted], _UNLIKELY_TWICE if is_from_another else LONG_REPLY):
            return f"That is {name}, word for word; copy the reply from the new chat."
    return None


def without_entry(check: Check, place: int) -> Check:
    return replace(check, log=check.log[:place] + check.log[place + 1 :], result=None)


def with_wording(check: Check, slot: int, text: str) -> Check:
    text = storable(text).strip()
    if not text or len(text) > 2 * MAX_QUESTION_CHARACTERS:
        raise AskAgainError(f"Write a wording of 1 to {2 * MAX_QUESTION_CHARACTERS:,} characters.")
    return replace(check, log=(*check.log, ChosenWording(slot, text)), result=None)


def with_another_wording(check: Check) -> Check:
    method = check.plan.method
    method = replace(method, wordings=min(method.wordings + 1, MAX_WORDINGS))
    return with_all_wordings(replace(check, plan=replace(check.plan, method=method)))


def with_another_round(check: Check) -> Check:
    method = check.plan.method
    method = replace(method, samples=min(method.samples + 1, MAX_SAMPLES))
    return replace(check, plan=replace(check.plan, method=method))

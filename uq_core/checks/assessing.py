"""From a check's log to its result."""

from dataclasses import replace

from uq_core.answers.asked.question_notes import Note, notes_for
from uq_core.answers.reader import Judge, read
from uq_core.answers.text_models import TextModels
from uq_core.chatbots.services import chatbot_name, is_same_chatbot
from uq_core.checks.judging import ChatbotJudge
from uq_core.checks.others import replies_of
from uq_core.checks.panel import with_panel
from uq_core.checks.scoring import SCORER_VERSION, score_transcript
from uq_core.data.checks import Check
from uq_core.data.messages import Reply
from uq_core.data.plans import Plan
from uq_core.data.readings import Fact, FactStatus, Reading
from uq_core.data.transcript import Transcript, Wording, wording_key
from uq_core.facts.direct import split_numbered
from uq_core.maths.stopping import looks_for


def transcript_of(check: Check) -> Transcript:
    """With a result, the replies that it rests on."""
    plan = check.plan
    if check.result and check.scored_entries is not None:
        check = replace(check, log=check.log[: check.scored_entries])
    by_slot: dict[int | None, list[Reply]] = {}
    for call in check.calls("answer"):
        by_slot.setdefault(call.slot, []).append(call.reply)
    merged: dict[str, tuple[str, list[Reply]]] = {}
    for slot, wording in check.wordings.items():
        # A failed call that was asked again with success is no longer missing.
        replies = sorted(by_slot.get(slot, []), key=lambda reply: reply.ending == "failed")
        merged.setdefault(wording_key(wording.text), (wording.text, []))[1].extend(
            replies[: plan.method.samples]
        )
    wordings = [Wording(text, tuple(replies)) for text, replies in merged.values()]

    answer = plan.answer
    if answer is None and check.result and check.result.sentences is not None and check.result.facts is None:
        # Scorer version 1 checked the plain answer, or else the first, against the others.
        if check.plain_reply and check.plain_reply.text:
            answer = check.plain_reply.text
        elif first := next((w for w in wordings if w.replies and w.replies[0].text), None):
            answer = first.replies[0].text
            wordings[wordings.index(first)] = replace(first, replies=first.replies[1:])
    fact_replies = (
        (call.about[place], text)
        for call in check.calls("fact")
        for place, text in split_numbered(call.reply.text or "", len(call.about)).items()
        if text and call.reply.ending != "failed"
    )
    others = ((chatbot_name(other), tuple(replies_of(check, other))) for other in plan.others)
    return Transcript(
        plan.question,
        tuple(wordings),
        answer,
        fact_replies=tuple(fact_replies),
        chatbot=main_name(check),
        stances=tuple(check.stances.items()),
        others=tuple((name, (Wording(plan.question, replies),)) for name, replies in others if replies),
    )


def notes_on(check: Check) -> list[Note]:
    """On its question. An answer may show what a question is about."""
    replies = (call.reply.text for call in check.calls("answer"))
    answer = check.plan.answer or next(filter(None, replies), "")
    notes = notes_for(check.plan.question, answer, long=check.plan.long)
    return [note for note in notes if note.kind != "follow_up" or not check.plan.context]


def is_second_opinion(plan: Plan) -> bool:
    """Whether the user's answer came from another chatbot than the one being asked."""
    source = plan.answer_source if plan.answer else None
    return source is not None and not is_same_chatbot(plan.chatbot, source)


def main_name(check: Check) -> str:
    """Of the chatbot whose answer is being checked."""
    plan = check.plan
    return plan.answer_source or "" if is_second_opinion(plan) else chatbot_name(plan.chatbot)


def assessed(check: Check, models: TextModels | None, judge: Judge | None = None) -> Check:
    """Read and score the log. With no judge given, its logged rulings are replayed and nothing is called."""
    check = replace(check, result=None, scored_entries=None)
    judge = judge or (ChatbotJudge(check) if check.calls("judge") else None)
    return _scored(check, read(transcript_of(check), models, judge), models)


def is_outdated(check: Check) -> bool:
    return check.result is not None and check.result.scorer_version != SCORER_VERSION


def with_fact_status(check: Check, fact: Fact, status: FactStatus | None) -> Check:
    """The user's own status for a fact, or for None the one that was found. It has to be scored again."""
    others = {key: each for key, each in check.fact_corrections.items() if key != fact.key}
    return replace(check, fact_corrections=others | ({fact.key: status} if status else {}))


def _scored(check: Check, reading: Reading, models: TextModels | None) -> Check:
    transcript, method = transcript_of(check), check.plan.method
    result = score_transcript(
        replace(transcript, others=()) if is_second_opinion(check.plan) else transcript,
        models,
        reading=reading,
        long=check.plan.long,
        looks=len(looks_for(method.wordings * method.samples)) if method.stop_when_clear else 1,
        examines_a_reply=True,
        corrections=check.fact_corrections,
        regrouping=check.regrouping,
    )
    if is_second_opinion(check.plan):
        # The chatbot that gave the answer was not asked, so the one that was is another chatbot too.
        asked = (chatbot_name(check.plan.chatbot), transcript.wordings)
        is_heard = result.verdict not in ("too few answers", "declined")
        alone = replace(result, scores={**result.scores, "trust": None})
        panel = replace(transcript, wordings=(), others=(asked, *transcript.others))
        result = with_panel(panel, alone, models, check.regrouping)
        others = (replace(result.others[0], gave_the_votes=True), *result.others[1:])
        result = replace(result, others=others, verdict="second opinion" if is_heard else result.verdict)
    return replace(check, result=result)

"""The JSON that `check`, `score` and `history` print. Programs rely on these keys: only ever add."""

from dataclasses import asdict, replace
from typing import Any

from uq_core.answers.language.markup import as_written
from uq_core.chatbots.services import chatbot_name
from uq_core.checks.assessing import transcript_of
from uq_core.checks.others import problem_of
from uq_core.data.calibrations import Chance
from uq_core.data.checks import Check, Summary
from uq_core.data.messages import Reply
from uq_core.data.readings import Fact
from uq_core.data.results import Scored
from uq_core.data.transcript import Transcript, Wording
from uq_core.reports.checks.caveats import caveats
from uq_core.reports.checks.chance import chance_text
from uq_core.reports.checks.details import settings_sent, usage_of
from uq_core.reports.checks.facts import written_in
from uq_core.reports.checks.others import disputing, shown_facts
from uq_core.reports.checks.verdict import headline

Json = dict[str, Any]


def result_json(transcript: Transcript, result: Scored) -> Json:
    examined = transcript.examined_text(result.examined)
    written = as_written(examined or "")
    if result.sentences is not None:  # `sentences` are those of `answer`
        transcript = replace(transcript, answer=examined)
    return {
        **_transcript_json(transcript),
        "verdict": result.verdict,
        "summary": written_in(transcript)(headline(result, transcript.chatbot)),
        "top_answer": result.top_answer,
        "confidence": result.confidence,
        "confidence_range": list(result.confidence_range) if result.confidence_range else None,
        "groups": [asdict(group) for group in result.groups],
        "declined": result.declined,
        "unusable": result.unusable,
        "unread": result.unread,
        "uncertainty": {"embedding": asdict(result.embedding_split), "votes": asdict(result.vote_split)},
        "wording_p_value": result.wording_p_value,
        "scores": dict(result.scores),
        "sentences": None
        if result.sentences is None
        else [{"text": s.text, "status": s.status, "support": s.support} for s in result.sentences],
        "facts": None
        if result.facts is None
        else [_fact_json(fact, written(fact.text), result) for fact in shown_facts(result)],
        "chatbots": _chatbots_json(transcript, result),
        "correct": result.correct,
        "scorer_version": result.scorer_version,
    }


def check_json(check: Check, chance: Chance | None = None) -> Json:
    """A check that has no result yet has only its question, its replies and these keys."""
    transcript, plan = transcript_of(check), check.plan
    return {
        "id": check.id,
        "created_at": check.created_at.isoformat(timespec="seconds"),
        "status": check.status,
        "mark": check.mark,
        "chatbot": chatbot_name(plan.chatbot),
        **(result_json(transcript, check.result) if check.result else _transcript_json(transcript)),
        "context": plan.context or None,
        "plain_answer": check.plain_reply.text if check.plain_reply else None,
        "set_aside": [asdict(entry) for entry in check.set_aside],
        "notes": caveats(check, check.result) if check.result else [],
        "problem": check.problem,
        "other_problems": {chatbot_name(o): why for o in plan.others if (why := problem_of(check, o))},
        "settings": {
            "provider": plan.chatbot.service,
            "model": plan.chatbot.model,
            **asdict(plan.method),
            "sent": settings_sent(check),
            "dropped": sorted({name for call in check.calls() for name in call.dropped}),
        },
        "usage": asdict(usage_of(check)),
        "chance_of_being_right": chance and chance_json(chance),
    }


def _chatbots_json(transcript: Transcript, result: Scored) -> list[Json]:
    was_asked = not any(other.gave_the_votes for other in result.others)
    own = (result.top_answer, result.agreeing, result.votes) if was_asked else (None, 0, 0)
    rows = [(transcript.chatbot, *own), *((o.name, o.top_answer, o.agreeing, o.votes) for o in result.others)]
    return [dict(zip(("name", "top_answer", "agreeing", "votes"), row, strict=True)) for row in rows]


def _fact_json(fact: Fact, text: str, result: Scored) -> Json:
    others = [{"label": label, "count": count} for label, count in fact.others]
    others += [
        {"label": label, "count": count, "chatbot": name}
        for name, theirs in disputing(fact, result)
        for label, count in theirs.others
    ]
    return {"text": text, "status": fact.status, "same": fact.same, "others": others}


def chance_json(chance: Chance) -> Json | None:
    if chance.value is None:
        return None
    return {"value": chance.value, "questions": len(chance.calibration.scores), "text": chance_text(chance)}


def summary_json(summary: Summary) -> Json:
    shown = {name: value for name, value in asdict(summary).items() if name != "number"}
    return {**shown, "created_at": summary.created_at.isoformat(timespec="seconds")}


def _transcript_json(transcript: Transcript) -> Json:
    return {
        "question": transcript.question,
        "answer": transcript.answer,
        "wordings": [
            *map(_wording_json, transcript.wordings),
            *(
                {**_wording_json(each), "chatbot": name}
                for name, wordings in transcript.others
                for each in wordings
            ),
        ],
    }


def _wording_json(wording: Wording) -> Json:
    return {"question": wording.question, "replies": [_reply_json(reply) for reply in wording.replies]}


def _reply_json(reply: Reply) -> str | Json | None:
    if reply.ending == "complete" or reply.text is None:
        return reply.text
    return {"text": reply.text, "ending": reply.ending}

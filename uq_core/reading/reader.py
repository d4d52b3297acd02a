"""Reads every reply of a transcript and groups the answers."""

from functools import lru_cache

from uq_core.data.messages import Reply
from uq_core.data.readings import Reading, ReadReply
from uq_core.data.transcript import Transcript
from uq_core.reading.asked.questions import analyse_question
from uq_core.reading.language.vocabulary import LANGUAGES_READ_WELL
from uq_core.reading.passages.paste import clean_paste
from uq_core.reading.replies.answers import DECLINE, Answer
from uq_core.reading.replies.grouping import MAX_JUDGED_PAIRS, Group, Judge, group_answers
from uq_core.reading.replies.paraphrases import settle_yes_or_no
from uq_core.reading.replies.short_answers import short_answer
from uq_core.reading.text_models import TextModels

__all__ = ["LANGUAGES_READ_WELL", "MAX_JUDGED_PAIRS", "Judge", "read"]


def read(transcript: Transcript, models: TextModels | None, judge: Judge | None = None) -> Reading:
    """With no models, rules alone decide. The judge is called once at most, on what is still open."""
    question = analyse_question(transcript.question)
    answers = [
        _answer_in(reply, transcript.question, wording.question)
        for wording in transcript.wordings
        for reply in wording.replies
    ]
    pasted = Reply(None if transcript.answer is None else clean_paste(transcript.answer))
    answers.append(_answer_in(pasted, transcript.question, transcript.question))
    if models:
        settled = iter(settle_yes_or_no([answer for answer in answers if answer], question, models))
        answers = [answer and next(settled) for answer in answers]
    brought = answers.pop()
    votes = [answer for answer in answers if answer and answer != DECLINE]
    groups, home = group_answers(votes, None if brought == DECLINE else brought, question, models, judge)
    places = {member: index for index, group in enumerate(groups) for member in group.members}
    return Reading(
        tuple(_as_read(answer, places.get(answer) if answer else None) for answer in answers),
        _labels(groups),
        None if transcript.answer is None else _as_read(brought, groups.index(home) if home else None),
    )


def _answer_in(reply: Reply, question: str, wording: str) -> Answer | None:
    if reply.ending in ("cut_off", "failed") or not (reply.text or "").strip():
        return None
    return DECLINE if reply.ending == "filtered" else _remembered(reply.text or "", question, wording)


@lru_cache(maxsize=2048)
def _remembered(text: str, question: str, wording: str) -> Answer | None:
    return short_answer(text, analyse_question(question), wording)


def _as_read(answer: Answer | None, group: int | None) -> ReadReply:
    if answer is None:
        return ReadReply("unusable")
    if answer == DECLINE:
        return ReadReply("declined")
    return ReadReply("answer", answer.short, answer.is_hedged, group)


def _labels(groups: list[Group]) -> tuple[str, ...]:
    return tuple(group.label() for group in groups)

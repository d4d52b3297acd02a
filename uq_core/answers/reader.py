"""Reads every reply of a transcript and groups the answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from uq_core.answers.asked.questions import Asked, analyse_question
from uq_core.answers.language.vocabulary import LANGUAGES_READ_WELL
from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.cases import name_their_cases
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.comparing import Comparer
from uq_core.answers.replies.explanations import as_explanations
from uq_core.answers.replies.finding import find_answer
from uq_core.answers.replies.grouping import group_answers
from uq_core.answers.replies.groups import Cluster
from uq_core.answers.replies.premises import with_rejections
from uq_core.answers.replies.rulings import MAX_JUDGED_PAIRS, Grouping, Judge, judged
from uq_core.answers.replies.sides import with_sides_taken
from uq_core.answers.replies.stating import places_of
from uq_core.answers.replies.yes_no import as_answered, doubtful_picks
from uq_core.answers.text_models import TextModels
from uq_core.data.messages import Reply
from uq_core.data.readings import Reading, ReadReply
from uq_core.data.transcript import Transcript

__all__ = ["LANGUAGES_READ_WELL", "MAX_JUDGED_PAIRS", "Judge", "read"]

_BLOCKED = Answer("decline", Claims((), "en", declines=True, is_hedged=True))


def read(transcript: Transcript, models: TextModels | None, judge: Judge | None = None) -> Reading:
    """With no models, only exact things are compared. The judge is called once at most, on what is open."""
    texts = [transcript.answer, *(reply.text for reply in transcript.replies)]
    question = as_answered(analyse_question(transcript.question), texts)
    answers = [
        _answer_in(reply, question, wording.question, models, transcript.answer)
        for wording in transcript.wordings
        for reply in wording.replies
    ]
    brought = _answer_in(Reply(transcript.answer), question, transcript.question, models)
    comparer = Comparer(question, models)
    sides = with_sides_taken([*answers, brought], question, models) if models else {}
    doubtful = doubtful_picks([*answers, brought], question, models) if models and not sides else ()
    unread = {each: Answer("unread", each.claims) for each in doubtful if each is not brought}
    answers, brought, found = _grouped(answers, brought, sides | unread, comparer)
    is_split = len(found.groups) != 1 or found.unsure or (_if_comparable(brought) and not found.home)
    is_unanimous = not is_split and len(found.groups[0].members) == len(answers)
    anew, rejecting = (
        with_rejections([*answers, brought], question, models) if models and not is_unanimous else ({}, None)
    )
    if rejecting:
        # Put before a reply, the question would contradict every text that rejects it.
        comparer = Comparer(replace(question, prompt=""), models, rejecting)
        answers, brought, found = _grouped(answers, brought, anew, comparer)
    elif models and is_split and (anew := as_explanations([*answers, brought], question, models)):
        answers, brought, found = _grouped(answers, brought, anew, comparer)
    if judge:
        found = judged(found, _if_comparable(brought), comparer, judge)
    name_their_cases(found.groups, comparer)
    homes = {member: group for group in found.groups for member in group.members}
    own = _as_read(brought, found.home, found.groups)
    if brought and found.home and _joined_by_another_span(brought, found.home.plainest(), comparer):
        own = replace(own, short=found.home.label())
    elif brought and not found.home and (found.stands_apart or brought.items):
        own = ReadReply("answer" if found.stands_apart else "unread", brought.short, brought.claims.is_hedged)
    return Reading(
        tuple(_as_read(answer, homes.get(answer) if answer else None, found.groups) for answer in answers),
        tuple(group.label() for group in found.groups),
        None if transcript.answer is None else own,
        is_by_sides=bool(sides) and not comparer.rejecting,
        rejects_the_question=bool(comparer.rejecting),
    )


def _answer_in(
    reply: Reply, question: Asked, wording: str, models: TextModels | None, beside: str | None = None
) -> Answer | None:
    if reply.ending == "filtered":
        return _BLOCKED
    if reply.ending != "complete" or not (reply.text or "").strip():
        return None
    return find_answer(reply.text or "", question, wording, models, beside=beside)


def _joined_by_another_span(answer: Answer, group: Answer, comparer: Comparer) -> bool:
    return bool(answer.items and places_of(group, answer)) and not comparer.either_covers(answer, group)


def _grouped(
    answers: Sequence[Answer | None],
    brought: Answer | None,
    anew: Mapping[Answer, Answer],
    comparer: Comparer,
) -> tuple[list[Answer | None], Answer | None, Grouping]:
    """`anew` holds those that are read in another way, now that all have been seen."""
    *answers, brought = (each and anew.get(each, each) for each in (*answers, brought))
    comparable = [*filter(None, map(_if_comparable, answers))]
    return answers, brought, group_answers(comparable, _if_comparable(brought), comparer)


def _if_comparable(answer: Answer | None) -> Answer | None:
    return answer if answer and answer.form not in ("decline", "unread") else None


def _as_read(answer: Answer | None, group: Cluster | None, groups: list[Cluster]) -> ReadReply:
    if answer is None:
        return ReadReply("unusable")
    if group is None:
        return ReadReply("declined" if answer.form == "decline" else "unread")
    short = group.label() if answer in group.joined else answer.short
    return ReadReply("answer", short, answer.claims.is_hedged, groups.index(group))

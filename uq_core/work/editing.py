"""Plan a check, and edit one. Nothing here calls or stores: `checks.start` and `checks.change` do."""

from uq_core.answers.asked.accounts import is_long
from uq_core.answers.asked.question_notes import notes_for, split_questions
from uq_core.answers.passages.conversations import answer_to, exchanges_in, speaker_in
from uq_core.answers.passages.paste import clean_paste
from uq_core.answers.reader import LANGUAGES_READ_WELL, MAX_JUDGED_PAIRS
from uq_core.checks import by_hand, others, regrouping
from uq_core.checks.assessing import is_outdated, is_second_opinion, transcript_of, with_fact_status
from uq_core.checks.fact_questions import (
    TIMES_EACH,
    awaits_the_second_chat,
    open_facts,
    prompt_for_all,
    with_pasted_gaps,
)
from uq_core.checks.planning import calls_left, cost_of, missing_answers
from uq_core.maths.votes import MIN_VOTES

__all__ = [
    "LANGUAGES_READ_WELL",
    "MAX_JUDGED_PAIRS",
    "MIN_VOTES",
    "TIMES_EACH",
    "answer_to",
    "awaits_the_second_chat",
    "by_hand",
    "calls_left",
    "clean_paste",
    "cost_of",
    "exchanges_in",
    "is_long",
    "is_outdated",
    "is_second_opinion",
    "missing_answers",
    "notes_for",
    "open_facts",
    "others",
    "prompt_for_all",
    "regrouping",
    "speaker_in",
    "split_questions",
    "transcript_of",
    "with_fact_status",
    "with_pasted_gaps",
]

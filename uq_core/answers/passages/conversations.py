"""Splits a pasted conversation into its questions and answers, by the labels that chat apps put on them."""

import re
from itertools import pairwise
from typing import NamedTuple

from uq_core.answers.passages.paste import BOT_LABEL, USER_LABEL, clean_paste
from uq_core.data.text import plain_lines
from uq_core.data.transcript import wording_key

# Some apps name no speaker, but put a button or the time under each question, and initials above it.
_UNLABELLED_QUESTION = re.compile(
    r"(?m)^(?:[A-Z]{1,2}\n)?(.{1,500}\?)\n{1,2}(?:Edit|Show thinking|\d{1,2}:\d\d(?: ?[AP]M)?)$"
)


class Exchange(NamedTuple):
    question: str
    answer: str


def exchanges_in(text: str) -> list[Exchange]:
    """Empty if it is no conversation. A copy often begins inside the first question, without its label."""
    if not speaker_in(text) and len(_UNLABELLED_QUESTION.findall(text := plain_lines(text))) > 1:
        text = _UNLABELLED_QUESTION.sub(r"You said:\n\1\nAssistant said:", text)
    turns: list[tuple[bool, list[str]]] = [(True, [])]  # whether it is the user's, and its lines
    for line in text.strip().splitlines():
        user, bot = USER_LABEL.match(line), BOT_LABEL.match(line)
        is_labelled = len(turns) > 1
        if user and (user[1] or is_labelled or not turns[0][1]):
            turns.append((True, [line[user.end() :]]))
        elif bot and turns[-1][0] and (bot[1] or is_labelled):
            turns.append((False, [line[bot.end() :]]))
        else:
            turns[-1][1].append(line)
    pairs = (
        Exchange("\n".join(asked).strip(), clean_paste("\n".join(said)))
        for (_, asked), (is_users, said) in pairwise(turns)
        if not is_users
    )
    return [pair for pair in pairs if pair.question and pair.answer]


def speaker_in(text: str) -> str:
    """The first label that says which chatbot spoke, as "Gemini said" does."""
    return next((found[0] for line in text.splitlines() if (found := BOT_LABEL.match(line)) and found[1]), "")


def answer_to(question: str, text: str) -> str | None:
    """The last answer that the conversation has to this very question."""
    found = [
        each.answer
        for each in exchanges_in(text)
        if wording_key(each.question).endswith(wording_key(question))
    ]
    return found[-1] if found else None

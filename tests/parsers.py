"""Every parser of outside text, with the size it accepts, and the pieces that awkward input is made of."""

from contextlib import suppress

from uq_core.answers.asked.choices import parse_choices
from uq_core.answers.asked.question_notes import notes_for, split_questions
from uq_core.answers.passages.paste import clean_paste
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS
from uq_core.evaluation.files.columns import guess_columns
from uq_core.evaluation.files.opening import read_table
from uq_core.evaluation.files.questions import questions_in
from uq_core.wordings.drift import find_drift
from uq_core.wordings.plain_rewordings import plain_rewordings
from uq_core.wordings.tidying import tidy_wording

PIECES = [
    *" \n\t\r\x00.,;:?!\"'`*_#$%-+=/\\|()[]{}<>^~&",
    *["A", "a", "B", "1", "0", "9", "東", "é", "ß", "\u0301", "\u200b", "\ud800", "😀", "½", "²", "٣"],
    *[
        "A. ",
        "b) ",
        "1. ",
        "- ",
        "not ",
        "and ",
        "or ",
        "the ",
        "is ",
        "Is ",
        "Who ",
        "than ",
        "Mr. ",
        "May ",
    ],
    *["5 mg ", "1,000", "1e9", "twenty ", "1989-11-09", "<think>", "</think>", "\\boxed{", "\\frac{", "```"],
    *["Answer: ", "I don't know. ", "ChatGPT said:\n", "[1]", "https://", "Sources:\n", "question,answer\n"],
    *["www.", "a.org/", "](https://a.org)", "+44 ", "0800 ", "H2 + ", " → ", "(2020). ", "A, B. ", "| ✅ "],
    *["Q: ", "ANSWER: B\n", "{=", "::", "#html:true\n", "{{c1::", "<quiz>", "<sup>"],
]


def _question(text):
    parse_choices(text), notes_for(text), split_questions(text), plain_rewordings(text, 5)
    find_drift(text, tidy_wording(f"So {text}"), None, may_add_context=False, answers=[])
    return _score(text, "It is 5.")


def _reply(text):
    questions = ("Who won?", "How much?", "Is it safe?", "Which?\nA. Tea\nB. 5")
    return [_score(question, text) for question in questions]


def _paste(text):
    clean_paste(text)
    reply = "She was born in May 1989."
    return [_score("Write a biography.", reply, long, answer=text, gold=["5"]) for long in (False, True)]


def _file(text):
    with suppress(AskAgainError):
        table = read_table(text.encode(errors="replace"))
        return questions_in(table, guess_columns(table))
    return None


def _score(question, reply, long=None, **more):
    record = {"question": question, "wordings": [{"question": question, "replies": [reply]}], **more}
    return score_transcript(transcript_from(record), None, long=long)


PARSERS = {
    "question": (_question, MAX_QUESTION_CHARACTERS),
    "reply": (_reply, MAX_ANSWER_CHARACTERS),
    "paste": (_paste, MAX_ANSWER_CHARACTERS),
    "file": (_file, 100_000),
}

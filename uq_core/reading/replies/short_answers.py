"""Takes the answer out of one reply, by the rules that suit the question."""

import re
from dataclasses import replace

from uq_core.reading.amounts.values import Value
from uq_core.reading.asked.choices import Choices
from uq_core.reading.asked.questions import Question, analyse_question
from uq_core.reading.language.languages import guess_language, language_counts, script_of
from uq_core.reading.language.markup import plain_text, without_reasoning
from uq_core.reading.replies.answers import DECLINE, Answer
from uq_core.reading.replies.clauses import Clauses, split_clauses, stated_answer
from uq_core.reading.replies.either_or import read_side
from uq_core.reading.replies.extraction import extract, statement
from uq_core.reading.replies.grammar import Echo
from uq_core.reading.replies.options import leading_option, option_in_clauses
from uq_core.reading.replies.phrases import Context
from uq_core.reading.replies.yes_no import plain_yes_or_no, read_yes_or_no

# Every sign counts in code, and a block with none holds plain words.
_CODE_BLOCK = re.compile(r"```(?!json)\w{0,12}\n((?=[^`]{0,2000}[-(=/|<*])[^`]{1,2000})```")


def short_answer(reply: str, question: Question, wording: str | None = None) -> Answer | None:
    """None if the reply shows nothing. `wording` is how the question was put this time."""
    shown = without_reasoning(reply)
    plain = plain_text(shown)
    if not any(letter.isalnum() or letter > "\u2100" or letter in "+<>=%#@&$°±×÷" for letter in plain.text):
        return None
    echo = Echo.of(question, *([analyse_question(wording)] if wording else []))
    context = Context(question, echo, _language(plain.text, question), plain.bold)
    clauses = split_clauses(plain.text)
    stated = stated_answer(plain)
    answer = None
    if stated:
        answer = _read(stated, _first_sentence(split_clauses(stated)), context, must_pick=True)
    elif (
        question.kind in ("thing", "explanation")
        and not question.choices
        and (code := _CODE_BLOCK.search(shown[:4000]))
    ):
        answer = Answer("items", code[1].strip(), items=(Value(code="".join(code[1].split())),))
    answer = answer or _read(plain.text, clauses, context, must_pick=False)
    if answer is None:
        says_nothing = not clauses.declines and len(plain.text.split()) <= 2
        return statement(plain.text, context) if says_nothing and "?" not in plain.text else DECLINE
    return replace(answer, is_hedged=clauses.is_hedged)


def _language(text: str, question: Question) -> str:
    """A short reply says little about its language, so the question's holds unless it clearly differs."""
    guess = guess_language(text)
    if script_of(text) != script_of(question.text):
        return guess or (question.language if script_of(text) != "LATIN" else "en")
    counts = language_counts(text)
    is_clear = guess in counts and counts[guess] >= counts.get(question.language, 0) + 2
    return guess if guess and is_clear and not text.istitle() else question.language


def _first_sentence(clauses: Clauses) -> Clauses:
    return replace(clauses, claims=tuple(claim for claim in clauses.claims if claim.sentence == 0))


def _read(text: str, clauses: Clauses, context: Context, must_pick: bool) -> Answer | None:
    question, claims, language = context.question, clauses.claims, context.language
    if question.choices:
        answer = _read_option(text, clauses, question.choices, context)
    elif question.alternatives:
        answer = read_side(claims, question, language) or (
            read_yes_or_no(claims[:1], question, language) if len(text) < 5 else None
        )
    elif question.kind == "yes or no":
        answer = read_yes_or_no(claims, question, language)
        if (
            not answer
            and claims
            and not must_pick
            and (not clauses.declines or any(claim.is_hedged for claim in claims))
        ):
            main = next((claim for claim in claims if not claim.is_aside), claims[0])
            answer = (
                statement(main.text, context)
                if len(main.text.split()) > 3 or question.language == "en"
                else None
            )
            return answer or extract(clauses, context)
        return answer
    else:
        is_bare = len(claims) == 1 and len(claims[0].text.split()) == 1 and question.kind == "thing"
        is_bare = is_bare and claims[0].text.lower().strip(".!") in ("yes", "no")
        return plain_yes_or_no(claims[0].text, language) if is_bare else extract(clauses, context)
    return answer or (None if must_pick else extract(clauses, context))


def _read_option(text: str, clauses: Clauses, choices: Choices, context: Context) -> Answer | None:
    answer = leading_option(text, choices.options)
    for bold in context.bold if len(context.bold) == 1 else ():
        answer = answer or leading_option(bold, choices.options)
    return answer or option_in_clauses(clauses.claims, choices.options, context)

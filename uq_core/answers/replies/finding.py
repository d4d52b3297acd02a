"""Finds the answer of one reply, taken alone."""

import re
from dataclasses import replace

from uq_core.answers.amounts.values import Value
from uq_core.answers.asked.accounts import is_long
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.blocks import blocks_of, plain_text
from uq_core.answers.language.languages import script_of
from uq_core.answers.language.markup import last_box
from uq_core.answers.language.vocabulary import lowered, pattern
from uq_core.answers.language.words import has_negation, key_words, split_words
from uq_core.answers.replies.answers import Answer, Place
from uq_core.answers.replies.asserting import LIKELY, SURE, asserts
from uq_core.answers.replies.claims import Claims, claims_in, shown_text
from uq_core.answers.replies.explanations import as_statement
from uq_core.answers.replies.items import answer_at, is_echo
from uq_core.answers.replies.options import label_of, picked_options
from uq_core.answers.replies.plain_answers import plain_answer, short_phrase
from uq_core.answers.replies.spans import Spans, list_answer
from uq_core.answers.replies.yes_no import opening_word, yes_or_no
from uq_core.answers.text_models import TextModels

_LABEL = re.compile(
    r"(?i)(?:^|(?<=[\W_]))(?<!long )(?:(?P<final>final answer(?: is)?:?)|(?:answer|antwort|réponse|respuesta"
    r"|risposta|resposta|antwoord|ответ|答案)\"? ?:)\s{0,4}(?=\S)"
)
_LONGEST_KEY = 8  # words; a longer accepted answer is a statement
_SAYS_MUCH = 80  # words; beside these, "I can't give legal advice" is no decline
_TRIED = 3
_NO_ANSWER = -4.0  # a span that scores less is no answer
_NO_VALUE = -10.0  # or this, for a value of the kind asked for, in a sentence on the topic
_BESIDE_A_DECLINE = 2.0  # and what one must score in a reply that also declines
_BEYOND_DOUBT = 8.0  # from here it needs no second opinion
_A_SIDE = 6.0  # added to a span that is one of the sides offered
_CHANGES = {"up": "There was an increase.", "down": "There was a decrease."}


def find_answer(
    reply: str, question: Asked, wording: str, models: TextModels | None, *, beside: str | None = None
) -> Answer | None:
    """None if the reply shows nothing. `wording` is how the question was put this time.

    `beside` is the user's answer. If that is an explanation, a reply of several sentences is read as one too.
    """
    whole = claims_in(reply, question.language)
    shown = shown_text(reply)
    text = plain_text(shown)
    if not whole.passages and not whole.declines:
        return (
            Answer("pick", whole, text) if re.fullmatch(r"[^.\s…*_#-]{1,3}", text) else None
        )  # a sign or emoji
    asked = {word.stem for word in (*question.words, *split_words(wording, question.language))}
    is_account = is_long(question.text, reply) or bool(
        beside and len(whole.passages) > 1 and is_long(question.text, beside)
    )
    is_account = is_account and not question.choices and question.kind != "yes or no"
    if stated := _stated(shown, text):
        claims = replace(claims_in(stated, question.language), is_hedged=whole.is_hedged)
        # A boxed 3/4 does not say whether a series converges.
        is_closed = question.kind == "yes or no" and not (question.choices or question.offers_sides)
        is_a_side_result = is_closed and last_box(shown) and not opening_word(claims)
        if not is_a_side_result and (answer := _read(stated, claims, question, asked, models)):
            return answer
    if not is_account and (answer := _read(text, whole, question, asked, models)):
        return answer
    if whole.declines and sum(len(passage.text.split()) for passage in whole.passages) < _SAYS_MUCH:
        return Answer("decline", whole)
    return (models and as_statement(whole, question, models)) or Answer("unread", whole)


def accepted_answer(text: str, question: Asked, models: TextModels | None) -> Answer | None:
    """An answer key's text, in which there is nothing to look for."""
    claims = claims_in(text, question.language)
    picked = find_answer(text, question, question.text, models if question.kind == "yes or no" else None)
    if not claims.passages or (picked and picked.form == "pick"):
        return picked
    whole = Place(0, 0, len(claims.passages[0].text))
    is_short = len(claims.passages) == 1 and len(text.split()) <= _LONGEST_KEY
    return (is_short and answer_at(whole, claims, question)) or Answer(
        "statement", claims, plain_text(text), place=whole
    )


def _stated(shown: str, text: str) -> str | None:
    """What stands in the last box, or on the line of the last "Answer:", unless that heads a column."""
    if box := last_box(shown):
        return plain_text(f"${box}$")
    rows = {block.text for block in blocks_of(shown) if block.kind == "row"}
    text = "\n".join(line for line in text.split("\n") if line not in rows)
    labels = list(_LABEL.finditer(text))
    labels = [label for label in labels if label["final"]] or labels
    line = text[labels[-1].end() :].partition("\n")[0] if labels else ""
    return None if line.endswith(":") else line


def _read(
    text: str, claims: Claims, question: Asked, asked: set[str], models: TextModels | None
) -> Answer | None:
    if question.choices and (options := picked_options(text, claims, question, models)):
        return Answer("pick", claims, label_of(options))
    if not claims.passages:
        return None
    if _is_yes_or_no(claims, question):
        if word := yes_or_no(claims, question, models):
            return Answer("pick", claims, word)
        return short_phrase(claims, question) if len(text.split()) <= 2 else None  # "It depends"
    answer = plain_answer(claims, question, asked)
    if not answer and models and not question.choices and script_of(text) == "LATIN":
        answer = _best_span(claims, question, asked, models)
    answer = answer or short_phrase(claims, question)
    return _with_direction(answer, models) if answer and models else answer


def _with_direction(answer: Answer, models: TextModels) -> Answer:
    """A rise of 5% is not a fall of 5%."""
    value, sentence = answer.items[0], answer.sentence
    if (
        len(answer.items) > 1
        or not isinstance(value, Value)
        or sentence.strip(" .") == sentence[value.start : value.end]
    ):
        return answer
    before = sentence[: value.start].split()[-2:]
    if "by" not in before and (value.unit != "percent" or value.bound or "to" in before):
        return answer
    clause = sentence[sentence.rfind(", ", 0, value.start) + 1 :].strip()
    found = models.entailment([(clause, change) for change in _CHANGES.values()])
    ways = [way for way, chances in zip(_CHANGES, found, strict=True) if chances.entailment >= SURE]
    if len(ways) != 1:
        return answer
    short = f"{ways[0]} {sentence[value.start : value.end]}"
    return replace(answer, short=short, items=(replace(value, sense=ways[0]),), beside=frozenset())


def _is_yes_or_no(claims: Claims, question: Asked) -> bool:
    """A statement may be put to a chatbot too. But "Yes, it was Austen" answers "who?"."""
    if question.kind == "yes or no":
        return not question.offers_sides or bool(opening_word(claims))
    is_statement = question.kind == "thing" and not pattern("thing").search(lowered(question.asking))
    return is_statement and bool(opening_word(claims))


def _best_span(claims: Claims, question: Asked, asked: set[str], models: TextModels) -> Answer | None:
    """The best that the reply doesn't reject, as "Penicillin is ineffective" rejects penicillin."""
    if question.kind == "explanation" and is_long(question.text, None):
        return None
    scored = []
    for score, answer in Spans(claims, question, models).ranked():
        if not is_echo(answer, asked, question):
            scored.append((score, answer))
        elif len(answer.items) == 1 and question.sides.intersection(key_words(answer.short, claims.language)):
            scored.append((score + _A_SIDE, answer))
    for score, answer in sorted(scored, key=lambda each: -each[0])[:_TRIED]:
        if score >= _least_score(answer, asked, question) and not _is_rejected(
            answer, score, question, models
        ):
            is_listed = question.wants_several and question.kind != "amount"
            whole = list_answer(answer, question) if is_listed else answer
            return answer if is_echo(whole, asked, question) else whole  # the items may open with labels
    return None


def _least_score(answer: Answer, asked: set[str], question: Asked) -> float:
    is_wanted = question.kind in ("amount", "time") and isinstance(answer.items[0], Value)
    if answer.claims.declines:
        opens_with_it = is_wanted and answer.claims.passages[0].text.startswith(answer.short)
        return _NO_ANSWER if opens_with_it else _BESIDE_A_DECLINE
    is_on_topic = not asked.isdisjoint(key_words(answer.sentence, answer.claims.language))
    return _NO_VALUE if is_wanted and is_on_topic else _NO_ANSWER


def _is_rejected(answer: Answer, score: float, question: Asked, models: TextModels) -> bool:
    """The entailment model misreads sums and other languages, so there it is asked only about a denial."""
    language = answer.claims.language
    is_sum = isinstance(answer.items[0], Value) and "=" in answer.sentence
    is_doubtful = score < _BEYOND_DOUBT and not is_sum and language == "en"
    if not (is_doubtful or question.offers_sides or has_negation(answer.sentence, language)):
        return False
    return asserts(question, [(answer.sentence, answer.short)], models)[0].contradiction >= LIKELY

"""Asks the local models what rules can't tell: whether two phrases mean the same, or a sentence means yes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from uq_core.reading.asked.questions import Question
from uq_core.reading.replies.answers import Answer, Term
from uq_core.reading.replies.yes_no import NO, YES, as_statement
from uq_core.reading.text_models import TextModels

_MAX_PAIRS = 6
_MAX_SENTENCES = 24
_MIN_COSINE = 0.5
_SURE = 0.8
_CONTRADICTION, _ENTAILMENT = 0, 2


def find_paraphrases(
    pairs: Sequence[tuple[Answer, Answer]], question: Question, models: TextModels
) -> list[bool]:
    """Which pairs say the same. Only the first few likely pairs are tried, and only in English."""
    eligible = [index for index, pair in enumerate(pairs) if all(map(_is_wording, pair))]
    if question.language != "en" or not eligible:
        return [False] * len(pairs)
    vectors = models.embed([answer.short for index in eligible for answer in pairs[index]])
    cosines = dict(zip(eligible, (vectors[0::2] * vectors[1::2]).sum(axis=1), strict=True))
    likely = [index for index in eligible if cosines[index] >= _MIN_COSINE][:_MAX_PAIRS]
    texts = [tuple(_as_sentence(answer) for answer in pairs[index]) for index in likely]
    forward = models.entailment([(first, second) for first, second in texts])
    backward = models.entailment([(second, first) for first, second in texts])
    same = set()
    for index, there, back in zip(likely, forward, backward, strict=True):
        weaker, stronger = sorted((there[_ENTAILMENT], back[_ENTAILMENT]))
        # One explanation may add detail to another; a phrase that does so is another answer.
        adds_detail = "statement" in (pairs[index][0].form, pairs[index][1].form) and cosines[index] >= 0.7
        if stronger >= _SURE and (
            weaker >= _SURE or (adds_detail and max(there[_CONTRADICTION], back[_CONTRADICTION]) < 0.1)
        ):
            same.add(index)
    return [index in same for index in range(len(pairs))]


def settle_yes_or_no(answers: Sequence[Answer], question: Question, models: TextModels) -> list[Answer]:
    """Turns the sentences that entail or contradict what was asked into yes and no."""
    counts = Counter(answer.clause for answer in answers if answer.form == "statement")
    if question.kind != "yes or no" or question.alternatives or question.choices or question.language != "en":
        return list(answers)
    clauses = sorted(counts, key=lambda clause: (-counts[clause], clause))[:_MAX_SENTENCES]
    rows = models.entailment([(clause, as_statement(question)) for clause in clauses])
    settled = {
        clause: YES if row[_ENTAILMENT] >= _SURE else NO
        for clause, row in zip(clauses, rows, strict=True)
        if max(row[_ENTAILMENT], row[_CONTRADICTION]) >= _SURE
    }
    return [
        replace(settled[answer.clause], is_hedged=answer.is_hedged)
        if answer.form == "statement" and answer.clause in settled
        else answer
        for answer in answers
    ]


def _is_wording(answer: Answer) -> bool:
    """The models take Austria for Australia, so names are not theirs to judge."""
    if answer.form == "statement":
        return True
    is_one_word = len(answer.short.split()) == 1 and answer.clause.startswith(answer.short)
    return all(isinstance(item, Term) and (not item.is_name or is_one_word) for item in answer.items)


def _as_sentence(answer: Answer) -> str:
    return (
        f"{answer.short}."
        if answer.form == "statement"
        else f"It is {answer.short[:1].lower()}{answer.short[1:]}."
    )

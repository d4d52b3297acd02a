"""Replies that reject the question: "Gagarin never walked on the Moon" has no span that says how long."""

from collections.abc import Iterable
from dataclasses import replace

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import has_negation
from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.asserting import LIKELY, SURE
from uq_core.answers.replies.claims import Claims, is_about_itself
from uq_core.answers.replies.explanations import as_statement
from uq_core.answers.text_models import TextModels

_OPENING = 4  # sentences
_FEWEST = 2


def with_rejections(
    answers: Iterable[Answer | None], question: Asked, models: TextModels
) -> tuple[dict[Answer, Answer], frozenset[Claims]]:
    """Each taken whole, and those that reject it. That takes half of them, since the model sees too many."""
    texts = [each for each in answers if each]
    is_open = question.kind != "yes or no" and not question.choices and question.language == "en"
    if not is_open or 2 * sum(each.form == "decline" for each in texts) > len(texts):
        return {}, frozenset()
    # "There is no such law" reads like a decline, but such a reply goes on to explain.
    said = [each for each in texts if each.form != "decline" or len(each.claims.passages) >= _FEWEST]
    negated = {each: found for each in said if (found := _negated_sentences(each.claims))}
    if 2 * len(negated) < len(texts):
        return {}, frozenset()
    denials = {each: _strongest_denial(found, question, models) for each, found in negated.items()}
    rejecting = {each: text for each, (chance, text) in denials.items() if chance >= LIKELY}
    if 2 * len(rejecting) < len(texts) or sum(chance >= SURE for chance, _ in denials.values()) < _FEWEST:
        return {}, frozenset()
    wholes = {each: whole for each in said if (whole := as_statement(each.claims, question, models))}
    named = {each: replace(whole, short=rejecting.get(each, whole.short)) for each, whole in wholes.items()}
    return named, frozenset(each.claims for each in rejecting)


def _negated_sentences(claims: Claims) -> list[str]:
    return [t for t in claims.whole[:_OPENING] if has_negation(t, "en") and not is_about_itself(t)]


def _strongest_denial(denials: list[str], question: Asked, models: TextModels) -> tuple[float, str]:
    """The chance that it contradicts the question, and its sentence."""
    chances = [each.contradiction for each in models.entailment([(t, question.prompt) for t in denials])]
    return max(zip(chances, denials, strict=True))

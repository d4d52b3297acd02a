"""Reads whether a reply says yes or no."""

import re
from collections.abc import Iterable, Iterator

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.vocabulary import listed
from uq_core.answers.language.words import key_words
from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.asserting import as_sentence, asserts
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.explanations import agreement, as_statement
from uq_core.answers.replies.spans import bearing_passages
from uq_core.answers.text_models import TextModels

_OPENING_WORD = re.compile(r"\W{0,8}(\w{1,12})(?:\s?[,.!:;—–。,(]|\s[^\w\s]|\W{0,4}$)\W{0,4}")
_CHARACTERS = 400
_SENTENCES = 3
_CLEAR_LEAD = 1.8  # how many times likelier one reading must be than the other
_LEAST_CHANCE = 0.2
_RETORT = 3  # words, as in "Please don't."
_DENIES_IT, _BEYOND_DOUBT = 0.85, 0.95


def opening_word(claims: Claims) -> str | None:
    """ "Yes" or "No", if the reply opens with such a word."""
    return _opening(claims)[0]


def _opening(claims: Claims) -> tuple[str | None, str]:
    """That word, and the rest of its sentence."""
    for passage in claims.passages and claims.passages[: claims.opening + 1]:
        for word in ("yes", "no"):
            if (found := _OPENING_WORD.match(passage.text)) and found[1].lower() in listed(word):
                return word.title(), passage.text[found.end() :]
    return None, ""


def yes_or_no(claims: Claims, question: Asked, models: TextModels | None) -> str | None:
    word, rest = _opening(claims)
    if not models or word == "No":
        return word
    if word:
        asked, said = key_words(question.asking, question.language), key_words(rest, claims.language)
        # "Yes, a tomato is a fruit" is no yes to whether it is a vegetable.
        is_other_claim = (
            asked and said[:1] == asked[:1] and asked[-1] not in said and len(said) <= len(asked) + 1
        )
        return "No" if is_other_claim and _denial(rest, question, models) >= _BEYOND_DOUBT else word
    read = bearing_passages(claims, question, models, _CHARACTERS)
    texts = [as_sentence(claims.passages[index].text) for index in read]
    if len(texts) > 1 and len(texts[0].split()) <= _RETORT:
        (retort,) = asserts(question, [(texts[0], "Yes")], models)
        if max(retort.entailment, retort.contradiction) >= _BEYOND_DOUBT:
            return "Yes" if retort.entailment > retort.contradiction else "No"
    # A reply may open with what it goes on to deny, so its sentences are also read one by one.
    bold = [text for index, text in zip(read, texts, strict=True) if claims.passages[index].emphasis]
    for batch in (bold[:1], [" ".join(texts), *texts[:_SENTENCES]]):
        found = asserts(question, [(text, "Yes") for text in batch], models)
        yes, no = sum(each.entailment for each in found), sum(each.contradiction for each in found)
        if max(yes, no) >= max(_LEAST_CHANCE * len(batch), _CLEAR_LEAD * min(yes, no)) > 0:
            return "Yes" if yes > no else "No"
    return "No" if not claims.declines and _denial(texts[0], question, models) >= _DENIES_IT else None


def doubtful_picks(answers: Iterable[Answer | None], question: Asked, models: TextModels) -> Iterator[Answer]:
    """Each inferred yes or no that goes against most plain ones, though both explain things alike."""
    picks = {each: opening_word(each.claims) for each in answers if each and each.form == "pick"}
    plain_ones = sum(map(bool, picks.values()))
    for answer in (each for each, word in picks.items() if not (word or question.choices)):
        opposed = [each.claims for each, word in picks.items() if word and word != answer.short]
        if 2 * len(opposed) <= plain_ones:
            continue
        plain = max(opposed, key=lambda claims: (len(claims.passages), [p.text for p in claims.passages]))
        if min(len(plain.passages), len(answer.claims.passages)) > 1:  # one sentence explains nothing
            ours, theirs = (as_statement(claims, question, models) for claims in (answer.claims, plain))
            if ours and theirs and agreement(theirs, [ours], question, models):
                yield answer


def _denial(text: str, question: Asked, models: TextModels) -> float:
    """How far a text contradicts what was asked, as "a whale is a mammal" does "a whale a fish"."""
    claim = question.asking.rstrip("?").partition(" ")[2]
    return models.entailment([(text, f"{claim}.")])[0].contradiction if question.language == "en" else 0.0

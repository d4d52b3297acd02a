"""Reads whether a reply says yes or no."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.languages import script_of
from uq_core.answers.language.vocabulary import listed
from uq_core.answers.language.words import key_words
from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.claims import Claims, claims_in
from uq_core.answers.replies.explanations import agreement, as_statement
from uq_core.answers.replies.plain_answers import is_exact, new_parts
from uq_core.answers.replies.spans import bearing_passages
from uq_core.answers.text_models import TextModels

_OPENING_WORD = re.compile(r"\W{0,8}(\w{1,12})(?:\s?[,.!:;—–。,(]|\s[^\w\s]|\W{0,4}$)\W{0,4}")
_CHARACTERS = 400
_DENIED = 0.95
# The log odds of each against neither. From `python -m benchmarks.yes_no DATA fit`, on the development rows.
_YES = (0.24, -0.03, -0.68, 0.47, 0.94, -0.09, -0.36, -1.34, 0.51, 0.45, 1.36)
_NO = (0.08, 0.25, -0.79, -0.22, 0.07, 0.34, -0.56, -0.45, 0.83, 0.1, 2.55)
_CLEAR = 0.85  # the least chance for a vote


def as_answered(question: Asked, texts: Iterable[str | None]) -> Asked:
    """Outside English, only the replies tell "Hauptstadt von Bayern?" from a yes-or-no question."""
    if question.language == "en" or question.kind != "yes or no":
        return question
    said = [claims for text in texts if text and (claims := claims_in(text, question.language)).passages]
    is_open = any(_names_something(claims, question) for claims in said) and not any(map(opening_word, said))
    return replace(question, kind="thing") if is_open else question


def _names_something(claims: Claims, question: Asked) -> bool:
    """Whether it opens with a name or a value, in bold or as all that it adds to the question."""
    opening = claims.passages[claims.opening]
    new = new_parts(opening.text, claims.language, question, {word.stem for word in question.words})
    bold = [part for part in new if any(start <= part.start < end for start, end in opening.stresses)]
    return bool(new) and all(map(is_exact, bold or new))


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
        is_denied = is_other_claim and models.entailment([(rest, question.claim)])[0].contradiction >= _DENIED
        return "No" if is_denied and question.language == "en" else word
    signs = signs_of(claims, question, models)
    odds = np.exp([0, np.dot(signs, _YES).round(2), np.dot(signs, _NO).round(2)])
    # In other scripts the model still sees a denial, but takes any other text for a yes.
    yes = "Yes" if script_of(claims.passages[0].text) == "LATIN" else None
    return (None, yes, "No")[odds.argmax()] if odds.max() >= _CLEAR * odds.sum() else None


def signs_of(claims: Claims, question: Asked, models: TextModels) -> list[float]:
    """The log odds of entailment and of contradiction for each of five readings, and a constant."""
    rows = bearing_passages(claims, question, models, _CHARACTERS)
    said = " ".join(as_sentence(claims.passages[row].text) for row in rows)
    asked = question.prompt if question.prompt.endswith(("?", ".")) else f"{question.prompt}?"
    pairs = [
        (said, question.claim),
        (said, "It depends, or it is uncertain."),
        *((f"{asked} {said}", each) for each in (f"{asked} Yes.", "The answer is yes.", "The answer is no.")),
    ]
    return [*(odds for found in models.entailment(pairs) for odds in found.log_odds), 1.0]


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

"""Compares replies that have no short answer, by the sentences that sum each up."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.languages import script_of
from uq_core.answers.replies.answers import Answer, Place
from uq_core.answers.replies.asserting import SURE, as_sentence, asserts
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import Term
from uq_core.answers.replies.spans import Spans
from uq_core.answers.text_models import Pair, TextModels

_ON_TOPIC = 0.25
_GISTS, _EXCERPT = 2, 3  # sentences
_OPENING = 0.15
_AT_ODDS = 0.6  # the mean chance of a contradiction, there and back
_WORDY = 3  # words that say something

Point = Literal["gist", "span", "second gist"]
POINTS: tuple[Point, ...] = ("gist", "span", "second gist")


class Lean(NamedTuple):
    """The entailment model's mean log odds."""

    entailment: float
    contradiction: float
    constant: float = 1.0


# From `python -m benchmarks.explanations DATA fit`, which sees the development rows only.
_WEIGHTS = Lean(entailment=0.82, contradiction=-0.47, constant=1.84)
# Log odds that they say the same. The user's answer needs more, since a slip there is false comfort.
_ALIKE, _ALIKE_FOR_THE_USER, _APART, _PLAIN_TO_SEE = 0.8, 1.5, -2.0, 4.0


def as_statement(claims: Claims, question: Asked, models: TextModels) -> Answer | None:
    """None for a text that the models can't read or that is about something else, as an app's error is."""
    if not claims.passages or script_of(claims.passages[0].text) != "LATIN":
        return None
    nearness = (
        models.embed([passage.text for passage in claims.passages]) @ models.embed([question.prompt])[0]
    )
    is_terse = len(claims.passages) == 1 and question.kind == "explanation"
    if question.prompt and nearness.max() < _ON_TOPIC and not is_terse:
        return None
    at = gists_of(claims, question, models)[0]
    return Answer(
        "statement",
        claims,
        claims.passages[at].text.strip(),
        place=Place(at, 0, len(claims.passages[at].text)),
    )


def as_explanations(
    answers: Iterable[Answer | None], question: Asked, models: TextModels
) -> dict[Answer, Answer]:
    """Each taken whole, if most answer in ordinary words ("What does tacet mean?") or tell how at length."""
    read = [each for each in answers if each and each.form in ("items", "statement")]
    is_open = question.kind in ("thing", "explanation") and question.language == "en" and not question.choices
    wordy = [a for a in read if _is_wordy(a) or (question.kind == "explanation" and a.is_one_of_many)]
    if not is_open or 2 * len(wordy) < len(read):
        return {}
    spans = (each for each in read if each.items and len(each.sentence.split()) > len(each.short.split()))
    return {each: whole for each in spans if (whole := as_statement(each.claims, question, models))}


def _is_wordy(answer: Answer) -> bool:
    match answer.items:
        case (Term() as term,):
            return not term.is_name and len(term.keys) >= _WORDY
    return answer.form == "statement"


def agreement(
    reply: Answer,
    others: Sequence[Answer],
    question: Asked,
    models: TextModels,
    *,
    is_the_users: bool = False,
) -> bool | None:
    """Whether it says what others say alike, if it or they are statements. None if that can't be told."""
    if reply.form != others[0].form:
        statement, short = (reply, others[0]) if reply.form == "statement" else (others[0], reply)
        there, back = asserts(
            question, [(statement.short, short.short), (short.short, statement.short)], models
        )
        if there.entailment >= SURE or min(there.contradiction, back.contradiction) >= SURE:
            return there.entailment >= SURE
        return _by_their_sentences(statement, short, models)
    found: list[Lean] = []
    for point, other in product(POINTS, others):
        found.append(lean_of(reply, other, point, question, models))
        odds = round(float(np.dot(np.mean(found, axis=0), _WEIGHTS)), 2)
        if abs(odds) >= _PLAIN_TO_SEE:
            break
    if odds >= (_ALIKE_FOR_THE_USER if is_the_users else _ALIKE):
        return True
    # Outside English the model sees contradictions that are none, and so it does in two steps of one task.
    is_readable = reply.claims.language == "en" and not any(map(_is_a_step, (reply, *others)))
    return False if odds <= _APART and is_readable else None


def _is_a_step(statement: Answer) -> bool:
    return statement.place is not None and statement.claims.passages[statement.place.passage].is_numbered


def _by_their_sentences(statement: Answer, short: Answer, models: TextModels) -> bool | None:
    """The model reads a bare answer poorly, so a reply of one sentence is compared whole."""
    if short.form != "items" or short.claims.language != "en" or len(short.claims.passages) > 1:
        return None
    there, back = models.entailment([(statement.short, short.sentence), (short.sentence, statement.short)])
    if there.entailment >= SURE:
        return True
    return False if (there.contradiction + back.contradiction) / 2 >= _AT_ODDS else None


def lean_of(one: Answer, other: Answer, point: Point, question: Asked, models: TextModels) -> Lean:
    """Each one's point is put to the other."""
    pairs = [_pair(*each, point, question, models) for each in ((one, other), (other, one))]
    return Lean(*np.mean([each.log_odds for each in models.entailment(pairs)], axis=0))


def _pair(claiming: Answer, other: Answer, point: Point, question: Asked, models: TextModels) -> Pair:
    """What the other says nearest to that point, and the point's own words."""
    passages, gists = claiming.claims.passages, gists_of(claiming.claims, question, models)
    claim = passages[gists[-1] if point == "second gist" else gists[0]].text
    if point == "span" and (span := Spans(claiming.claims, question, models).best()):
        claim = passages[span.passage].text[span.start : span.end] or claim
    texts = [passage.text for passage in other.claims.passages]
    nearness = (models.embed(texts) @ models.embed([claim])[0]).round(3)
    nearest = sorted(np.argsort(-nearness, kind="stable")[:_EXCERPT])
    said = " ".join(as_sentence(texts[row]) for row in nearest)
    if point == "second gist":
        return said, claim
    return f"{question.prompt} {said}", f"{question.prompt} {as_sentence(claim)}"


def gists_of(claims: Claims, question: Asked, models: TextModels) -> list[int]:
    """The sentences nearest both to the question and to the reply as a whole."""
    rows = [
        i
        for i, p in enumerate(claims.passages)
        if p.kind in ("paragraph", "item") and len(p.text.split()) > 3 and p.text[-1] != ":"
    ] or [0]
    vectors = models.embed([claims.passages[row].text for row in rows])
    centre = vectors.mean(axis=0)
    scores = vectors @ (models.embed([question.prompt])[0] + centre / np.linalg.norm(centre))
    # A chatbot puts its point first, and often in bold.
    first = claims.passages[claims.opening].block
    lead = [
        at for at, row in enumerate(rows) if row >= claims.opening and claims.passages[row].block == first
    ]
    scores[(lead or [0])[0]] += _OPENING
    scores[[at for at in lead if claims.passages[rows[at]].emphasis][:1]] += _OPENING
    return [rows[at] for at in np.argsort(-scores.round(3), kind="stable")[:_GISTS]]

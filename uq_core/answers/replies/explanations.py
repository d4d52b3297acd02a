"""Compares replies that have no short answer, by the sentences that sum each up."""

from itertools import product

import numpy as np

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.languages import script_of
from uq_core.answers.replies.answers import Answer, Place
from uq_core.answers.replies.asserting import SAME_POINT, SURE, as_sentence, asserts
from uq_core.answers.replies.claims import Claims
from uq_core.answers.text_models import Entailment, Pair, TextModels

_ON_TOPIC = 0.25
_GISTS, _EXCERPT = 2, 3  # sentences
_OPENING = 0.15
# Chosen on the working two thirds of benchmarks/cases/explanations.jsonl.
_ENTAILED, _CONTRADICTED, _MOSTLY_CONTRADICTED = 0.3, 0.5, 0.4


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
    at = _gists(claims, question, models)[0]
    return Answer(
        "statement",
        claims,
        claims.passages[at].text.strip(),
        place=Place(at, 0, len(claims.passages[at].text)),
    )


def agreement(reply: Answer, other: Answer, question: Asked, models: TextModels) -> bool | None:
    """Whether two answers, of which one at least is a statement, say the same. None if that can't be told."""
    if reply.form != other.form or max(len(each.claims.passages) for each in (reply, other)) == 1:
        statement, short = (reply, other) if reply.form == "statement" else (other, reply)
        there, back = asserts(
            question, [(statement.short, short.short), (short.short, statement.short)], models
        )
        if there.entailment >= SURE or (back.entailment >= SURE and other.form == reply.form):
            return True
        return False if min(there.contradiction, back.contradiction) >= SURE else None
    found: list[Entailment] = []
    at_odds = []
    for turn, (one, two) in product(range(_GISTS), ((reply, other), (other, reply))):
        pair, nearness = _gist_pair(one, two, turn, question, models)
        found += models.entailment([pair])
        at_odds.append(found[-1].contradiction * (nearness >= SAME_POINT))
        entailed, contradicted = max(e.entailment for e in found), max(e.contradiction for e in found)
        if entailed >= SURE and contradicted < 1 - SURE:
            break
    if entailed >= _ENTAILED and contradicted < _CONTRADICTED:
        return True
    if other.claims.language != "en":  # there the model finds contradictions that are none
        return None
    return False if entailed < SURE and np.mean(at_odds) >= _MOSTLY_CONTRADICTED else None


def _gist_pair(
    claiming: Answer, other: Answer, turn: int, question: Asked, models: TextModels
) -> tuple[Pair, float]:
    """What the other says nearest to one of the gists, with that gist, and how near it comes."""
    gist = claiming.claims.passages[_gists(claiming.claims, question, models)[: turn + 1][-1]].text
    texts = [passage.text for passage in other.claims.passages]
    nearness = (models.embed(texts) @ models.embed([gist])[0]).round(3)
    nearest = sorted(np.argsort(-nearness, kind="stable")[:_EXCERPT])
    return (" ".join(as_sentence(texts[row]) for row in nearest), gist), float(nearness.max())


def _gists(claims: Claims, question: Asked, models: TextModels) -> list[int]:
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

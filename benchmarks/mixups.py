"""Fits the weights of uq_core/facts/mixups.py on the development answers.

python -m benchmarks.mixups DATA_FOLDER fit
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import CASES, Data, Row, run
from benchmarks.planted import Twins, each_in_turn, with_two_swapped, written_answers
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.text_models import TextModels
from uq_core.facts.amounts import is_on_its_scale
from uq_core.facts.crossings import Signs, Suspect, suspects_among
from uq_core.facts.details import Detail
from uq_core.facts.likeness import could_replace, is_same
from uq_core.facts.mixups import WORTH_READING, Read, read
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.statuses import FEWEST

_MOST_REPLIES = 6
_KINDS = "value", "name"


def _answers(data: Data) -> Iterator[Twins]:
    """Agreeing ones. Only the first set's own errors are mix-ups."""
    yield from each_in_turn(data, "mixed-up")
    others = (each_in_turn(data, name) for name in ("three-reply", "everyday", "one-fact", "runner-up"))
    yield from ((whole, []) for twins in (*others, written_answers(data)) for whole, _ in twins)
    chat = data.rows(CASES / "chat-answers.jsonl", by="kind")
    yield from ((row, []) for row in chat if row["expect"]["agree"])


def _planted(whole: Row, answer: Text, replies: Sequence[Text]) -> Iterator[str]:
    """With one value, and then one name, traded for another that the replies give."""

    def is_shared(detail: Detail) -> bool:
        is_asked = detail.text.lower() in whole["question"].lower()
        having = sum(bool(mentions_of(detail, reply.claims)) for reply in replies)
        return having >= FEWEST and not (is_asked or detail.is_incidental)

    text, theirs = whole["answer"], [each for reply in replies for each in reply.details if is_shared(each)]
    for kind in _KINDS:
        trades = [
            (ours.text, other.text)
            for ours in answer.details
            if ours.kind == kind and text.count(ours.text) == 1 and is_shared(ours)
            for other in theirs
            if other.kind == kind and could_replace(ours, other) and is_on_its_scale(ours, other)
        ]
        yield from (text.replace(*trade) for trade in random.Random(text).sample(trades, min(1, len(trades))))


def _examples(whole: Row, errors: list[Row], models: TextModels) -> Iterator[tuple[list[Suspect], bool]]:
    """Every suspect of the agreeing answer, and then the true ones of each changed twin."""
    texts = [text for wording in whole["wordings"] for text in wording["replies"]][:_MOST_REPLIES]
    answer, *others = (Text(claims_in(text, "en"), models) for text in (whole["answer"], *texts))
    if not answer.readers:
        return
    replies = dict(enumerate(others))
    facts = [each for each in answer.details if each.kind in _KINDS and not each.is_no_claim]
    yield [*suspects_among(facts, answer, replies)], False
    swaps = (row for kind in _KINDS for row in with_two_swapped(whole, kind)[1])
    for text in (*(row["answer"] for row in (*errors, *swaps)), *_planted(whole, answer, others)):
        twin = Text(claims_in(text, "en"), models)
        if len(twin.details) == len(answer.details):
            pairs = zip(twin.details, answer.details, strict=True)
            was = {new: old for new, old in pairs if new.kind in _KINDS and not is_same(new, old)}
            found = suspects_among([*was], twin, replies)
            yield [each for each in found if is_same(each.crossings[0].rival, was[each.fact])], True


def weights_for(rows: Sequence[tuple[Sequence[float], bool]]) -> list[float]:
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    return [round(float(weight), 2) for weight in model.fit(*zip(*rows, strict=True)).coef_[0]]


def _readings(suspects: Sequence[Suspect], by_signs: Sequence[float], models: TextModels) -> list[Read]:
    odds = {each: float(np.dot(each.signs, by_signs)) for each in suspects}
    return [read(each, odds, models) for each in suspects if odds[each] >= WORTH_READING]


def fit(data: Data) -> None:
    """Prints the weights for values, and then those for names."""
    models = TextModels()
    every = [each for twins in _answers(data) for each in _examples(*twins, models)]
    for kind in _KINDS:
        examples = [([s for s in suspects if s.fact.kind == kind], are_true) for suspects, are_true in every]
        by_signs = weights_for([(s.signs, are_true) for suspects, are_true in examples for s in suspects])
        readings = [
            (r, are_true) for suspects, are_true in examples for r in _readings(suspects, by_signs, models)
        ]
        print(Signs(*by_signs), Read(*weights_for(readings)), sep="\n", flush=True)


if __name__ == "__main__":
    run(__doc__, {"fit": fit})

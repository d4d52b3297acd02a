"""Fits the weights of uq_core/facts/odds.py on the development pairs.

python -m benchmarks.rivals DATA_FOLDER fit
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import CASES, Data, Row, load, run
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.text_models import TextModels
from uq_core.checks.recorded import transcript_from
from uq_core.data.readings import Reading, ReadReply
from uq_core.data.transcript import Transcript
from uq_core.facts.details import Detail
from uq_core.facts.examining import examine
from uq_core.facts.odds import Read, Signs, read
from uq_core.facts.offers import Offer, Repeats, Search
from uq_core.facts.rivals import is_worth_reading
from uq_core.facts.roles import mentions_of

_USUAL_REPLIES = 4
_WEIGHTS = (1.0, 1.0, 0.5)  # of the three settings; the lone reply is given twice
_MISPLACED = 0.2  # the weight of a true rival in another word's place; each rival has dozens of those


class Example(NamedTuple):
    fact: Detail
    rival: Detail
    signs: Signs
    is_rival: bool
    weight: float  # so that a pair with many replies counts for no more than another
    is_english: bool


def _pairs(data: Data) -> Iterator[tuple[Row, Row]]:
    """An agreeing answer, and its twin with one fact changed in the answer or in the replies."""
    rows = load(CASES / "chat-answers.jsonl")
    for kind in dict.fromkeys(row["kind"] for row in rows):
        agreeing, changed = (
            [row for row in rows if row["kind"] == kind and row["expect"]["agree"] == agree]
            for agree in (True, False)
        )
        yield from zip(agreeing, changed, strict=True)
    for row in data.recorded("changed-facts"):
        real = {**row, "wordings": [{"replies": row["replies"]}]}
        answer = row["answer"].replace(str(row["fact"]), str(row["changed"]))
        yield real, {**real, "answer": answer, "expect": {"fact": str(row["changed"])}}


def _offers(transcript: Transcript, models: TextModels) -> list[tuple[Detail, Offer, Signs, str]]:
    """All that examining it would weigh."""
    found: list[tuple[Detail, Offer, Signs, str]] = []

    def keep(search: Search, repeats: Mapping[Detail, Repeats]) -> dict[Detail, object]:
        for ours, same in repeats.items():
            offers = search.offers(ours, same).items()
            found.extend((ours, offer, signs, search.answer.claims.language) for offer, signs in offers)
        return {}

    with (
        patch("uq_core.facts.checking.rivals_in", keep),
        patch("uq_core.facts.examining.check_claims", lambda *_: []),
    ):
        examine(transcript, Reading((ReadReply("unread"),) * len(transcript.replies), ()), None, models)
    return found


def _is_the_change(fact: Detail, offer: Offer, twin: Transcript, changed: Transcript, language: str) -> bool:
    """Whether the rival is what the twin's answer has there, or what the twin's reply lacks."""

    def times_in(text: str | None) -> int:
        return len(mentions_of(offer.rival, claims_in(text or "", language)))

    if twin.answer == changed.answer:
        return not any(times_in(reply.text) for reply in twin.replies[offer.reply : offer.reply + 1])
    is_new = fact.passage.text not in [each.text for each in claims_in(twin.answer or "", language).passages]
    return is_new and times_in(twin.answer) > times_in(changed.answer)


def _examples(agreeing: Row, changed: Row, number: int, models: TextModels) -> Iterator[Example]:
    """Doubtful offers are left out."""
    named = changed["expect"].get("fact", "\n").lower()
    for twin, other, weight in zip(
        _settings(agreeing, number), _settings(changed, number), _WEIGHTS, strict=True
    ):
        weight *= min(1, _USUAL_REPLIES / len(twin.replies))
        for fact, offer, signs, language in _offers(twin, models):
            yield Example(fact, offer.rival, signs, False, weight, language == "en")
        offers = _offers(other, models)
        on_it = {fact for fact, *_ in offers if named in fact.text.lower() or fact.text.lower() in named}
        rivals = set()
        for fact, offer, signs, language in offers:
            if fact in on_it and _is_the_change(fact, offer, twin, other, language):
                rivals.add(offer.rival.text.lower())
                yield Example(fact, offer.rival, signs, True, weight, language == "en")
        for fact, offer, signs, language in offers:
            if fact not in on_it and fact.kind != "value" and offer.rival.text.lower() in rivals:
                yield Example(fact, offer.rival, signs, False, _MISPLACED * weight, language == "en")


def _settings(row: Row, number: int) -> Iterator[Transcript]:
    """With its replies; with two more that repeat the answer; and with one, as another chatbot gives."""
    replies = [text for wording in row["wordings"] for text in wording["replies"]]
    for texts in (replies, [*replies, row["answer"], row["answer"]], [replies[number % len(replies)]] * 2):
        yield transcript_from({**row, "wordings": [{"replies": texts}]})


def _weights(rows: Sequence[Signs | Read], examples: Sequence[Example]) -> list[float]:
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    model.fit(rows, [each.is_rival for each in examples], [each.weight for each in examples])
    return list(map(float, model.coef_[0].round(2)))


def fit(data: Data) -> None:
    """Prints the weights for values, and then those for words."""
    models = TextModels()
    every = [each for number, pair in enumerate(_pairs(data)) for each in _examples(*pair, number, models)]
    for is_value in (True, False):
        examples = [each for each in every if (each.fact.kind == "value") == is_value]
        by_signs = _weights([each.signs for each in examples], examples)
        readings = [
            (reading, each)
            for each in examples
            if each.is_english and is_worth_reading(each.rival, odds := float(np.dot(each.signs, by_signs)))
            if (reading := read(each.fact, each.rival, each.rival.text, odds, models))
        ]
        print(Signs(*by_signs), Read(*_weights(*zip(*readings, strict=True))), sep="\n", flush=True)


if __name__ == "__main__":
    run(__doc__, {"fit": fit})

"""Fits the weights of uq_core/facts/odds.py on the development answers.

python -m benchmarks.rivals DATA_FOLDER fit
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import CASES, Data, Row, load, run
from benchmarks.planted import Twins, each_in_turn, real_answers, written_answers
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.text_models import TextModels
from uq_core.checks.recorded import transcript_from
from uq_core.data.readings import Reading, ReadReply
from uq_core.data.transcript import Transcript
from uq_core.facts.details import Detail
from uq_core.facts.examining import examine
from uq_core.facts.mending import read
from uq_core.facts.odds import Read, Signs
from uq_core.facts.offers import Offer, Repeats, Search
from uq_core.facts.roles import mentions_of
from uq_core.facts.suspects import shared_suspects

_USUAL_REPLIES = 4
_WEIGHTS = (1.0, 1.0, 0.5)  # of the three settings; the lone reply is given twice
_MISPLACED = 0.2  # the weight of a true rival in another word's place; each rival has dozens of those


class Example(NamedTuple):
    fact: Detail
    repeats: Repeats
    offers: dict[Offer, Signs]
    is_english: bool
    are_rivals: bool = False
    weight: float = 1.0  # so that a pair with many replies counts for no more than another

    def only(self, kept: Callable[[Offer], bool], weight: float, *, are_rivals: bool) -> "Example":
        offers = {offer: signs for offer, signs in self.offers.items() if kept(offer)}
        return self._replace(offers=offers, are_rivals=are_rivals, weight=weight)


def _twins(data: Data) -> Iterator[Twins]:
    """An agreeing answer, and its twins with one fact changed in the answer or in the replies."""
    rows = load(CASES / "chat-answers.jsonl")
    for kind in dict.fromkeys(row["kind"] for row in rows):
        agreeing, changed = (
            [row for row in rows if row["kind"] == kind and row["expect"]["agree"] == agree]
            for agree in (True, False)
        )
        yield from ((one, [other]) for one, other in zip(agreeing, changed, strict=True))
    for row in data.recorded("changed-facts"):
        real = {**row, "wordings": [{"replies": row["replies"]}]}
        answer = row["answer"].replace(str(row["fact"]), str(row["changed"]))
        yield real, [{**real, "answer": answer, "expect": {"fact": str(row["changed"])}}]
    yield from real_answers(data)
    yield from written_answers(data)
    yield from each_in_turn(data, "three-reply")


def _offers(transcript: Transcript, models: TextModels, beside: Transcript | None = None) -> list[Example]:
    """All that examining it would weigh, but not in the passages that it shares with another answer."""
    found: list[Example] = []

    def keep(search: Search, repeats: Mapping[Detail, Repeats]) -> dict[Detail, object]:
        language = search.answer.claims.language
        other = beside.answer if beside and beside.answer != transcript.answer else None
        shared = {passage.text for passage in claims_in(other or "", language).passages}
        for ours in (each for each in repeats if each.passage.text not in shared):
            found.append(Example(ours, repeats[ours], search.offers(ours, repeats[ours]), language == "en"))
        return {}

    with (
        patch("uq_core.facts.checking.rivals_in", keep),
        patch("uq_core.facts.examining.check_claims", lambda *_: []),
    ):
        examine(transcript, Reading((ReadReply("unread"),) * len(transcript.replies), ()), None, models)
    return found


def _is_the_change(offer: Offer, twin: Transcript, changed: Transcript, *, is_english: bool) -> bool:
    """Whether the rival is what the twin's answer has there, or what the twin's reply lacks."""

    def times_in(text: str | None) -> int:
        language = "en" if is_english else analyse_question(twin.question).language
        return len(mentions_of(offer.rival, claims_in(text or "", language)))

    if twin.answer == changed.answer:
        return not any(times_in(reply.text) for reply in twin.replies[offer.reply : offer.reply + 1])
    return times_in(twin.answer) > times_in(changed.answer)


def _examples(agreeing: Row, twins: list[Row], number: int, models: TextModels) -> Iterator[Example]:
    settings = (_settings(row, number) for row in (agreeing, *twins))
    for weight, whole, *changed in zip(_WEIGHTS, *settings, strict=True):
        weight *= min(1, _USUAL_REPLIES / len(whole.replies))
        yield from (each._replace(weight=weight) for each in _offers(whole, models))
        for row, other in zip(twins, changed, strict=True):
            yield from _of_a_change(row["expect"].get("fact", "\n").lower(), whole, other, weight, models)


def _of_a_change(
    named: str, whole: Transcript, changed: Transcript, weight: float, models: TextModels
) -> Iterator[Example]:
    """The true rivals, in their place and out of it. Other offers are doubtful, and are left out."""
    rivals, others = set(), []
    for each in _offers(changed, models, whole):
        if named in each.fact.text.lower() or each.fact.text.lower() in named:
            is_true = partial(_is_the_change, twin=whole, changed=changed, is_english=each.is_english)
            yield (true := each.only(is_true, weight, are_rivals=True))
            rivals |= {offer.rival.text.lower() for offer in true.offers}
        elif each.fact.kind != "value":
            others.append(each)
    for each in others:
        yield each.only(
            lambda offer: offer.rival.text.lower() in rivals, _MISPLACED * weight, are_rivals=False
        )


def _settings(row: Row, number: int) -> Iterator[Transcript]:
    """With its replies; with two more that repeat the answer; and with one, as another chatbot gives."""
    replies = [text for wording in row["wordings"] for text in wording["replies"]]
    for texts in (replies, [*replies, row["answer"], row["answer"]], [replies[number % len(replies)]] * 2):
        yield transcript_from({**row, "wordings": [{"replies": texts}]})


def _weights(rows: Sequence[tuple[Signs | Read, Example]]) -> list[float]:
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    model.fit(*zip(*((row, each.are_rivals, each.weight) for row, each in rows), strict=True))
    return [round(float(weight), 2) + 0.0 for weight in model.coef_[0]]


def _readings(each: Example, by_signs: Sequence[float], models: TextModels) -> Iterator[Read]:
    odds = {offer: float(np.dot(signs, by_signs)) for offer, signs in each.offers.items()}
    suspects = shared_suspects(each.fact, odds, each.repeats) if each.is_english else []
    yield from filter(None, (read(suspect, models) for suspect in suspects))


def fit(data: Data) -> None:
    """Prints the weights for values, and then those for words."""
    models = TextModels()
    every = [each for number, twins in enumerate(_twins(data)) for each in _examples(*twins, number, models)]
    for is_value in (True, False):
        examples = [each for each in every if (each.fact.kind == "value") == is_value]
        by_signs = _weights([(signs, each) for each in examples for signs in each.offers.values()])
        by_reading = _weights([(r, each) for each in examples for r in _readings(each, by_signs, models)])
        print(Signs(*by_signs), Read(*by_reading), sep="\n", flush=True)


if __name__ == "__main__":
    run(__doc__, {"fit": fit})

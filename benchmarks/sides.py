"""Questions that offer alternatives: fits the weights of uq_core/answers/replies/sides.py, and measures them.

python -m benchmarks.sides DATA_FOLDER {fit,picks} [--held-out] [--every N]
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import CASES, Data, run, share
from uq_core.answers.asked.alternatives import alternatives_in
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.language.words import key_words
from uq_core.answers.reader import read
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.replies.sides import Offer, Stand, offer_of, stands_of
from uq_core.answers.text_models import TextModels
from uq_core.checks.recorded import transcript_from


class Example(NamedTuple):
    question: str
    sides: Sequence[str]  # none, if it is no choice
    replies: Sequence[tuple[str, int | None]]


def _examples(data: Data) -> Iterator[Example]:
    for row in data.rows(CASES / "sides.jsonl"):
        yield Example(row["question"], row["sides"], [(r["text"], r["side"]) for r in row["replies"]])
    for row in data.rows(CASES / "either-or-answers.jsonl"):
        replies = [*((text, 0) for text in row["texts"]), *((text, 1) for text in row["contraries"])]
        yield Example(row["question"], row["sides"], replies)
    for row in data.rows(CASES / "comparison-answers.jsonl"):
        yield Example(row["question"], (), [(text, None) for text in row["texts"]])


def _real_ones_without_a_choice(data: Data) -> Iterator[Example]:
    """Their accepted answers have no word of the question."""
    rows = [(row, [c["answer"] for c in row["chatbots"].values()]) for row in data.recorded("modern-replies")]
    rows += [(row, [a["text"] for a in row["answers"].values()]) for row in data.recorded("panels")]
    for row, texts in rows:
        if set(key_words(row["question"], "en")).isdisjoint(key_words(str(row["gold"]), "en")):
            yield Example(row["question"], (), [(text, None) for text in texts])


def _place_among(texts: Sequence[str], side: str, models: TextModels) -> int:
    """The writer's words for an alternative need not be those that were found."""
    return int((models.embed(texts) @ models.embed([side])[0]).argmax())


def fit(data: Data) -> None:
    models, offers, stands = TextModels(), [], []
    for each in (*_examples(data), *_real_ones_without_a_choice(data)):
        question = analyse_question(each.question)
        replies = [(claims, side) for t, side in each.replies if (claims := claims_in(t, "en")).passages]
        if replies and (offered := alternatives_in(question, models)):
            offers.append((offer_of(offered, [c for c, _ in replies], question, models), bool(each.sides)))
            places = [1 + _place_among(offered.texts, side, models) for side in each.sides]
            for claims, side in replies if len(set(places)) == len(places) > 0 else ():
                rows = np.array([[0] * len(Stand._fields), *stands_of(claims, offered, question, models)])
                stands.append((rows, 0 if side is None else places[side]))

    def loss(weights: NDArray[np.float64]) -> float:
        misses = (logsumexp(rows @ weights) - rows[picked] @ weights for rows, picked in stands)
        return float(sum(misses) + weights @ weights / 2)

    is_choice = LogisticRegression(C=3, fit_intercept=False, max_iter=1000).fit(*zip(*offers, strict=True))
    print(Offer(*is_choice.coef_[0].round(2).tolist()))
    print(Stand(*minimize(loss, np.zeros(len(Stand._fields))).x.round(2).tolist()))


def picks(data: Data) -> None:
    models, outcomes = TextModels(), []
    choices: list[bool] = []
    others: list[bool] = []
    for each in (*_examples(data), *_real_ones_without_a_choice(data)):
        offered = alternatives_in(analyse_question(each.question), models)
        if not (offered or each.sides):
            continue
        record = {"question": each.question, "wordings": [{"replies": [text for text, _ in each.replies]}]}
        reading = read(transcript_from(record), models)
        (choices if each.sides else others).append(reading.is_by_sides)
        for found, (_, side) in zip(reading.replies, each.replies, strict=True):
            if offered and each.sides and reading.is_by_sides:
                meant = (
                    None
                    if side is None
                    else offered.texts[_place_among(offered.texts, each.sides[side], models)]
                )
                outcomes.append((meant, found.short if found.short in offered.texts else None))
    share("choices read as such", choices)
    share("other questions with “or” or “and” read as a choice", others)
    share("picks read rightly", [found == meant for meant, found in outcomes if meant])
    share("picks read as another side", [found not in (None, meant) for meant, found in outcomes if meant])
    share("replies with no pick that were given one", [bool(found) for meant, found in outcomes if not meant])


if __name__ == "__main__":
    run(__doc__, {"fit": fit, "picks": picks})

"""Fits the weights by which uq_core/answers/replies/explanations.py compares two explanations.

python -m benchmarks.explanations DATA_FOLDER fit
"""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import CASES, Data, run
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.replies.explanations import POINTS, Lean, as_statement, lean_of
from uq_core.answers.text_models import TextModels


def _pairs(data: Data) -> Iterator[tuple[str, tuple[str, str], bool]]:
    """Each question with two texts, and whether they say the same."""
    sets = [(r["question"], r["texts"], r["contraries"]) for r in data.rows(CASES / "open-answers.jsonl")]
    sets += [(r["question"], r["replies"], [r["wrong"]]) for r in data.rows(CASES / "explanations.jsonl")]
    for question, texts, contraries in sets:
        yield from ((question, pair, True) for pair in combinations(texts, 2))
        yield from ((question, pair, False) for pair in product(texts, contraries))


def fit(data: Data) -> None:
    models, leans, labels = TextModels(), [], []
    for text, pair, is_alike in _pairs(data):
        question = analyse_question(text)
        one, other = (as_statement(claims_in(each, "en"), question, models) for each in pair)
        if one and other:
            leans.append(np.mean([lean_of(one, other, point, question, models) for point in POINTS], axis=0))
            labels.append(is_alike)
    print(Lean(*LogisticRegression(fit_intercept=False).fit(leans, labels).coef_[0].round(2).tolist()))


if __name__ == "__main__":
    run(__doc__, {"fit": fit})

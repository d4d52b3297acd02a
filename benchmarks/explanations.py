"""Fits the weights for comparing an explanation with one other, and with all the replies.

python -m benchmarks.explanations DATA_FOLDER {fit,fit_whole}
"""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.measuring import CASES, Data, Row, load, run
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.replies.explanations import POINTS, Lean, as_statement, lean_of
from uq_core.answers.text_models import TextModels
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.facts.examining import examine
from uq_core.facts.whole import WholeSigns

_WAVERING = 0.5  # the weight of such a case, since each text stands in other cases too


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


def _answers(data: Data) -> Iterator[tuple[Row, bool, float]]:
    """Each as a record to score, whether it says what its replies say, and its weight."""
    names = "open", "three-reply", "one-fact", "misconception", "false-premise", "comparison", "how-to"
    rows = [row for name in names for row in data.rows(CASES / f"{name}-answers.jsonl")]
    for row in (*rows, *load(CASES / "everyday-answers.jsonl")):
        texts, question = row["texts"], row["question"]
        for text in (*texts, *row["contraries"]):
            replies = [each for each in texts if each != text][-max(3, len(texts) - 1) :]
            yield _record(question, text, replies), text in texts, 1.0
        # A chatbot that wavers gives the same once, and two other stories.
        for text, same in (texts[:2], texts[2:4]) if len(row["contraries"]) > 1 else ():
            yield _record(question, text, [same, *row["contraries"][:2]]), False, _WAVERING
    pairs = data.rows(CASES / "chat-answers.jsonl", by="kind")
    yield from ((row, True, 1.0) for row in pairs if row["expect"]["agree"])
    for row in (*data.rows(CASES / "long-chat-answers.jsonl"), *data.recorded("changed-facts")):
        yield _record(row["question"], row["answer"], row["replies"]), True, 1.0


def _record(question: str, answer: str, replies: list[str]) -> Row:
    return {"question": question, "answer": answer, "wordings": [{"replies": replies}]}


def fit_whole(data: Data) -> None:
    """On the answers whose verdict neither the votes nor a fact that differs has settled."""
    models, rows, labels, counts = TextModels(), [], [], []
    for record, agrees, count in _answers(data):
        transcript = transcript_from(record)
        result = score_transcript(transcript, models)
        is_open = result.confidence is None and not (
            result.facts_that("differs") or result.reading.has_two_camps
        )
        if is_open and (signs := examine(transcript, result.reading, None, models).whole()):
            rows.append(signs[:-1])
            labels.append(agrees)
            counts.append(count)
    scaler = StandardScaler().fit(rows)
    model = LogisticRegression(C=0.3).fit(scaler.transform(rows), labels, counts)
    weights = model.coef_[0] / scaler.scale_
    constant = model.intercept_[0] - weights @ scaler.mean_
    print(len(rows), WholeSigns(*np.append(weights, constant).round(2).tolist()))


if __name__ == "__main__":
    run(__doc__, {"fit": fit, "fit_whole": fit_whole})

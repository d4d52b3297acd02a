"""Replies that say yes or no in other words: fits uq_core/answers/replies/yes_no.py, and measures it.

python -m benchmarks.yes_no DATA_FOLDER {fit,picks} [--held-out] [--every N]
"""

from collections.abc import Iterator

from sklearn.linear_model import LogisticRegression

from benchmarks.measuring import CASES, Data, run, share
from uq_core.answers.asked.questions import Asked, analyse_question
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.replies.finding import find_answer
from uq_core.answers.replies.yes_no import signs_of
from uq_core.answers.text_models import TextModels


def _examples(data: Data) -> Iterator[tuple[Asked, str, str]]:
    for row in data.rows(CASES / "yes-no-replies.jsonl"):
        question = analyse_question(row["question"])
        yield from ((question, text, meant) for meant in ("yes", "no", "neither") for text in row[meant])


def fit(data: Data) -> None:
    models = TextModels()
    examples = [
        (signs_of(claims, question, models), meant)
        for question, text, meant in _examples(data)
        if (claims := claims_in(text, "en")).passages
    ]
    found = LogisticRegression(C=0.3, fit_intercept=False, max_iter=2000).fit(*zip(*examples, strict=True))
    weights = dict(zip(found.classes_, found.coef_, strict=True))
    for word in ("yes", "no"):
        print(f"_{word.upper()} =", tuple((weights[word] - weights["neither"]).round(2).tolist()))


def picks(data: Data) -> None:
    models, outcomes = TextModels(), []
    for question, text, meant in _examples(data):
        found = find_answer(text, question, question.text, models)
        outcomes.append((meant, found.short.lower() if found and found.form == "pick" else "neither"))
    sided = [(meant, found) for meant, found in outcomes if meant != "neither"]
    share("read rightly", [found == meant for meant, found in sided])
    share("read as the opposite", [found not in (meant, "neither") for meant, found in sided])
    share("replies with neither that were given one", [f != m for m, f in outcomes if m == "neither"])


if __name__ == "__main__":
    run(__doc__, {"fit": fit, "picks": picks})

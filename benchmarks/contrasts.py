"""Fits the weights of uq_core/facts/contrasts.py on the development answers.

python -m benchmarks.contrasts DATA_FOLDER fit
"""

from collections.abc import Iterator

from benchmarks.measuring import CASES, Data, Row, run
from benchmarks.mixups import weights_for
from benchmarks.planted import Twins, each_in_turn, real_answers, written_answers
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.text_models import TextModels
from uq_core.facts.contrasts import Read, read, worth_reading
from uq_core.facts.roles import Text


def _answers(data: Data) -> Iterator[Twins]:
    for name in ("independent", "three-reply", "mixed-up", "everyday"):
        yield from each_in_turn(data, name)
    yield from real_answers(data)
    yield from written_answers(data)
    chat = data.rows(CASES / "chat-answers.jsonl", by="kind")
    yield from ((row, []) for row in chat if row["expect"]["agree"])


def _examples(whole: Row, errors: list[Row], models: TextModels) -> Iterator[tuple[Read | None, bool]]:
    """Every contrast of the agreeing answer, and then those that undo the error of a changed twin."""
    texts = [text for wording in whole["wordings"] for text in wording["replies"]]
    answer, *others = (Text(claims_in(text, "en"), models) for text in (whole["answer"], *texts))
    if not answer.readers:
        return
    replies = dict(enumerate(others))
    yield from ((read(each, models), False) for each in worth_reading(answer, replies, models))
    for twin in (Text(claims_in(row["answer"], "en"), models) for row in errors):
        was = dict(enumerate(answer.words)) if len(twin.words) == len(answer.words) else {}
        for each in worth_reading(twin, replies, models):
            stems = was.get(each.ours.word.row, set())
            if each.ours.stem not in stems and next(iter(each.theirs.values())).stem in stems:
                yield read(each, models), True


def fit(data: Data) -> None:
    models = TextModels()
    rows = [
        (found, differs) for each in _answers(data) for found, differs in _examples(*each, models) if found
    ]
    print(Read(*weights_for(rows)))


if __name__ == "__main__":
    run(__doc__, {"fit": fit})

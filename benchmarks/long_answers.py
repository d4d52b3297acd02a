"""How well `support` finds the inaccurate sentences of long answers.

python -m benchmarks.long_answers DATA_FOLDER [--limit N]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from uq_core.data.messages import Reply
from uq_core.data.readings import Sentence
from uq_core.data.transcript import Transcript, Wording
from uq_core.reading.passages.long_answers import check_sentences, read_sentences
from uq_core.reading.passages.support import Signals, to_support, with_passage
from uq_core.reading.text_models import TextModels

_FOLDS = 10
_RESAMPLES = 1000
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Passage:
    transcript: Transcript
    labels: tuple[str, ...]


def load(folder: Path) -> list[Passage]:
    passages = []
    for line in (folder / "recorded" / "long-answers.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        wording = Wording("", tuple(map(Reply, row["resamples"])))
        transcript = Transcript("", (wording,), row["answer"], tuple(row["sentences"]))
        passages.append(Passage(transcript, tuple(row["labels"])))
    return passages


def report(passages: Sequence[Passage], models: TextModels | None) -> None:
    sentences: list[Sentence] = []
    signals, seconds = [], []
    for passage in passages:
        started = time.process_time()
        sentences += check_sentences(passage.transcript, models)
        seconds.append(time.process_time() - started)
        signals.append([each for _, each in read_sentences(passage.transcript, models)])
    labels = [label for passage in passages for label in passage.labels]
    wrong = np.array(labels) != "accurate"
    groups = np.repeat(np.arange(len(passages)), [len(passage.labels) for passage in passages])
    support = np.array([sentence.support for sentence in sentences])

    print(f"\n{'With the text models' if models else 'Words only'}: {len(labels)} sentences")
    print(f"AUC-PR by chance         {wrong.mean():.3f}")
    print(f"AUC-PR, shipped weights  {_with_range(wrong, support, groups)}")
    if len(passages) >= _FOLDS:
        _cross_validate(signals, wrong, support, groups)
    print(f"CPU seconds a passage    median {np.median(seconds):.1f}, longest {max(seconds):.1f}")
    counts = Counter(zip((sentence.status for sentence in sentences), labels, strict=True))
    for (status, label), count in sorted(counts.items()):
        print(f"  {status:14}{label:18}{count:4}")


def _cross_validate(
    signals: Sequence[Sequence[Signals | None]],
    wrong: NDArray[np.bool_],
    support: Floats,
    groups: NDArray[np.int64],
) -> None:
    is_claim = np.array([each is not None for passage in signals for each in passage])
    rows = np.vstack([with_passage(claims) for passage in signals if (claims := [s for s in passage if s])])
    fit = LogisticRegression(C=10)
    unseen = support.copy()
    folds = GroupKFold(_FOLDS)
    log_odds = cross_val_predict(
        fit, rows, ~wrong[is_claim], groups=groups[is_claim], cv=folds, method="decision_function"
    )
    unseen[is_claim] = to_support(log_odds, (support[is_claim] > 0.5).tolist())
    print(f"AUC-PR, cross-validated  {_with_range(wrong, unseen, groups)}")
    fit.fit(rows, ~wrong[is_claim])
    print(f"Fitted on all            {Signals(*fit.coef_[0].round(2).tolist())}, {fit.intercept_[0]:.2f}")


def _with_range(wrong: NDArray[np.bool_], support: Floats, groups: NDArray[np.int64]) -> str:
    """The 95% range comes from resampling whole passages, since their sentences err together."""
    random, count = np.random.default_rng(0), int(groups.max()) + 1
    draws = random.multinomial(count, np.full(count, 1 / count), size=_RESAMPLES)
    scores = [average_precision_score(wrong, -support, sample_weight=draw[groups]) for draw in draws]
    low, high = np.percentile(scores, [2.5, 97.5])
    return f"{average_precision_score(wrong, -support):.3f} ({low:.3f} to {high:.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds recorded/long-answers.jsonl")
    parser.add_argument("--limit", type=int, help="use only the first N passages")
    arguments = parser.parse_args()
    passages = load(arguments.folder)[: arguments.limit]
    report(passages, None)
    models = TextModels()
    models.load()
    report(passages, models)


if __name__ == "__main__":
    main()

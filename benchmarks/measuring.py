"""What the reading and fact benchmarks share: rows, their held-out third, and intervals."""

import argparse
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest, rankdata

from uq_core.api import score

Row = dict[str, Any]
CASES = Path(__file__).with_name("cases")
_RESAMPLES = 1000


def load(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


class Data:
    """Every third row of each file is held out: nothing is tuned on it, and it is what gets reported."""

    def __init__(self, folder: Path, *, held_out: bool, every: int = 1) -> None:
        self.folder, self._held_out, self._every = folder, held_out, every

    def recorded(self, name: str) -> list[Row]:
        return self.rows(self.folder / "recorded" / f"{name}.jsonl")

    def rows(self, file: Path, by: str | None = None) -> list[Row]:
        """Rows with the same value under `by` stay together."""
        rows = load(file)
        keys = [row[by] if by else number for number, row in enumerate(rows)]
        places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        part = [row for row, key in zip(rows, keys, strict=True) if (places[key] % 3 == 2) == self._held_out]
        return part[:: self._every]


def run(description: str | None, measures: Mapping[str, Callable[[Data], None]]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="the folder that holds recorded/")
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--held-out", action="store_true", help="use the held-out third, not the other two")
    parser.add_argument("--every", type=int, default=1, help="use every Nth of those rows")
    arguments = parser.parse_args()
    for name in arguments.measures:
        measures[name](Data(arguments.folder, held_out=arguments.held_out, every=arguments.every))


def scored(question: str, replies: Sequence[str], answer: str | None = None) -> Row:
    wordings = [{"question": question, "replies": list(replies)}]
    return score({"question": question, "answer": answer, "wordings": wordings}).to_dict()


def share(name: str, hits: Sequence[bool]) -> None:
    """With Wilson's 95% interval."""
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    print(f"{name}: {np.mean(hits):.3f} ({low:.3f} to {high:.3f}), {sum(hits)} of {len(hits)}", flush=True)


def auroc(values: NDArray[np.float64], right: NDArray[np.bool_]) -> float:
    return float((rankdata(values)[right].mean() - (right.sum() + 1) / 2) / (~right).sum())


def with_interval(measure: Callable[[NDArray[np.int64]], float], rows: NDArray[np.int64]) -> str:
    """The figure and its 95% bootstrap interval."""
    samples = np.random.default_rng(0).choice(rows, (_RESAMPLES, len(rows)))
    low, high = np.nanpercentile([measure(sample) for sample in samples], [2.5, 97.5])
    return f"{measure(rows):.3f} ({low:.3f} to {high:.3f})"

"""How well replies are read, graded and ranked, through the code behind `ask-again score`.

python -m benchmarks.reading DATA_FOLDER {choices,grading,trust,speed} [--every N] [--uqlm-python PATH]
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from uq_core.api import score

Row = dict[str, Any]
Floats = NDArray[np.float64]
_RESAMPLES = 1000


def load(file: Path, every: int) -> list[Row]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()[::every]]


def with_interval(measure: Callable[[NDArray[np.int64]], float], rows: NDArray[np.int64]) -> str:
    """The figure and its 95% bootstrap interval."""
    samples = np.random.default_rng(0).choice(rows, (_RESAMPLES, len(rows)))
    low, high = np.nanpercentile([measure(sample) for sample in samples], [2.5, 97.5])
    return f"{measure(rows):.3f} ({low:.3f} to {high:.3f})"


def share(name: str, hits: list[bool]) -> None:
    values = np.array(hits)
    figure = with_interval(lambda rows: float(values[rows].mean()), np.arange(len(values)))
    print(f"{name}: {figure}, {values.sum()} of {len(values)}")


def choices(rows: list[Row]) -> None:
    def is_read(row: Row, reply: str) -> bool:
        options = [f"{letter}. {text}" for letter, text in zip(ascii_uppercase, row["options"], strict=False)]
        question = "\n".join([row["question"], *options])
        result = score(
            {"question": question, "wordings": [{"question": question, "replies": [reply]}]}
        ).to_dict()
        return str(result["top_answer"]).startswith(f"{row['chosen']}.")

    share("chosen option read", [is_read(row, row["reply"]) for row in rows])


def grading(rows: list[Row]) -> None:
    records = [{"wordings": [], **{key: row[key] for key in ("question", "answer", "gold")}} for row in rows]
    hits = [
        score(record).to_dict()["correct"] == row["correct"]
        for record, row in zip(records, rows, strict=True)
    ]
    share("`correct` agrees with people", hits)
    share("  even rows", hits[0::2])
    share("  odd rows", hits[1::2])


def short_answer_record(row: Row) -> Row:
    rephrased = [{"question": pair["question"], "replies": [pair["answer"]]} for pair in row["rephrased"]]
    wordings = [{"question": row["question"], "replies": row["resamples"]}, *rephrased]
    return {"question": row["question"], "answer": row["answer"], "wordings": wordings}


def auroc(values: Floats, right: NDArray[np.bool_]) -> float:
    return float((rankdata(values)[right].mean() - (right.sum() + 1) / 2) / (~right).sum())


def ranking(rows: list[Row], scores: list[Row], prefix: str = "") -> None:
    right = np.array([row["correct"] for row in rows])
    everything, firm = np.arange(len(rows)), np.flatnonzero([not row["hedged"] for row in rows])
    for name in scores[0]:
        # A score that does not exist, as when every reply declines, ranks last.
        values: Floats = np.array([-9.0 if found[name] is None else found[name] for found in scores])

        def area(picked: NDArray[np.int64], values: Floats = values) -> float:
            return auroc(values[picked], right[picked])

        figures = with_interval(area, everything), with_interval(area, firm)
        print(f"{prefix}{name}: AUROC {figures[0]}; not hedged {figures[1]}")


def run_uqlm(python: str, file: Path, every: int) -> list[Row]:
    command = [python, str(Path(__file__).with_name("reading_uqlm.py")), str(file), "--every", str(every)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def speed(rows: list[Row], theirs: list[Row]) -> None:
    replies = ["It is 1 km, I think.", "3281 feet", "A long walk.", "A long stroll."]
    score({"question": "How far is it?", "wordings": [{"question": "How far?", "replies": replies}]})
    seconds = []
    for row in rows:
        start = time.process_time()
        score(short_answer_record(row))
        seconds.append(time.process_time() - start)
    ours, every_row = np.array(seconds), np.arange(len(rows))
    print("CPU seconds a question, 20 replies:", with_interval(lambda picked: ours[picked].mean(), every_row))
    if theirs:
        uqlm = np.array([row["seconds"] for row in theirs])
        print("uqlm, 10 replies:", with_interval(lambda picked: uqlm[picked].mean(), every_row))
        print("ratio:", with_interval(lambda picked: ours[picked].sum() / uqlm[picked].sum(), every_row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds recorded/")
    parser.add_argument("measure", choices=["choices", "grading", "trust", "speed"])
    parser.add_argument("--every", type=int, default=1, help="use every Nth row")
    parser.add_argument("--uqlm-python", help="the Python of an environment with uqlm, to run beside ours")
    arguments = parser.parse_args()
    name = {"choices": "choice-replies", "grading": "answer-pairs"}.get(arguments.measure, "short-answers")
    file = arguments.folder / "recorded" / f"{name}.jsonl"
    rows = load(file, arguments.every)
    if arguments.measure in ("choices", "grading"):
        (choices if arguments.measure == "choices" else grading)(rows)
        return
    theirs = run_uqlm(arguments.uqlm_python, file, arguments.every) if arguments.uqlm_python else []
    if arguments.measure == "speed":
        speed(rows, theirs)
        return
    ranking(rows, [score(short_answer_record(row)).to_dict()["scores"] for row in rows])
    if theirs:
        ranking(rows, [row["scores"] for row in theirs], "uqlm ")


if __name__ == "__main__":
    main()

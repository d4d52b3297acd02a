"""Scores recorded answers with uqlm, for comparison. Runs in uqlm's own environment.

UQLM_PYTHON benchmarks/reading_uqlm.py short-answers.jsonl [--every N] > scores.jsonl
"""

import argparse
import importlib
import json
import time
from pathlib import Path
from typing import Any

SCORERS = ["semantic_negentropy", "noncontradiction", "entailment", "exact_match", "cosine_sim"]


def load_scorer() -> Any:
    scorer = importlib.import_module("uqlm").BlackBoxUQ(
        scorers=SCORERS, use_best=False, device="cpu", nli_model_name="cross-encoder/nli-deberta-v3-small"
    )
    # uqlm reads the outputs by position, and this model has them in another order.
    model = scorer.scorer_objects["consistency"].nli.model
    order = [model.config.label2id[label] for label in ("contradiction", "neutral", "entailment")]
    model.classifier.register_forward_hook(lambda _layer, _input, logits: logits[:, order])
    return scorer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, help="score every Nth row")
    arguments = parser.parse_args()
    scorer = load_scorer()
    scorer.score(responses=["Ready."], sampled_responses=[["Set.", "Go."]], show_progress_bars=False)
    for line in arguments.file.read_text(encoding="utf-8").splitlines()[:: arguments.every]:
        row = json.loads(line)
        start = time.process_time()
        result = scorer.score(
            responses=[row["answer"]], sampled_responses=[row["resamples"]], show_progress_bars=False
        )
        seconds = time.process_time() - start
        scores = {name: float(result.data[name][0]) for name in SCORERS}
        print(json.dumps({"scores": scores, "seconds": seconds}), flush=True)


if __name__ == "__main__":
    main()

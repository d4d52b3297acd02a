"""Scores recorded answers with uqlm, for comparison. Runs in uqlm's own environment.

UQLM_PYTHON benchmarks/reading_uqlm.py < short-answers.jsonl > scores.jsonl
"""

import importlib
import json
import sys
import time
from typing import Any

SCORERS = ["semantic_negentropy", "noncontradiction", "entailment", "exact_match", "cosine_sim"]
ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"  # the one that the reader uses


def load_scorer() -> Any:
    scorer = importlib.import_module("uqlm").BlackBoxUQ(
        scorers=SCORERS, use_best=False, device="cpu", nli_model_name=ENTAILMENT_MODEL
    )
    # uqlm reads the outputs by position, and this model has them in another order.
    model = scorer.scorer_objects["consistency"].nli.model.float()
    order = [model.config.label2id[label] for label in ("contradiction", "neutral", "entailment")]
    model.classifier.register_forward_hook(lambda _layer, _input, logits: logits[:, order])
    return scorer


def main() -> None:
    scorer = load_scorer()
    scorer.score(responses=["Ready."], sampled_responses=[["Set.", "Go."]], show_progress_bars=False)
    for line in sys.stdin:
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

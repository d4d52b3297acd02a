"""The 8-bit model against float32: TriviaQA accuracy, and the distance between their distributions.

python -m benchmarks.local_quality DATA_FOLDER [--reference FILE]
"""

import argparse
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.local_float32 import Float32Network
from uq_core.chatbots.local import cache, files
from uq_core.chatbots.local.network import Network
from uq_core.chatbots.local.sample import Sample
from uq_core.chatbots.local.template import Template
from uq_core.chatbots.local.tree import TreeEngine
from uq_core.checks.prompts import answer_request

MAX_TOKENS = 32
TOP_K = 40


@dataclass(eq=False)
class Recorded(Sample):
    """Keeps its logits. Given a script, it writes that, whatever the model prefers."""

    script: list[int] | None = None
    logits: list[NDArray[np.float32]] = field(default_factory=list)

    def _draw(self, logits: NDArray[np.float32]) -> int:
        self.logits.append(logits)
        return self.script[len(self.written)] if self.script else super()._draw(logits)


def finish(engine: TreeEngine, samples: list[Recorded]) -> None:
    while active := [sample for sample in samples if sample.is_active]:
        engine.step([*active])


def is_right(reply: str, row: dict[str, Any]) -> bool:
    """Whether the reply contains an accepted answer, as whole words."""

    def words(text: str) -> str:
        return " ".join(word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the"))

    return any(
        words(gold) and f" {words(gold)} " in f" {words(reply)} " for gold in [row["answer"], *row["aliases"]]
    )


def distances(exact: NDArray[np.float32], rough: NDArray[np.float32]) -> tuple[float, float, float, float]:
    """KL divergence, total variation under top-k, change in entropy, and whether the best tokens agree."""
    p, q = (row.astype(float) - np.logaddexp.reduce(row.astype(float)) for row in (exact, rough))
    top_p, top_q = (np.exp(row) * (row >= np.partition(row, -TOP_K)[-TOP_K]) for row in (p, q))
    return (
        np.exp(p) @ (p - q),
        np.abs(top_p / top_p.sum() - top_q / top_q.sum()).sum() / 2,
        np.exp(p) @ p - np.exp(q) @ q,
        p.argmax() == q.argmax(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=files.DEFAULT_MODEL)
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument(
        "--reference", type=Path, help="an .npz file that keeps the float32 run for next time"
    )
    options = parser.parse_args()

    folder = cache.find_folder(options.model)
    if not folder or not (shape := files.fast_shape(folder)):
        raise SystemExit("Download a Llama-style model first.")
    template = Template(folder)
    lines = (options.data / "questions" / "triviaqa_sm_sub.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines[: options.questions]]

    def sample(row: dict[str, Any], script: list[int] | None = None) -> Recorded:
        question = row["context"].removeprefix("Question:").removesuffix("Answer:").strip()
        request = answer_request(question, long=False, temperature=0, top_k=None)
        return Recorded(template.encode(request.messages)[0], MAX_TOKENS, template.end_tokens, script=script)

    if options.reference and options.reference.exists():
        reference = dict(np.load(options.reference))
    else:
        exact = [sample(row) for row in rows]
        finish(TreeEngine(Float32Network(folder)), exact)
        reference = {f"tokens{i}": np.array(one.written) for i, one in enumerate(exact)}
        reference |= {f"logits{i}": np.array(one.logits) for i, one in enumerate(exact)}
        if options.reference:
            np.savez(options.reference, **reference)

    scripts = [reference[f"tokens{i}"].tolist() for i in range(len(rows))]
    pairs = [(sample(row), sample(row, script)) for row, script in zip(rows, scripts, strict=True)]
    engine = TreeEngine(Network(files.convert(folder, shape, lambda _: None, Event()), shape))
    finish(engine, [one for pair in pairs for one in pair])

    before = np.array([is_right(template.decode(s), row) for s, row in zip(scripts, rows, strict=True)])
    after = np.array(
        [is_right(template.decode(p[0].written), row) for p, row in zip(pairs, rows, strict=True)]
    )
    change = after.astype(int) - before
    print(f"accuracy on {len(rows)} questions: float32 {before.mean():.1%}, 8-bit {after.mean():.1%}")
    print(f"  {(change > 0).sum()} gained, {(change < 0).sum()} lost; ", end="")
    print(f"difference {change.mean():+.1%} ± {1.96 * change.std(ddof=1) / len(rows) ** 0.5:.1%}")
    print(f"  identical replies: {np.mean([free.written == led.written for free, led in pairs]):.1%}")
    table = np.array(
        [
            distances(*both)
            for i, (_, led) in enumerate(pairs)
            for both in zip(reference[f"logits{i}"], led.logits, strict=True)
        ]
    )
    divergence, variation, entropy, same = table.mean(axis=0)
    print(f"over the {len(table)} tokens of the float32 replies:")
    print(f"  KL divergence {divergence:.4f} nats (99th percentile {np.percentile(table[:, 0], 99):.3f})")
    print(
        f"  total variation at top-k {TOP_K} {variation:.3f}; entropy {entropy:+.4f} nats; "
        f"same best token {same:.1%}"
    )


if __name__ == "__main__":
    main()

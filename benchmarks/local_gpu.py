"""The built-in model on an NVIDIA graphics card: time, memory, and how far it strays from float32.

    python -m benchmarks.local_gpu MODEL...

Only each model's settings and tokenizer are read. Its weights are random, so every reply runs to its limit.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from uq_core.chatbots.local import cache
from uq_core.chatbots.local.chatbot import LocalChatbot
from uq_core.chatbots.local.general import GeneralEngine
from uq_core.chatbots.local.sample import Sample
from uq_core.data.messages import Message, Request

ANSWERS, TOKENS = 15, 200  # of a default check


def with_random_weights(name: str, folder: Path) -> Path:
    with torch.device("cuda"):
        model: Any = AutoModelForCausalLM.from_config(AutoConfig.from_pretrained(name))  # type: ignore[no-untyped-call]
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    return folder


def straying(folder: Path) -> float:
    """The worst reply's mean error in a token's log probability, in a batch of unlike lengths."""
    samples = [Sample(list(range(100, 100 + 7 * n)), 32, (), temperature=1.0) for n in range(1, ANSWERS + 1)]
    GeneralEngine(folder, "cuda").step(samples)
    exact: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    exact.cuda()
    errors = []
    for sample in samples:
        with torch.no_grad():
            logits = exact(torch.tensor([sample.prompt + sample.written[:-1]]).cuda()).logits[0]
        written = logits[len(sample.prompt) - 1 :].log_softmax(-1)[range(len(sample.written)), sample.written]
        errors.append(abs(float(written.sum()) - sample.log_probability) / len(sample.written))
    return max(errors)


def seconds_for(folder: Path, question: str) -> float:
    chatbot, request = LocalChatbot(str(folder)), Request((Message("user", question),), TOKENS, top_k=40)
    settings, start = chatbot.settings_for(request, frozenset()), time.perf_counter()
    with ThreadPoolExecutor(ANSWERS) as pool:
        list(pool.map(lambda _: chatbot.reply(request, settings, Event()), range(ANSWERS)))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    names = parser.parse_args().models
    print(torch.cuda.get_device_name(), "with torch", torch.__version__)
    with tempfile.TemporaryDirectory() as root:
        folders = [with_random_weights(name, Path(root, str(at))) for at, name in enumerate(names)]
        for name, folder in zip(names, folders, strict=True):
            print(f"{name}: strays by {straying(folder):.4f} nats a token", flush=True)
        for name, folder in zip(names, folders, strict=True):
            weights = sum(path.stat().st_size for path in cache.weight_files(folder))
            print(f"{name}: {weights / 1e9:.1f} GB of weights")
            for label, words in ("with loading", 8), ("loaded", 8), ("longer", 300), ("long", 1500):
                torch.cuda.reset_peak_memory_stats()
                seconds = seconds_for(folder, "why " * words)
                peak = torch.cuda.max_memory_allocated() / 1e9
                print(f"  {label}, {words} words: {seconds:.1f} s, peak {peak:.1f} GB", flush=True)


if __name__ == "__main__":
    main()

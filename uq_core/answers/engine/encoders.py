"""The three networks that read text: a BERT embedder, a RoBERTa span reader and a DeBERTa-v3 classifier."""

import atexit
import json
import math
import os
import threading
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import ByteLevelBPETokenizer, Encoding, Tokenizer, processors

from uq_core.answers.engine.graphs import CONTRIB, Checkpoint, Floats, Graph, open_session

# A sentence's matrices are too small to share among more.
_MOST_THREADS = {"bert": 1, "roberta": 4, "deberta-v2": 4}
_PREFIXES = {"bert": "", "roberta": "roberta.", "deberta-v2": "deberta."}


class Encoded(NamedTuple):
    tokens: Encoding
    rows: Floats  # one for each token; the classifier gives a single one
    halfway: Floats  # each token after half of the layers


class Encoder:
    """Reads one text at a time, so that no other text can change its result. Threads may share it."""

    def __init__(self, folder: Path, most_tokens: int) -> None:
        self.tokenizer = _tokenizer(folder)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(most_tokens)
        self.config = json.loads((folder / "config.json").read_bytes())
        weights, prefix = folder / "model.safetensors", _PREFIXES[self.config["model_type"]]
        # The table of words stays on disk, since a text needs few of its rows.
        file: Any = safe_open(weights, "np")
        self._words = file.get_slice(f"{prefix}embeddings.word_embeddings.weight")
        asked = os.environ.get("OMP_NUM_THREADS", "")
        cores = int(asked) if asked.isdecimal() else os.cpu_count() or 1
        threads = min(cores, _MOST_THREADS[self.config["model_type"]])
        graph = _EncoderGraph(Checkpoint([weights]), self.config)
        self._session = open_session(graph.build(), threads, graph.arrays)
        self._running = threading.Lock()  # so that memory stays flat, however many visitors wait
        atexit.register(self._running.acquire)  # Python aborts if it ends while a thread is in the runtime

    def read(self, *texts: str) -> Encoded:
        """A text or a pair."""
        tokens = self.tokenizer.encode(*texts)
        words = np.stack([self._words[token : token + 1] for token in tokens.ids], axis=1).astype(np.float32)
        places = np.arange(len(tokens))
        inputs = _distances(places, self.config) if "position_buckets" in self.config else {"places": places}
        with self._running:
            rows, halfway = self._session.run(None, {"words": words, **inputs})
        return Encoded(tokens, rows[0], halfway[0])


def _tokenizer(folder: Path) -> Any:
    if not (folder / "merges.txt").exists():
        return Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer = ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt"))
    first, last = ((token, tokenizer.token_to_id(token)) for token in ("<s>", "</s>"))
    tokenizer.post_processor = processors.RobertaProcessing(last, first, add_prefix_space=False)
    return tokenizer


def _distances(places: NDArray[np.int64], config: dict[str, Any]) -> dict[str, NDArray[np.int64]]:
    """DeBERTa knows 512 distances between tokens, far ones on a log scale. A short text has few of them."""
    apart, exact = places[:, None] - places, config["position_buckets"] // 2
    far = np.log(abs(apart).clip(exact) / exact) / np.log((config["max_position_embeddings"] - 1) / exact)
    buckets = np.where(abs(apart) <= exact, apart, np.sign(apart) * (np.ceil(far * (exact - 1)) + exact))
    buckets = buckets.astype(np.int64) + config["position_buckets"]
    return {
        "used": np.arange(buckets.min(), buckets.max() + 1),
        "distances": np.tile(buckets - buckets.min(), (config["num_attention_heads"], 1, 1)),
    }


class _EncoderGraph(Graph):
    def __init__(self, checkpoint: Checkpoint, config: dict[str, Any]) -> None:
        super().__init__(checkpoint)
        self.config, self.prefix = config, _PREFIXES[config["model_type"]]
        self.width, self.heads = config["hidden_size"], config["num_attention_heads"]
        self.is_deberta = config["model_type"] == "deberta-v2"

    def build(self) -> bytes:
        x = self._norm("words" if self.is_deberta else self._placed(), f"{self.prefix}embeddings")
        layers = [x := self._layer(x, layer) for layer in range(self.config["num_hidden_layers"])]
        if self.is_deberta:
            x = self._head(self.op("Gelu", self._head(x, "pooler.dense")), "classifier")
        elif self.config["model_type"] == "roberta":
            x = self._head(x, "qa_outputs")
        places = ["used", "distances"] if self.is_deberta else ["places"]
        words = ("words", np.float32, [1, "tokens", self.width])
        outputs = [x, layers[len(layers) // 2 - 1]]
        return self.serialized([words, *((name, np.int64, None) for name in places)], outputs)

    def _placed(self) -> str:
        first = 2 if self.config["model_type"] == "roberta" else 0  # it counts on from its padding token
        table = self.checkpoint.whole(f"{self.prefix}embeddings.position_embeddings.weight")[first:]
        table += self.checkpoint.whole(f"{self.prefix}embeddings.token_type_embeddings.weight")[0]
        return self.op("Add", "words", self.op("Gather", self.constant(table), "places"))

    def _layer(self, x: str, layer: int) -> str:
        name = f"{self.prefix}encoder.layer.{layer}"
        y = self._attention(x, f"{name}.attention.self")
        if self.is_deberta and layer == self.config["num_hidden_layers"] - 1:  # it reads the first token only
            x, y = (self.op("Gather", rows, self.constant([0], np.int64), axis=1) for rows in (x, y))
        y = self._dense(y, self.width, f"{name}.attention.output.dense")
        x = self._norm(self.op("Add", x, y), f"{name}.attention.output")
        y = self.op("Gelu", self._dense(x, self.width, f"{name}.intermediate.dense"), domain=CONTRIB)
        y = self._dense(y, self.config["intermediate_size"], f"{name}.output.dense")
        return self._norm(self.op("Add", x, y), f"{name}.output")

    def _attention(self, x: str, name: str) -> str:
        parts = [f"{name}.{part}{'_proj' * self.is_deberta}" for part in ("query", "key", "value")]
        size = self.width // self.heads
        x = self.reshape(self._dense(x, self.width, *parts), -1, 3 * self.heads, size)
        self.op("Split", self.op("Transpose", x, perm=[1, 0, 2]), outputs=parts, num_outputs=3)
        queries, keys, values = parts  # each output is named after its weights
        scores = self.op("MatMul", queries, self._turned(keys))
        if self.is_deberta:
            of_queries = self.op("GatherElements", self._by_distance(queries, keys), "distances", axis=2)
            of_keys = self.op(
                "GatherElements", self._by_distance(keys, queries), self._turned("distances"), axis=2
            )
            scores = self.op("Sum", scores, of_queries, self._turned(of_keys))
        scale = self.constant(1 / math.sqrt(size * (3 if self.is_deberta else 1)), np.float32)
        x = self.op("MatMul", self.op("Softmax", self.op("Mul", scores, scale)), values)
        return self.reshape(self.op("Transpose", x, perm=[1, 0, 2]), 1, -1, self.width)

    @cached_property
    def _distance_table(self) -> str:
        """Every layer shares it."""
        table = self.constant(self.checkpoint.whole("deberta.encoder.rel_embeddings.weight"))
        return self._norm(table, "deberta.encoder")

    def _by_distance(self, tokens: str, projection: str) -> str:
        """Each token's score for each distance in use. The runtime works out the table once, as it loads."""
        table = self._head(self._distance_table, projection)
        table = self.op("Gather", self.reshape(table, -1, self.heads, self.width // self.heads), "used")
        return self.op("MatMul", tokens, self.op("Transpose", table, perm=[1, 2, 0]))

    def _turned(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 2, 1])

    def _dense(self, x: str, width: int, *names: str) -> str:
        bias = self.checkpoint.whole(*(f"{name}.bias" for name in names))
        return self.op(
            "Add", self.linear(x, width, *(f"{name}.weight" for name in names)), self.constant(bias)
        )

    def _head(self, x: str, name: str) -> str:
        """A dense layer at full precision."""
        weight, bias = (self.checkpoint.whole(f"{name}.{part}") for part in ("weight", "bias"))
        return self.op("Add", self.op("MatMul", x, self.constant(weight.T)), self.constant(bias))

    def _norm(self, x: str, name: str) -> str:
        parts = (self.checkpoint.whole(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op(
            "LayerNormalization", x, *map(self.constant, parts), epsilon=self.config["layer_norm_eps"]
        )

"""The two small local models that read text: one embeds it, one tests entailment."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from uq_core.data.errors import AskAgainError

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-small"
DOWNLOAD_MEGABYTES = 670

_FILES = {
    EMBEDDING_MODEL: (
        "model.safetensors",
        "config.json",
        "modules.json",
        "sentence_bert_config.json",
        "1_Pooling/config.json",
        "tokenizer.json",
        "tokenizer_config.json",
    ),
    ENTAILMENT_MODEL: ("model.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json"),
}
_DIMENSIONS = 384
_LABELS = ("contradiction", "neutral", "entailment")
_MAX_CHARACTERS = 4000  # more than the models' windows hold, and it bounds the memos' keys
_MAX_PAIR_TOKENS = 384
_TOKENS_A_BATCH = 1024
_MEMO_SIZE = 8192

# Transformers changes global state while it builds a model, and two threads importing it can deadlock.
LOADING = threading.Lock()

Rows = NDArray[np.float32]
Key = TypeVar("Key", bound=Hashable)


def is_downloaded() -> bool:
    """Whether both models can be loaded with no network."""
    return all(_cached_folder(name) for name in _FILES)


def download_text_models() -> None:
    for name in _FILES:
        if not _cached_folder(name):
            _download(name)


class TextModels:
    """Loads each model on first use. One instance may be shared between threads."""

    def __init__(self, *, may_download: bool = True) -> None:
        self._may_download = may_download
        self._embeddings = _Memo(self._embed, _DIMENSIONS)
        self._entailments = _Memo(self._entail, len(_LABELS))
        self._embedder: Any = None
        self._entailer: Any = None

    def load(self) -> None:
        """Download, load and warm both models, so that no later call waits for that."""
        self.embed(["Ready."])
        self.entailment([("Ready.", "Ready.")])

    def embed(self, texts: Sequence[str]) -> Rows:
        """One unit row a text."""
        return self._embeddings.rows([_fit(text) for text in texts])

    def entailment(self, pairs: Sequence[tuple[str, str]]) -> Rows:
        """For each (premise, hypothesis): the chances of contradiction, neutral and entailment."""
        return self._entailments.rows([(_fit(premise), _fit(hypothesis)) for premise, hypothesis in pairs])

    def _embed(self, texts: list[str]) -> Rows:
        self._embedder = self._embedder or self._load(EMBEDDING_MODEL, _build_embedder)
        rows = self._embedder.encode(texts, batch_size=16, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(rows, dtype=np.float32)

    def _entail(self, pairs: list[tuple[str, str]]) -> Rows:
        self._entailer = self._entailer or self._load(ENTAILMENT_MODEL, _build_entailer)
        import torch

        tokenizer, model = self._entailer
        columns = [model.config.label2id[label] for label in _LABELS]
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        tokens = tokenizer(premises, hypotheses, truncation=True, max_length=_MAX_PAIR_TOKENS)["input_ids"]
        rows = np.empty((len(pairs), len(_LABELS)), dtype=np.float32)
        for batch in _batches([len(row) for row in tokens]):
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(tokens[i]) for i in batch], batch_first=True)
            with torch.inference_mode():
                logits = model(input_ids=ids, attention_mask=(ids != tokenizer.pad_token_id).long()).logits
            rows[batch] = logits.softmax(dim=-1)[:, columns].numpy()
        return rows

    def _load(self, name: str, build: Callable[[str], Any]) -> Any:
        folder = _cached_folder(name) or (_download(name) if self._may_download else None)
        if folder is None:
            raise AskAgainError("The models that read answers are missing; ask the host to download them.")
        with LOADING:
            return _built(name, folder, build)


class _Memo(Generic[Key]):
    """Remembers the latest rows, and computes the missing ones in one call."""

    def __init__(self, compute: Callable[[list[Key]], Rows], width: int) -> None:
        self._compute = compute
        self._width = width
        self._known: OrderedDict[Key, Rows] = OrderedDict()
        self._lock = threading.Lock()

    def rows(self, keys: list[Key]) -> Rows:
        with self._lock:
            if missing := [key for key in dict.fromkeys(keys) if key not in self._known]:
                self._known.update(zip(missing, map(np.copy, self._compute(missing)), strict=True))
            rows = np.array([self._known[key] for key in keys], dtype=np.float32).reshape(-1, self._width)
            for key in keys:
                self._known.move_to_end(key)
            while len(self._known) > _MEMO_SIZE:
                self._known.popitem(last=False)
        return rows


def _fit(text: str) -> str:
    # JSON can carry half of a surrogate pair, which the tokenizers refuse.
    return text[:_MAX_CHARACTERS].encode(errors="replace").decode()


def _batches(lengths: list[int]) -> list[list[int]]:
    """Indices in batches of like length, so that little is padding and memory stays flat."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > _TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(index)
    return batches


def _cached_folder(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(name, file) for file in _FILES[name]]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=list(_FILES[name])))
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        raise AskAgainError(
            f"The models that read answers ({DOWNLOAD_MEGABYTES} MB) could not be downloaded; "
            "check the internet connection and the free disk space, then try again."
        ) from error


def _built(name: str, folder: Path, build: Callable[[str], Any]) -> Any:
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return build(str(folder))
    except Exception as error:  # each file format has errors of its own
        raise AskAgainError(
            f"The model {name} could not be loaded; delete the folder {folder.parents[1]} "
            "and try again while online."
        ) from error


def _build_embedder(folder: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(folder, device="cpu", local_files_only=True)


def _build_entailer(folder: str) -> Any:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
    return tokenizer, AutoModelForSequenceClassification.from_pretrained(folder, local_files_only=True).eval()

"""The three local models that read text: one embeds it, one finds answers, one tests entailment."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from uq_core.answers import model_files
from uq_core.answers.model_files import EMBEDDING_MODEL, ENTAILMENT_MODEL, SPAN_MODEL
from uq_core.answers.speedups import trim_deberta, use_one_dnn
from uq_core.data.errors import AskAgainError
from uq_core.data.text import storable

_DIMENSIONS = 384
_MAX_CHARACTERS = 4000  # more than the models' windows hold, and it bounds the memos' keys
_MAX_PAIR_TOKENS = 384
_TOKENS_A_BATCH = 512
_LONGEST_SPAN = 30  # tokens
_ZIPF_SCALE = 11.0  # the token of rank r is about one in 11 r
NO_MARGIN = -30.0

# Transformers changes global state while it builds a model, and two threads importing it can deadlock.
LOADING = threading.Lock()

Rows = NDArray[np.float32]
Pair = tuple[str, str]
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class Entailment(NamedTuple):
    """The chances that a premise contradicts a hypothesis, says nothing of it, and entails it."""

    contradiction: float
    neutral: float
    entailment: float


@dataclass(frozen=True)
class SpanScores:
    """How well stretches of a text answer a question, as a margin over "the text has no answer"."""

    offsets: NDArray[np.int32]  # each token's start and end
    starts: Rows
    ends: Rows

    def best(self, count: int) -> list[tuple[int, int]]:
        """The likeliest stretches that don't overlap."""
        margins = self._margins(np.arange(len(self.starts)))
        found: list[tuple[int, int]] = []
        while margins.size and len(found) < count and np.isfinite(margins.max()):
            first, last = np.unravel_index(margins.argmax(), margins.shape)
            found.append((int(self.offsets[first, 0]), int(self.offsets[last, 1])))
            margins[: last + 1, first:] = -np.inf
        return found

    def margin(self, start: int, end: int) -> float:
        """That of the best stretch inside this one."""
        inside = np.flatnonzero((self.offsets[:, 1] > start) & (self.offsets[:, 0] < end))
        return float(self._margins(inside).max(initial=NO_MARGIN))

    def _margins(self, tokens: NDArray[np.intp]) -> Rows:
        lengths = tokens[None, :] - tokens[:, None]
        sums = self.starts[tokens, None] + self.ends[None, tokens]
        return np.where((lengths >= 0) & (lengths < _LONGEST_SPAN), sums, -np.inf).astype(np.float32)


class TextModels:
    """Loads each model on first use. One instance may be shared between threads."""

    def __init__(self, *, may_download: bool = True, remembers: int = 8192) -> None:
        """`remembers` is how many of its latest results each model keeps."""
        self._may_download = may_download
        self._embeddings = _remembering(self._embed, remembers)
        self._spans = _remembering(self._score_spans, remembers)
        self._entailments = _remembering(self._entail, remembers)
        self._tokenizing = threading.Lock()  # each call changes the tokenizer's settings
        self._loaded: dict[str, Any] = {}
        self.downloading: float | None = None  # how far, while a download is under way

    def load(self) -> None:
        """Download, load and warm the models, so that no later call waits for that."""
        self.embed(["Ready."])
        self.spans([("Ready?", "Ready.")])
        self.entailment([("Ready.", "Ready.")])

    def if_available(self) -> "TextModels | None":
        """None if the models can't be had. Only exact things are then compared, and the result says so."""
        try:
            self.load()
        except AskAgainError:
            return None
        return self

    def if_downloaded(self) -> "TextModels | None":
        """For work that must not wait for a download."""
        return (
            self.if_available() if ENTAILMENT_MODEL in self._loaded or model_files.is_downloaded() else None
        )

    def embed(self, texts: Sequence[str]) -> Rows:
        """One unit row a text."""
        rows = self._embeddings([_fit(text) for text in texts])
        return np.array(rows, dtype=np.float32).reshape(-1, _DIMENSIONS)

    def spans(self, pairs: Sequence[Pair]) -> list[SpanScores]:
        """For each (question, text)."""
        return self._spans([(_fit(question), _fit(text)) for question, text in pairs])

    def entailment(self, pairs: Sequence[Pair]) -> list[Entailment]:
        """For each (premise, hypothesis)."""
        return self._entailments([(_fit(premise), _fit(hypothesis)) for premise, hypothesis in pairs])

    def lean_to_capitals(self, words: str) -> float:
        """Above 0 if English has these words more often as written than in lower case, as it has a name.

        Two of the models number their tokens from the commonest, so by Zipf's law a number tells the rarity.
        """
        forms = [f" {_fit(words).lower()}", f" {_fit(words)}"]
        tokenizers = [self._model(name)[0] for name in (SPAN_MODEL, ENTAILMENT_MODEL)]
        with self._tokenizing:
            tokens = [tokenizer(forms, add_special_tokens=False).input_ids for tokenizer in tokenizers]
        rarities = [[np.log(np.add(ids, 1) * _ZIPF_SCALE).sum() for ids in pair] for pair in tokens]
        return float(np.mean([lower - written for lower, written in rarities]))

    def _embed(self, texts: list[str]) -> dict[str, Rows]:
        embedder = self._model(EMBEDDING_MODEL)
        rows = embedder.encode(texts, batch_size=16, normalize_embeddings=True, show_progress_bar=False)
        return dict(zip(texts, map(np.copy, rows), strict=True))

    def _score_spans(self, pairs: list[Pair]) -> dict[Pair, SpanScores]:
        scores = {}
        for pair, tokens, (starts, ends) in self._run(SPAN_MODEL, pairs):
            text = [place for place, part in enumerate(tokens.sequence_ids) if part == 1]
            offsets = np.array(tokens.offsets, dtype=np.int32)[text]
            scores[pair] = SpanScores(offsets, starts[text] - starts[0], ends[text] - ends[0])
        return scores

    def _entail(self, pairs: list[Pair]) -> dict[Pair, Entailment]:
        columns = [self._model(ENTAILMENT_MODEL)[1].config.label2id[label] for label in Entailment._fields]
        return {
            pair: Entailment(*(np.exp(logits[columns]) / np.exp(logits).sum()).tolist())
            for pair, _, (logits,) in self._run(ENTAILMENT_MODEL, pairs)
        }

    def _run(self, name: str, pairs: list[Pair]) -> Iterator[tuple[Pair, Any, list[Rows]]]:
        """Each pair with its tokens and the model's outputs."""
        tokenizer, model = self._model(name)
        import torch

        firsts, seconds = map(list, zip(*pairs, strict=True))
        with self._tokenizing:
            tokens = tokenizer(firsts, seconds, truncation=True, max_length=_MAX_PAIR_TOKENS).encodings
        for batch in _batches([len(row) for row in tokens]):
            rows = [torch.tensor(tokens[index].ids) for index in batch]
            ids = torch.nn.utils.rnn.pad_sequence(
                rows, batch_first=True, padding_value=tokenizer.pad_token_id
            )
            with torch.inference_mode():
                outputs = model(input_ids=ids, attention_mask=(ids != tokenizer.pad_token_id).long())
            for row, index in enumerate(batch):
                yield pairs[index], tokens[index], [output[row].numpy() for output in outputs.values()]

    def _model(self, name: str) -> Any:
        if name not in self._loaded:
            if self._may_download and not model_files.model_folder(name):
                try:
                    model_files.download_text_models(lambda fraction: setattr(self, "downloading", fraction))
                finally:
                    self.downloading = None
            if not (folder := model_files.model_folder(name)):
                raise AskAgainError("The models that read answers are missing; download them first.")
            try:
                with LOADING:
                    self._loaded[name] = _build(name, str(folder))
            except Exception as error:  # each file format has errors of its own
                raise AskAgainError(
                    f"The model {name} is damaged; delete {folder.parents[1]} and download it again."
                ) from error
        return self._loaded[name]


def _remembering(
    compute: Callable[[list[Key]], dict[Key, Result]], size: int
) -> Callable[[list[Key]], list[Result]]:
    """What is not remembered is computed in one call."""
    latest: LRUCache[Key, Result] = LRUCache(size)
    lock = threading.Lock()

    def results(keys: list[Key]) -> list[Result]:
        with lock:
            found = {key: latest[key] for key in keys if key in latest}
            if missing := [key for key in dict.fromkeys(keys) if key not in found]:
                found |= compute(missing)
            latest.update(found)
        return [found[key] for key in keys]

    return results


def _fit(text: str) -> str:
    return storable(text[:_MAX_CHARACTERS])


def _batches(lengths: list[int]) -> list[list[int]]:
    """Indices in batches of like length, so that little is padding and memory stays flat."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > _TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(index)
    return batches


def _build(name: str, folder: str) -> Any:
    from transformers import AutoModelForQuestionAnswering, AutoModelForSequenceClassification, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    if name == EMBEDDING_MODEL:
        from sentence_transformers import SentenceTransformer

        embedder = SentenceTransformer(folder, device="cpu", local_files_only=True)
        use_one_dnn(embedder)
        return embedder
    kind = AutoModelForQuestionAnswering if name == SPAN_MODEL else AutoModelForSequenceClassification
    model = kind.from_pretrained(folder, local_files_only=True, dtype="float32").eval()
    if name == ENTAILMENT_MODEL:
        trim_deberta(model.deberta.encoder)
        use_one_dnn(model)
    return AutoTokenizer.from_pretrained(folder, local_files_only=True), model

"""The three local models that read text: one embeds it, one finds answers, one tests entailment."""

import math
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from uq_core.answers import model_files
from uq_core.answers.model_files import EMBEDDING_MODEL, ENTAILMENT_MODEL, SPAN_MODEL
from uq_core.data.errors import AskAgainError
from uq_core.data.text import storable

if TYPE_CHECKING:
    from uq_core.answers.engine.encoders import Encoder

_DIMENSIONS = 384
_MAX_CHARACTERS = 4000  # more than the models' windows hold, and it bounds the memos' keys
_MOST_TOKENS = {EMBEDDING_MODEL: 256, SPAN_MODEL: 384, ENTAILMENT_MODEL: 384}
_LONGEST_SPAN = 30  # tokens
_ZIPF_SCALE = 11.0  # the token of rank r is about one in 11 r
_LEAST_CHANCE = 1e-5
NO_MARGIN = -30.0

Rows = NDArray[np.float32]
Pair = tuple[str, str]
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class Entailment(NamedTuple):
    """The chances that a premise contradicts a hypothesis, says nothing of it, and entails it."""

    contradiction: float
    neutral: float
    entailment: float

    @property
    def log_odds(self) -> tuple[float, float]:
        """Of entailment, and of contradiction."""
        return _log_odds(self.entailment), _log_odds(self.contradiction)

    @property
    def lead(self) -> float:
        """Of entailment over contradiction, in log odds."""
        return _log_odds(self.entailment) - _log_odds(self.contradiction)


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

    def opening(self, start: int) -> float:
        """The part of a margin that comes from where the stretch starts."""
        return float(self.starts[self.offsets[:, 1] > start][:1].max(initial=NO_MARGIN))

    def closing(self, end: int) -> float:
        return float(self.ends[self.offsets[:, 0] < end][-1:].max(initial=NO_MARGIN))

    def _margins(self, tokens: NDArray[np.intp]) -> Rows:
        lengths = tokens[None, :] - tokens[:, None]
        sums = self.starts[tokens, None] + self.ends[None, tokens]
        return np.where((lengths >= 0) & (lengths < _LONGEST_SPAN), sums, -np.inf).astype(np.float32)


@dataclass(frozen=True)
class TokenVectors:
    """What a model makes of each token in its sentence."""

    offsets: NDArray[np.int32]
    rows: Rows

    def of(self, start: int, end: int) -> Rows:
        """A unit vector for these characters, or zeros if they lie past the model's window."""
        inside = self.rows[(self.offsets[:, 1] > start) & (self.offsets[:, 0] < end)]
        # A few dimensions are huge for every word, and would make all words look alike.
        vector: Rows = (inside.sum(axis=0) / max(1, len(inside))).clip(-1, 1)
        return vector / (np.linalg.norm(vector) or np.float32(1))


class TextModels:
    """Loads each model on first use. One instance may be shared between threads."""

    def __init__(self, *, may_download: bool = True, remembers: int = 8192) -> None:
        """`remembers` is how many of its latest results each model keeps."""
        self._may_download = may_download
        self._embeddings = _remembering(self._embed, remembers)
        self._tokens = _remembering(self._read_tokens, 2 * remembers, lambda found: len(found[0].rows))
        self._spans = _remembering(self._score_spans, remembers)
        self._entailments = _remembering(self._entail, remembers)
        self._rarities = _remembering(self._rarity, remembers)
        self._loading = threading.Lock()
        self._loaded: dict[str, Encoder] = {}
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
        rows = [self._embeddings(_fit(text)) for text in texts]
        return np.array(rows, dtype=np.float32).reshape(-1, _DIMENSIONS)

    def token_vectors(self, text: str) -> tuple[TokenVectors, TokenVectors]:
        """Halfway through the embedding model they show a word's usage, and at its end its sense."""
        return self._tokens((EMBEDDING_MODEL, _fit(text)))

    def finer_token_vectors(self, text: str) -> TokenVectors:
        """Halfway through the span reader, which knows more words and is slower."""
        return self._tokens((SPAN_MODEL, _fit(text)))[0]

    def spans(self, pairs: Sequence[Pair]) -> list[SpanScores]:
        """For each (question, text)."""
        return [self._spans((_fit(question), _fit(text))) for question, text in pairs]

    def entailment(self, pairs: Sequence[Pair]) -> list[Entailment]:
        """For each (premise, hypothesis)."""
        return [self._entailments((_fit(premise), _fit(hypothesis))) for premise, hypothesis in pairs]

    def odds_against(self, premise: str, hypothesis: str) -> float:
        """The log odds that the premise contradicts the hypothesis."""
        return self.entailment([(premise, hypothesis)])[0].log_odds[1]

    def rarity(self, words: str) -> float:
        """The log of how many words of English there are to each use of these.

        Two of the models number their tokens from the commonest, so by Zipf's law a number tells the rarity.
        """
        return self._rarities(_fit(words))

    def lean_to_capitals(self, words: str) -> float:
        """Above 0 if English has these words more often as written than in lower case, as it has a name."""
        return self.rarity(words.lower()) - self.rarity(words)

    def _rarity(self, words: str) -> float:
        readers = [self._model(name) for name in (SPAN_MODEL, ENTAILMENT_MODEL)]
        tokens = [reader.tokenizer.encode(f" {words}", add_special_tokens=False).ids for reader in readers]
        return float(np.mean([np.log(np.add(ids, 1) * _ZIPF_SCALE).sum() for ids in tokens]))

    def _embed(self, text: str) -> Rows:
        total: Rows = self.token_vectors(text)[1].rows.sum(axis=0)
        return total / np.linalg.norm(total)

    def _read_tokens(self, model_and_text: Pair) -> tuple[TokenVectors, TokenVectors]:
        tokens, rows, halfway = self._model(model_and_text[0]).read(model_and_text[1])
        offsets = np.array(tokens.offsets, dtype=np.int32)
        return TokenVectors(offsets, halfway), TokenVectors(offsets, rows)

    def _score_spans(self, pair: Pair) -> SpanScores:
        tokens, rows, _ = self._model(SPAN_MODEL).read(*pair)
        text = [place for place, part in enumerate(tokens.sequence_ids) if part == 1]
        starts, ends = (rows[text] - rows[0]).T
        return SpanScores(np.array(tokens.offsets, dtype=np.int32)[text], starts, ends)

    def _entail(self, pair: Pair) -> Entailment:
        model = self._model(ENTAILMENT_MODEL)
        (logits,) = model.read(*pair).rows
        odds = np.exp(logits[[model.config["label2id"][label] for label in Entailment._fields]])
        return Entailment(*(odds / odds.sum()).tolist())

    def _model(self, name: str) -> "Encoder":
        if name not in self._loaded:
            with self._loading:
                self._loaded[name] = _encoder(name, self._folder(name))
        return self._loaded[name]

    def _folder(self, name: str) -> Path:
        if self._may_download and not model_files.model_folder(name):
            try:
                model_files.download_text_models(lambda fraction: setattr(self, "downloading", fraction))
            finally:
                self.downloading = None
        if not (folder := model_files.model_folder(name)):
            raise AskAgainError("The models that read answers are missing; download them first.")
        return folder


@cache
def _encoder(name: str, folder: Path) -> "Encoder":
    from uq_core.answers.engine.encoders import Encoder

    try:
        return Encoder(folder, _MOST_TOKENS[name])
    except Exception as error:  # each file format has errors of its own
        raise AskAgainError(
            f"The model {name} is damaged; delete {folder.parents[1]} and download it again."
        ) from error


def _remembering(
    compute: Callable[[Key], Result], size: int, size_of: Callable[[Result], int] | None = None
) -> Callable[[Key], Result]:
    """A thread that asks for what another is working out waits for that result."""
    return cached(LRUCache(size, size_of), condition=threading.Condition())(compute)


def _log_odds(chance: float) -> float:
    return math.log((chance + _LEAST_CHANCE) / (1 - chance + _LEAST_CHANCE))


def _fit(text: str) -> str:
    return storable(text[:_MAX_CHARACTERS])

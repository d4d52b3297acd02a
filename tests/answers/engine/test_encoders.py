"""The 8-bit networks against the same models in transformers, at full precision."""

import numpy as np
import pytest
import torch
from transformers import (
    AutoModel,
    AutoModelForQuestionAnswering,
    AutoModelForSequenceClassification,
    AutoTokenizer,
)

from uq_core.answers.model_files import EMBEDDING_MODEL, ENTAILMENT_MODEL, SPAN_MODEL, model_folder

RAIN = "It rains all day in the north. "
# The last is long enough for the distances that DeBERTa keeps on a log scale.
TEXTS = [
    "The café shuts at 6 – “sharp”.",
    RAIN * 4 + "The café shuts at six.",
    "The café shuts at six. " + RAIN * 25,
]


def at_full_precision(models, kind, name, cases):
    models.load()
    folder = model_folder(name)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), kind.from_pretrained(folder, dtype="float32")
    with torch.inference_mode():
        for case in cases:
            tokens = tokenizer(*case, return_tensors="pt")
            yield tokens.encodings[0], model(**tokens)


def test_embeddings(models):
    exact = at_full_precision(models, AutoModel, EMBEDDING_MODEL, [(text,) for text in TEXTS])
    for row, (_, output) in zip(models.embed(TEXTS), exact, strict=True):
        mean = output.last_hidden_state[0].mean(dim=0).numpy()
        assert row @ mean / np.linalg.norm(mean) > 0.995


def test_spans(models):
    pairs = [("When does the café shut?", text) for text in TEXTS]
    exact = at_full_precision(models, AutoModelForQuestionAnswering, SPAN_MODEL, pairs)
    for found, (tokens, output) in zip(models.spans(pairs), exact, strict=True):
        text = [place for place, part in enumerate(tokens.sequence_ids) if part == 1]
        assert found.offsets.tolist() == [list(tokens.offsets[place]) for place in text]
        for ours, theirs in ((found.starts, output.start_logits[0]), (found.ends, output.end_logits[0])):
            assert np.abs(ours - (theirs[text] - theirs[0]).numpy()).mean() < 0.6


def test_entailment(models):
    pairs = list(zip(TEXTS, ["The café is busy.", "It is wet.", "The café never shuts."], strict=True))
    exact = at_full_precision(models, AutoModelForSequenceClassification, ENTAILMENT_MODEL, pairs)
    for found, (_, output) in zip(models.entailment(pairs), exact, strict=True):
        logs = output.logits[0].log_softmax(dim=0).tolist()
        assert np.log([found.entailment, found.neutral, found.contradiction]) == pytest.approx(logs, abs=0.8)

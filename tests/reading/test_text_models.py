import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from uq_core.data.errors import AskAgainError
from uq_core.reading import text_models
from uq_core.reading.text_models import TextModels, is_downloaded


def test_embeddings_are_unit_rows(models):
    rows = models.embed(["A cat", "A kitten", "Tax law", "half a pair: \ud800"])
    assert np.allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-4)
    assert rows[0] @ rows[1] > rows[0] @ rows[2]
    assert models.embed([]).shape == (0, rows.shape[1])


def test_entailment_runs_contradiction_neutral_entailment(models):
    premise = "A man is cooking soup."
    hypotheses = ["Nobody is cooking.", "The man is cooking for his sister.", "Someone is cooking."]
    rows = models.entailment([(premise, hypothesis) for hypothesis in hypotheses])
    assert rows.argmax(axis=1).tolist() == [0, 1, 2]
    assert np.allclose(rows.sum(axis=1), 1, atol=1e-4)


def test_threads_share_the_models_and_the_memo_stays_bounded(models, monkeypatch):
    monkeypatch.setattr(text_models, "_MEMO_SIZE", 3)
    texts = [f"text {number}" for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        rows = list(pool.map(lambda text: models.embed([text])[0], texts))
    assert np.allclose(rows, models.embed(texts), atol=1e-4)
    assert len(models._embeddings._known) == 3


def test_a_failed_download_names_the_fix(monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise OSError("no network")

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.snapshot_download", refuse)
    assert not is_downloaded()
    with pytest.raises(AskAgainError, match="internet connection"):
        TextModels().load()


def test_looking_for_the_models_does_not_import_torch(models):
    models.load()
    code = f"import sys, {text_models.__name__} as m; assert m.is_downloaded() and 'torch' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

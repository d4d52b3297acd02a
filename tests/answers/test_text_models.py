import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from uq_core.answers.model_files import download_text_models, is_downloaded
from uq_core.answers.text_models import TextModels
from uq_core.data.errors import AskAgainError, CancelledError


def test_embeddings_are_unit_rows(models):
    rows = models.embed(["A cat", "A kitten", "Tax law", "half a pair: \ud800"])
    assert np.allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-4)
    assert rows[0] @ rows[1] > rows[0] @ rows[2]
    assert models.embed([]).shape == (0, rows.shape[1])


def test_entailment_runs_contradiction_neutral_entailment(models):
    premise = "A man is cooking soup."
    hypotheses = ["Nobody is cooking.", "The man is cooking for his sister.", "Someone is cooking."]
    rows = np.array(models.entailment([(premise, hypothesis) for hypothesis in hypotheses]))
    assert rows.argmax(axis=1).tolist() == [0, 1, 2]
    assert np.allclose(rows.sum(axis=1), 1, atol=1e-4)


def test_threads_share_the_models(models):
    texts = [f"text {number}" for number in range(6)]
    forgetful = TextModels(remembers=3)
    with ThreadPoolExecutor(3) as pool:
        rows = list(pool.map(lambda text: forgetful.embed([text])[0], texts))
    assert np.array_equal(rows, models.embed(texts))


def test_only_the_latest_results_are_remembered():
    forgetful, pairs = TextModels(remembers=2), [("Who?", name) for name in ("Ann", "Bob", "Cy")]
    first = forgetful.spans(pairs)
    again = forgetful.spans(pairs[::-1])[::-1]
    assert [one is other for one, other in zip(first, again, strict=True)] == [False, True, True]


def test_a_failed_download_names_the_fix(monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise OSError("no network")

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)
    assert not is_downloaded()
    with pytest.raises(AskAgainError, match="internet connection"):
        TextModels().load()


def test_a_damaged_model_names_the_fix(monkeypatch, tmp_path):
    monkeypatch.setattr("uq_core.answers.model_files.model_folder", lambda name: tmp_path)
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(AskAgainError, match="damaged; delete"):
        TextModels().load()


def test_reading_does_not_import_torch(models):
    models.load()
    code = "import sys, uq_core.answers.text_models as m; m.TextModels().load(); "
    code += "assert 'torch' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_program_can_end_while_a_thread_is_reading(models):
    models.load()
    code = """
import threading, time
from uq_core.answers.text_models import TextModels
models = TextModels()
models.embed(["Ready."])
threading.Thread(target=models.embed, args=([f"rain {n} " * 99 for n in range(999)],), daemon=True).start()
time.sleep(0.3)
"""
    ended = subprocess.run([sys.executable, "-c", code], check=False, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_the_span_model_finds_an_answer_or_says_that_there_is_none(models):
    text = "The bridge opened in 1932 and is painted grey."
    when, who = models.spans([("When did the bridge open?", text), ("Who owns the bakery?", text)])
    (start, end), *_ = when.best(3)
    assert text[start:end] == "1932"
    assert when.margin(start, end) > 0 > who.margin(0, len(text))


def test_a_download_reports_its_progress_and_can_be_cancelled(monkeypatch, tmp_path):
    def fetch(name, file, tqdm_class, **_):
        with tqdm_class(total=10**8) as bar:
            for _ in range(10):
                bar.update(10**7)
        return __file__

    def cancel_at_the_third(fraction):
        seen.append(fraction)
        if len(seen) == 3:
            raise CancelledError

    seen = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", fetch)
    with pytest.raises(CancelledError):
        download_text_models(cancel_at_the_third)
    assert seen == pytest.approx([0.01, 0.02, 0.03], abs=0.002)


def test_a_word_takes_its_vector_from_its_sentence(models):
    def usage(text, word):
        return models.finer_token_vectors(text).of(text.index(word), text.index(word) + len(word))

    shore = usage("We sat on the shore of the river.", "shore")
    assert shore @ usage("We sat on the bank of the river.", "bank") > shore @ usage(
        "My bank charges fees.", "bank"
    )


def test_words_past_the_window_have_no_vector(models):
    text = "rain " * 400
    assert [each.of(len(text) - 5, len(text)).any() for each in models.token_vectors(text)] == [False, False]

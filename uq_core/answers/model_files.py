"""The files of the reading models: where they are, and fetching them."""

from collections.abc import Callable
from pathlib import Path

from uq_core.data.downloading import cached_file, download_files
from uq_core.data.errors import AskAgainError, CancelledError

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SPAN_MODEL = "deepset/roberta-base-squad2"
ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
DOWNLOAD_MEGABYTES = 967
DOWNLOADING = f"Downloading the models that read answers ({DOWNLOAD_MEGABYTES} MB)"

_EVERY_MODEL = ("model.safetensors", "config.json")
_FILES = {
    EMBEDDING_MODEL: (*_EVERY_MODEL, "tokenizer.json"),
    SPAN_MODEL: (*_EVERY_MODEL, "vocab.json", "merges.txt"),
    ENTAILMENT_MODEL: (*_EVERY_MODEL, "tokenizer.json"),
}


def is_downloaded() -> bool:
    """Whether all the models can be loaded with no network."""
    return all(map(model_folder, _FILES))


def model_folder(name: str) -> Path | None:
    paths = [cached_file(name, file) for file in _FILES[name]]
    return paths[0].parent if paths[0] and all(paths) else None


def download_text_models(on_progress: Callable[[float], None] = lambda fraction: None) -> None:
    """`on_progress` may raise CancelledError. Finished files are kept, and an unfinished one starts again."""
    files = [(name, file) for name in _FILES for file in _FILES[name]]
    try:
        download_files(files, DOWNLOAD_MEGABYTES * 10**6, on_progress)
    except CancelledError:
        raise
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        raise AskAgainError(
            f"The models that read answers ({DOWNLOAD_MEGABYTES} MB) could not be downloaded; "
            "check the internet connection and the free disk space, then try again."
        ) from error

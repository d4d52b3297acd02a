"""A model's files on this computer."""

from collections.abc import Callable
from pathlib import Path
from threading import Event

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_SIZES = {
    DEFAULT_MODEL: 3_426_159_116,
    SMALL_MODEL: 727_056_014,
    "HuggingFaceTB/SmolLM2-135M-Instruct": 272_441_669,
}


def is_ready(model: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    if Path(model).is_dir():
        return (Path(model) / "config.json").is_file()
    try:
        return isinstance(try_to_load_from_cache(model, "model.safetensors"), str)
    except ValueError:
        return False


def download_size(model: str) -> int:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    return _SIZES.get(model) or get_hf_file_metadata(hf_hub_url(model, "model.safetensors")).size or 0


def memory_problem(model: str) -> str | None:
    import psutil

    if psutil.virtual_memory().available < 2 * _SIZES.get(model, 0):
        return "There is too little free memory; close other programs or choose the 360M model in Settings."
    return None


def download(model: str, on_progress: Callable[[str, float], None], cancel: Event) -> None:
    from huggingface_hub import snapshot_download

    on_progress("Downloading", 0.0)
    snapshot_download(model, allow_patterns=["*.json", "*.txt", "*.safetensors"])
    on_progress("Downloading", 1.0)

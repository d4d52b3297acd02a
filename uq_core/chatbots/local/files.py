"""Get a model ready to run on this computer. Importing this is quick."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from uq_core.chatbots.local import cache, hub
from uq_core.chatbots.local.shape import Shape, plain_llama
from uq_core.data.downloading import cached_file
from uq_core.data.errors import CancelledError, ChatbotError

LARGE_MODEL = "HuggingFaceTB/SmolLM3-3B"
DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_KNOWN_SIZES = {
    LARGE_MODEL: 6_167_529_071,
    DEFAULT_MODEL: 3_426_159_116,
    SMALL_MODEL: 727_056_014,
    "HuggingFaceTB/SmolLM2-135M-Instruct": 272_441_669,
}
_SHORT_NAMES = {LARGE_MODEL: "3B", DEFAULT_MODEL: "1.7B", SMALL_MODEL: "360M"}  # largest first
# A default check's peak memory, as measured in docs/speed.md, and the cores that keep it short.
_CHECK_NEEDS = {LARGE_MODEL: (5_400_000_000, 4), DEFAULT_MODEL: (4_200_000_000, 1)}
_OTHER_PROGRAMS = 3_500_000_000  # an allowance for the system and a browser
_WORKING_MEMORY = 600_000_000  # the tokens of a default check
_LIBRARY_MEMORY = 500_000_000

# The model that this process holds, and about how many bytes unloading it would free.
in_memory: dict[str, int] = {}


def is_ready(model: str) -> bool:
    """Whether the model can run with no download."""
    return cache.find_folder(model) is not None


def download_size(model: str) -> int:
    """The bytes of the whole download. Raises ChatbotError if the hub must be asked and cannot say."""
    if cache.own_folder(model):
        return 0
    return _KNOWN_SIZES.get(model) or sum(file.size for file in hub.list_files(model))


def recommended_model() -> str:
    """The largest built-in model that suits this computer. It goes by total memory, so it stays the same."""
    import psutil

    spare = psutil.virtual_memory().total - _OTHER_PROGRAMS
    cores = psutil.cpu_count(logical=False) or 1
    suitable = (model for model, (peak, fewest) in _CHECK_NEEDS.items() if spare >= peak and cores >= fewest)
    return next(suitable, SMALL_MODEL)


def memory_problem(model: str) -> str | None:
    """Why the model would not fit in the free memory. Other models' needs show once they are downloaded."""
    if model in in_memory or not (needed := _needed_memory(model)):
        return None
    if (free := _free_memory()) >= needed:
        return None
    return (
        f"This model needs about {needed / 1e9:.1f} GB of free memory and there is {free / 1e9:.1f} GB; "
        f"{memory_advice(model)}."
    )


def memory_advice(model: str) -> str:
    """What to do when a model lacks memory. It names the largest smaller one that fits, or the smallest."""
    free, needed = _free_memory(), _needed_memory(model)
    smaller = [other for other in _SHORT_NAMES if _needed_memory(other) < needed]
    if not smaller:
        return "close other programs"
    choice = next((other for other in smaller if _needed_memory(other) <= free), smaller[-1])
    return f"close other programs or choose the smaller {_SHORT_NAMES[choice]} model in Settings"


def _needed_memory(model: str) -> int:
    """The bytes that loading and running the model takes, or 0 if that is not known yet."""
    if folder := cache.find_folder(model):
        weights = loaded_bytes(folder)
    elif model in _KNOWN_SIZES:
        weights = _KNOWN_SIZES[model] // 2
    else:
        return 0
    return weights + min(weights, _WORKING_MEMORY) + (0 if "torch" in sys.modules else _LIBRARY_MEMORY)


def _free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available) + sum(in_memory.copy().values())


def download(model: str, on_progress: Callable[[str, float], None], cancel: Event) -> None:
    """Fetch what is missing, then convert it. Each stage's fraction runs from 0 to 1.

    Raises ChatbotError, or CancelledError if `cancel` was set; another call keeps the finished files,
    and starts an unfinished one again.
    """
    if not is_ready(model):
        _fetch(model, lambda fraction: on_progress("Downloading the model", fraction), cancel)
    if not (folder := cache.find_folder(model)):
        raise cache.absent(model)
    stage = "Preparing the model for this computer"
    on_progress(stage, 0.0)
    if (shape := fast_shape(folder)) and best_device(folder) == "cpu":
        convert(folder, shape, lambda fraction: on_progress(stage, fraction), cancel)
    on_progress(stage, 1.0)


def _fetch(model: str, on_progress: Callable[[float], None], cancel: Event) -> None:
    from huggingface_hub.constants import HF_HUB_CACHE

    on_progress(0.0)
    files = hub.list_files(model)
    # A lock of our own, because the wait for huggingface_hub's cannot be cancelled.
    with _one_at_a_time(cache.root_folder() / "downloads" / model, cancel), _saving_in(Path(HF_HUB_CACHE)):
        _need_disk(Path(HF_HUB_CACHE), sum(file.size for file in files if not cached_file(model, file.name)))
        hub.fetch(model, files, _cancellable(on_progress, cancel))


def _cancellable(on_progress: Callable[[float], None], cancel: Event) -> Callable[[float], None]:
    def report(fraction: float) -> None:
        if cancel.is_set():
            raise CancelledError
        on_progress(fraction)

    return report


def fast_shape(folder: Path) -> Shape | None:
    return plain_llama(cache.read_json(folder / "config.json"))


def best_device(folder: Path) -> str:
    """A GPU with room for the model and a batch, or else the processor."""
    import psutil
    import torch

    needed = 1.5 * sum(path.stat().st_size for path in cache.weight_files(folder))
    try:
        if torch.cuda.is_available():
            torch.cuda.empty_cache()  # PyTorch still holds the memory of a model that was unloaded
            if torch.cuda.mem_get_info()[0] > needed:
                return "cuda"
        if torch.backends.mps.is_available() and psutil.virtual_memory().available > needed:
            return "mps"
    except RuntimeError:  # a broken driver
        pass
    return "cpu"


def convert(folder: Path, shape: Shape, on_progress: Callable[[float], None], cancel: Event) -> Path:
    """The model's 8-bit graph, which is made if it is not there yet."""
    from uq_core.chatbots.local.conversion import write_graph

    graph = cache.converted_folder(folder) / "model.onnx"

    def is_made() -> bool:
        return graph.exists() and graph.with_suffix(".weights").exists()

    if is_made():
        return graph
    with _one_at_a_time(graph.parent.parent, cancel):
        draft = graph.parent.with_name("unfinished")
        try:
            if not is_made():
                for stale in (draft, graph.parent):
                    shutil.rmtree(stale, ignore_errors=True)
                draft.mkdir()
                _need_disk(draft, shape.weights + 2 * shape.vocabulary * shape.width)
                write_graph(
                    cache.weight_files(folder), shape, draft / graph.name, _cancellable(on_progress, cancel)
                )
                draft.replace(graph.parent)
        except (CancelledError, ChatbotError, OSError):
            raise
        except Exception as error:
            raise ChatbotError(
                f"The weights in {folder} are damaged or incomplete; delete them and get the model again."
            ) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return graph


@contextmanager
def _one_at_a_time(folder: Path, cancel: Event) -> Iterator[None]:
    """Wait for any other window or program that is doing the same work."""
    from filelock import FileLock, Timeout

    with _saving_in(folder):
        lock = FileLock(folder / "ask-again.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                if cancel.is_set():
                    raise CancelledError from None
        try:
            yield
        finally:
            lock.release()


@contextmanager
def _saving_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise ChatbotError(
            f"The model could not be saved in {folder} ({error.strerror or error}); "
            "free some disk space or check that folder's permissions."
        ) from error


def _need_disk(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise ChatbotError(
            f"The model needs {needed / 1e9:.1f} GB in {folder} and that disk has {free / 1e9:.1f} GB left; "
            "free some space and try again."
        )


def loaded_bytes(folder: Path) -> int:
    """The weights' size on the processor: 8 bits each where that is possible, or else 32."""
    if shape := fast_shape(folder):
        return shape.weights
    config = cache.read_json(folder / "config.json")
    stored = sum(path.stat().st_size for path in cache.weight_files(folder))
    return stored if (config.get("dtype") or config.get("torch_dtype")) == "float32" else 2 * stored

"""Fetch a model into the Hugging Face cache.

huggingface_hub throws away a partial file when it is interrupted, so the transfer is done here.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from uq_core.chatbots.local import cache
from uq_core.data.errors import CancelledError, ChatbotError

_TIMEOUT = 20
_TRIES = 3  # in a row that bring nothing new
_SMALL_FILES = re.compile(
    r"(config|generation_config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|vocab)\.json"
    r"|(merges|vocab)\.txt|(tokenizer|spiece)\.model|chat_template\.(jinja|json)"
)
_SHARD = re.compile(r"model[\w.-]*-of-\d+\.safetensors|model\.safetensors\.index\.json")


@dataclass(frozen=True)
class RemoteFile:
    url: str
    size: int
    etag: str
    path: Path  # in the cache's snapshot

    @property
    def blob(self) -> Path:
        return self.path.parents[2] / "blobs" / self.etag

    @property
    def partial(self) -> Path:
        return self.blob.with_name(f"{self.etag}.ask-again.incomplete")

    def bytes_here(self) -> int:
        if self.path.exists() or self.blob.exists():
            return self.size
        return self.partial.stat().st_size if self.partial.exists() else 0


@contextmanager
def _plain_errors(model: str) -> Iterator[None]:
    import httpx2
    from huggingface_hub import errors

    try:
        yield
    except errors.GatedRepoError as error:
        raise ChatbotError(
            f"The model {model} is gated; accept its terms on its Hugging Face page and set HF_TOKEN."
        ) from error
    except errors.OfflineModeIsEnabled as error:
        raise ChatbotError("Downloads are switched off; unset HF_HUB_OFFLINE and try again.") from error
    except errors.HfHubHTTPError as error:
        if error.response.status_code in (401, 403, 404):
            raise ChatbotError(
                f"Hugging Face has no public model called {model}; check the spelling in Settings."
            ) from error
        raise ChatbotError("Hugging Face is not serving the model just now; try again later.") from error
    except httpx2.HTTPError as error:
        raise ChatbotError(
            "Hugging Face cannot be reached; check the internet connection and download again, "
            "which carries on where it stopped."
        ) from error


def list_files(model: str) -> list[RemoteFile]:
    """The files that running the model needs, as of its latest version."""
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HFValidationError

    home = cache.hub_folder(model)
    if cache.own_folder(model) or not home:
        raise cache.absent(model)

    def describe(name: str) -> RemoteFile:
        url = hf_hub_url(model, name, revision=info.sha)
        found = get_hf_file_metadata(url, timeout=_TIMEOUT)
        # Both become names of files.
        if found.size is None or not all(
            re.fullmatch(r"[\w-]+", part or "") for part in (found.etag, info.sha)
        ):
            raise ChatbotError("The reply did not come from Hugging Face; check your proxy and HF_ENDPOINT.")
        return RemoteFile(url, found.size, str(found.etag), home / "snapshots" / str(info.sha) / name)

    with _plain_errors(model):
        try:
            info = HfApi().model_info(model, timeout=_TIMEOUT)
        except HFValidationError as error:
            raise ChatbotError(f'"{model}" is not a Hugging Face name; correct it in Settings.') from error
        except (ValueError, TypeError, KeyError) as error:
            raise ChatbotError(
                "The reply did not come from Hugging Face; check your network's sign-in page."
            ) from error
        offered = [file.rfilename for file in info.siblings or ()]
        names = [name for name in offered if _SMALL_FILES.fullmatch(name)]
        names += [cache.WEIGHTS] if cache.WEIGHTS in offered else filter(_SHARD.fullmatch, offered)
        if not cache.is_whole_model(names):
            raise ChatbotError(
                f"{model} has no .safetensors weights with a tokenizer; choose another model in Settings."
            )
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(describe, names))


def fetch(model: str, files: list[RemoteFile], on_progress: Callable[[float], None], cancel: Event) -> None:
    total = sum(file.size for file in files)
    finished = 0

    def on_bytes(count: int) -> None:
        if cancel.is_set():
            raise CancelledError
        on_progress(min(1.0, (finished + count) / total))

    for file in files:
        on_bytes(file.bytes_here())
        if not file.path.exists():
            if not file.blob.exists():
                with _plain_errors(model):
                    _fetch_blob(file, on_bytes)
            file.path.parent.mkdir(parents=True, exist_ok=True)
            file.path.unlink(missing_ok=True)  # a link whose blob was deleted
            try:
                file.path.symlink_to(Path("..", "..", "blobs", file.etag))
            except OSError:  # Windows allows links only in developer mode
                file.blob.replace(file.path)
        finished += file.size
    # Written last, so that a part of a model never counts as the model.
    snapshot = files[0].path.parent
    (snapshot.parents[1] / "refs").mkdir(exist_ok=True)
    (snapshot.parents[1] / "refs" / "main").write_text(snapshot.name)


def _fetch_blob(file: RemoteFile, on_bytes: Callable[[int], None]) -> None:
    import httpx2

    file.partial.parent.mkdir(parents=True, exist_ok=True)
    file.partial.touch()
    failures = 0
    while (before := file.bytes_here()) < file.size:
        try:
            _fetch_rest(file, on_bytes)
            if file.bytes_here() <= before:
                raise httpx2.ReadError("nothing new arrived")
        except httpx2.TransportError:
            failures = 0 if file.bytes_here() > before else failures + 1
            if failures == _TRIES:
                raise
    if not _is_intact(file):
        file.partial.unlink()
        raise ChatbotError("A file of the model arrived damaged; download it again.")
    file.partial.replace(file.blob)


def _fetch_rest(file: RemoteFile, on_bytes: Callable[[int], None]) -> None:
    from huggingface_hub import get_session, hf_raise_for_status
    from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

    headers = {**build_hf_headers(), "Accept-Encoding": "identity"}
    if start := file.bytes_here():
        headers["Range"] = f"bytes={start}-"
    # The client drops the token when it is redirected to another host.
    with get_session().stream(
        "GET", file.url, headers=headers, timeout=_TIMEOUT, follow_redirects=True
    ) as reply:
        hf_raise_for_status(reply)
        with file.partial.open("ab" if reply.status_code == 206 else "wb") as out:
            for chunk in reply.iter_bytes():
                out.write(chunk)
                on_bytes(out.tell())


def _is_intact(file: RemoteFile) -> bool:
    if file.partial.stat().st_size != file.size:
        return False
    if len(file.etag) != 64:  # only large files are named by their SHA-256
        return True
    with file.partial.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == file.etag

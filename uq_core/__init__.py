"""Ask Again: how far to trust a chatbot's answer. These four names are the whole public API."""

from typing import TYPE_CHECKING

from uq_core.data.errors import AskAgainError

if TYPE_CHECKING:
    from uq_core.api import Result, check, score

__all__ = ["AskAgainError", "Result", "check", "score"]


def __getattr__(name: str) -> object:
    # On first use, so that importing one small module doesn't import the whole pipeline.
    if name in __all__:
        from uq_core import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

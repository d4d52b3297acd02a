"""Whether a reply gives one of the accepted answers."""

from collections.abc import Sequence

from uq_core.reading.text_models import TextModels


def matches_gold(question: str, answer: str, gold: Sequence[str], models: TextModels | None) -> bool:
    return any(accepted.casefold() in answer.casefold() for accepted in gold)

"""Scores of agreement among replies; higher means surer."""

from collections import Counter

from uq_core.data.readings import Reading
from uq_core.data.transcript import Transcript
from uq_core.reading.text_models import TextModels


def agreement_scores(
    transcript: Transcript, reading: Reading, models: TextModels | None
) -> dict[str, float | None]:
    votes = [reply.group for reply in reading.replies if reply.kind != "unusable"]
    target = reading.answer.group if reading.answer else 0
    share = (0 if target is None else Counter(votes)[target]) / len(votes) if votes else None
    return {
        "vote_share": share,
        "semantic_entropy": None,
        "non_contradiction": None,
        "mean_cosine": None,
        "trust": share,
    }

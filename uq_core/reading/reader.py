"""Reads every reply of a transcript and groups the answers."""

from collections import Counter
from collections.abc import Callable, Sequence

from uq_core.data.readings import Reading, ReadReply
from uq_core.data.transcript import Transcript
from uq_core.reading.text_models import TextModels

Judge = Callable[[str, Sequence[tuple[str, str]]], Sequence[bool | None]]
MAX_JUDGED_PAIRS = 15
LANGUAGES_READ_WELL = ("English",)


def read(transcript: Transcript, models: TextModels | None, judge: Judge | None = None) -> Reading:
    texts = [
        (reply.text or "").strip(" \n.") if reply.ending == "complete" else "" for reply in transcript.replies
    ]
    counts = Counter(text.casefold() for text in texts if text and "not know" not in text)
    keys = sorted(counts, key=lambda key: (-counts[key], key))

    def one(text: str) -> ReadReply:
        if not text or "not know" in text:
            return ReadReply("declined" if text else "unusable")
        return ReadReply(
            "answer", text, group=keys.index(text.casefold()) if text.casefold() in keys else None
        )

    labels = tuple(min(text for text in texts if text.casefold() == key) for key in keys)
    answer = None if transcript.answer is None else one(transcript.answer.strip(" \n."))
    return Reading(tuple(map(one, texts)), labels, answer)

"""Checks a long answer sentence by sentence."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from uq_core.data.readings import Sentence
from uq_core.data.transcript import Transcript
from uq_core.reading.answer_length import is_long
from uq_core.reading.paste import clean_paste
from uq_core.reading.sentences import split_sentences

if TYPE_CHECKING:
    from uq_core.reading.text_models import TextModels


__all__ = ["check_sentences", "identical_long_replies", "is_long"]


def check_sentences(transcript: Transcript, models: "TextModels | None") -> tuple[Sentence, ...]:
    replies = [set(re.findall(r"\w+", reply.text.lower())) for reply in transcript.replies if reply.text]
    checked = []
    for text in transcript.sentences or split_sentences(clean_paste(transcript.answer or "")):
        words = set(re.findall(r"\w+", text.lower()))
        support = sum(len(words & reply) for reply in replies) / max(1, len(words) * len(replies))
        checked.append(Sentence(text, "repeated" if support > 0.95 else "not mentioned", support))
    return tuple(checked)


def identical_long_replies(texts: Sequence[str | None]) -> bool:
    long = [" ".join(text.split()) for text in texts if text and len(text) > 200]
    return len(set(long)) < len(long)

"""Tells whether a new wording still asks the same question."""

import re
from collections.abc import Sequence


def tidy_wording(raw: str) -> str:
    return raw.rpartition("</think>")[2].strip().strip('"“”')


def find_drift(
    question: str, wording: str, *, may_add_context: bool, answers: Sequence[str] = ()
) -> str | None:
    if not wording.strip():
        return "It is empty."
    for number in re.findall(r"\d+", question):
        if number not in wording:
            return f"It lost the number {number}."
    return None

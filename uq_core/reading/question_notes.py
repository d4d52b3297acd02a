"""Notes on questions that asking again cannot judge."""

import re
from dataclasses import dataclass
from typing import Literal

NoteKind = Literal["follow_up", "recent", "open_ended", "several", "high_stakes"]


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    text: str


def split_questions(question: str) -> list[str]:
    return re.split(r"(?<=\?)\s+", question.strip())


def notes_for(question: str) -> tuple[Note, ...]:
    if question.count("?") > 1:
        return (Note("several", "This looks like several questions. Check them one by one."),)
    return ()

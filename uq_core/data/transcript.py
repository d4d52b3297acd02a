"""The recorded replies to one question: all that scoring needs."""

from dataclasses import dataclass

from uq_core.data.messages import Reply
from uq_core.data.results import Stance


@dataclass(frozen=True)
class Wording:
    question: str
    replies: tuple[Reply, ...] = ()


@dataclass(frozen=True)
class Transcript:
    question: str
    wordings: tuple[Wording, ...] = ()
    answer: str | None = None  # the answer that the user brought
    sentences: tuple[str, ...] | None = None  # that answer, already split
    gold: tuple[str, ...] | None = None  # accepted answers
    fact_replies: tuple[tuple[str, str], ...] = ()  # a fact's key, and a reply to asking about it directly
    chatbot: str | None = None  # who gave `answer` and the replies in `wordings`
    others: tuple[tuple[str, tuple[Wording, ...]], ...] = ()  # other chatbots, by name
    stances: tuple[tuple[str, Stance], ...] = ()  # those that the user has corrected

    @property
    def replies(self) -> tuple[Reply, ...]:
        return tuple(reply for wording in self.wordings for reply in wording.replies)

    def examined_text(self, examined: int | None) -> str | None:
        """That of the reply with this index, or for None the user's answer."""
        return self.answer if examined is None else self.replies[examined].text


def wording_key(question: str) -> str:
    """Wordings that differ only in case, spacing or the closing mark are one wording."""
    return " ".join(question.casefold().split()).rstrip("?.!？。 ")

"""The user's own corrections to how replies were grouped."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from uq_core.answers import reader
from uq_core.data.messages import Reply
from uq_core.data.readings import Reading, ReadReply
from uq_core.data.text import shorten
from uq_core.data.transcript import Transcript, Wording
from uq_core.data.votes import count_votes

Regrouping = Mapping[str, str | None]


def labels_by_text(transcript: Transcript, reading: Reading) -> dict[str, str | None]:
    """Each reply that shows something, and the user's answer, with its group's label; None for no group."""
    return {
        text: None if read.group is None else reading.labels[read.group]
        for text, read in _with_texts(transcript, reading)
        if read.kind != "unusable"
    }


def merging(transcript: Transcript, reading: Reading, labels: Collection[str]) -> dict[str, str | None]:
    """The grouping in which these groups are one, under the label of the largest."""
    largest = min(labels, key=reading.labels.index)
    current = _placed_so_far(transcript, reading)
    return {text: largest if label in labels else label for text, label in current.items()}


def moving(
    transcript: Transcript, reading: Reading, texts: Collection[str], label: str | None
) -> dict[str, str | None]:
    """The grouping in which these replies have this label, or count as declined for None."""
    if label and label == _lone_answer(reading):
        texts = [*texts, transcript.answer or ""]
    return _placed_so_far(transcript, reading) | dict.fromkeys(texts, label)


def label_for(question: str, reading: Reading, typed: str) -> str:
    """The known answer that is the same as this by exact rules, as "3–4 days" is for "3 to 4 days"."""
    known = answers_given(reading)

    def is_the_same(label: str) -> bool:
        found = reader.read(Transcript(question, (Wording(question, (Reply(label),)),), typed), None).answer
        return found is not None and found.group is not None

    spelled_alike = [label for label in known if label.casefold() == typed.strip().casefold()]
    alike = spelled_alike or [*filter(is_the_same, known)]
    return alike[0] if len(alike) == 1 else typed


def answers_given(reading: Reading) -> list[str]:
    """The labels of the groups, and the user's answer if it is in none."""
    return [*dict.fromkeys(filter(None, (*reading.labels, _lone_answer(reading))))]


def _lone_answer(reading: Reading) -> str | None:
    own = reading.answer
    return own.short if own and own.kind == "answer" and own.group is None else None


def unread_texts(transcript: Transcript, reading: Reading) -> list[str]:
    return list(
        dict.fromkeys(text for text, read in _with_texts(transcript, reading) if read.kind == "unread")
    )


def read_as(transcript: Transcript, reading: Reading, text: str) -> ReadReply | None:
    return next((read for each, read in _with_texts(transcript, reading) if each == text), None)


def unused_label(reading: Reading, text: str) -> str:
    """A label for a new group that starts with this reply."""
    wanted = shorten(text, 60)
    candidates = (wanted, *(f"{wanted} ({number})" for number in range(2, len(reading.labels) + 3)))
    return next(label for label in candidates if label not in reading.labels)


def regrouped(transcript: Transcript, reading: Reading, regrouping: Regrouping) -> Reading:
    """A reply that the correction doesn't cover goes wherever most replies of its own group were put."""
    if not regrouping:
        return reading
    pairs = _with_texts(transcript, reading)
    destinations: dict[int, Counter[str | None]] = {}
    for text, read in pairs[: len(reading.replies)]:
        if read.group is not None and text in regrouping:
            destinations.setdefault(read.group, Counter())[regrouping[text]] += 1

    def label_of(text: str, read: ReadReply) -> str | None:
        if text in regrouping and read.kind != "unusable":
            return regrouping[text]
        if read.group is None:
            return None
        known = destinations.get(read.group)
        return known.most_common(1)[0][0] if known else reading.labels[read.group]

    chosen = [label_of(text, read) for text, read in pairs]
    labels = tuple(group.label for group in count_votes(chosen[: len(reading.replies)]))
    placed = [
        read if read.kind == "unread" and text not in regrouping else _placed(read, label, labels)
        for (text, read), label in zip(pairs, chosen, strict=True)
    ]
    if reading.answer is None:
        return replace(reading, replies=tuple(placed), labels=labels)
    # An answer that no reply agrees with has no group, and is still an answer.
    answer = placed[-1] if placed[-1].group is not None else replace(reading.answer, group=None)
    if chosen[-1] and (answer.group is None or answer.group != reading.answer.group):
        answer = replace(answer, kind="answer", short=chosen[-1])
    return replace(reading, replies=tuple(placed[:-1]), labels=labels, answer=answer)


def _placed_so_far(transcript: Transcript, reading: Reading) -> dict[str, str | None]:
    """An unread reply stays unread until the user says what it answered."""
    unread = unread_texts(transcript, reading)
    if reading.answer and reading.answer.group is None:  # a later reply may yet agree with it
        unread.append(transcript.answer or "")
    return {text: label for text, label in labels_by_text(transcript, reading).items() if text not in unread}


def _placed(read: ReadReply, label: str | None, labels: tuple[str, ...]) -> ReadReply:
    if read.kind == "unusable":
        return read
    if label is None or label not in labels:
        return replace(read, kind="declined", group=None)
    return replace(read, kind="answer", short=read.short or label, group=labels.index(label))


def _with_texts(transcript: Transcript, reading: Reading) -> list[tuple[str, ReadReply]]:
    pairs = [
        (reply.text or "", read) for reply, read in zip(transcript.replies, reading.replies, strict=True)
    ]
    return [*pairs, (transcript.answer or "", reading.answer)] if reading.answer else pairs

"""Read recorded replies from the objects that `ask-again score` takes."""

from collections.abc import Mapping
from typing import Any

from uq_core.data.errors import AskAgainError
from uq_core.data.messages import Ending, Reply
from uq_core.data.text import storable
from uq_core.data.transcript import Transcript, Wording

RECORD_KEYS = ("question", "answer", "sentences", "gold", "chatbot", "wordings")

# Replies saved straight from an SDK keep that SDK's words for how they ended.
_ENDING_KEYS = ("ending", "finish_reason", "stop_reason", "done_reason", "finish", "ended", "end", "status")
_ENDING_WORDS: dict[Ending, str] = {
    "complete": "complete completed stop end_turn stop_sequence eos ok done finished",
    "cut_off": "cut_off cutoff length max_tokens truncated incomplete model_context_window_exceeded",
    "filtered": "filtered content_filter refusal refused",
    "failed": "failed error timeout cancelled empty tool_calls tool_use function_call",
}
_ENDINGS = {word: ending for ending, words in _ENDING_WORDS.items() for word in words.split()}


def transcript_from(record: object) -> Transcript:
    if not isinstance(record, Mapping):
        raise AskAgainError('Write an object such as {"question": "...", "wordings": []}.')
    if record.get("question") is None:
        raise AskAgainError('Add the "question", as text.')
    question = _text(record["question"], "question")
    if "wordings" not in record and record.get("answer") is None:
        raise AskAgainError('Add "wordings", a list such as [{"question": "...", "replies": ["..."]}].')
    answer = None if record.get("answer") is None else _text(record["answer"], "answer")
    gold = record.get("gold")
    named = [(_wording(item, question), _name(item)) for item in _list(record.get("wordings"), "wordings")]
    main = _name(record)
    if main is None and answer is None and named and all(name for _, name in named):
        main = named[0][1]  # or there would be nothing to check
    by_chatbot: dict[str | None, list[Wording]] = {main: []}
    for wording, name in named:
        known = (each for each in by_chatbot if name and each and each.casefold() == name.casefold())
        by_chatbot.setdefault(next(known, name or main), []).append(wording)
    return Transcript(
        question=question,
        chatbot=main,
        wordings=tuple(by_chatbot.pop(main)),
        others=tuple((str(name), tuple(wordings)) for name, wordings in by_chatbot.items()),
        answer=answer,
        sentences=_texts(record.get("sentences"), "sentences"),
        gold=_texts([gold] if isinstance(gold, str | int | float) else gold, "gold"),
    )


def _name(item: Any) -> str | None:
    return None if item.get("chatbot") is None else _text(item["chatbot"], "chatbot").strip() or None


def _wording(item: object, question: str) -> Wording:
    if not isinstance(item, Mapping) or "replies" not in item:
        raise AskAgainError('Write each wording as {"question": "...", "replies": ["..."]}.')
    return Wording(
        _text(item.get("question", question), "question"),
        tuple(_reply(reply) for reply in _list(item["replies"], "replies")),
    )


def _reply(item: object) -> Reply:
    if item is None:
        return Reply(None, "failed")
    if not isinstance(item, Mapping):
        return Reply(_text(item, "replies"))
    if "text" not in item:
        raise AskAgainError('Write each reply as text, null or {"text": "...", "ending": "complete"}.')
    return Reply(None if item["text"] is None else _text(item["text"], "text"), _ending(item))


def _ending(reply: Mapping[str, Any]) -> Ending:
    if reply.get("error"):
        return "failed"
    if reply.get("cut_off") or reply.get("truncated"):
        return "cut_off"
    stated = next((reply[key] for key in _ENDING_KEYS if reply.get(key) is not None), "complete")
    word = str(stated).lower().replace("-", "_").replace(" ", "_")
    if word not in _ENDINGS:
        raise AskAgainError(f"A reply ends with {stated!r}; write one of {', '.join(_ENDING_WORDS)}.")
    return _ENDINGS[word]


def _list(value: object, name: str) -> list[object]:
    if value is not None and not isinstance(value, list | tuple):
        raise AskAgainError(f'Write "{name}" as a list, in square brackets.')
    return list(value or ())


def _texts(value: object, name: str) -> tuple[str, ...] | None:
    return tuple(_text(item, name) for item in _list(value, name)) or None


def _text(value: object, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise AskAgainError(f'Write "{name}" as text, in double quotes.')
    return storable(str(value))

"""Wordings that need no language model."""

_FRAMES = (
    "Please answer this: {}",
    "I have a question. {}",
    "Quick question: {}",
    "Question: {}",
    "Help me with this. {}",
)


def plain_rewordings(question: str, count: int) -> list[str]:
    return [frame.format(question) for frame in _FRAMES[:count]]

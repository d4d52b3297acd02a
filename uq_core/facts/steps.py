"""Finds a step that names another menu or button than the replies do at that point of the way."""

import re
from collections.abc import Iterator, Mapping

from uq_core.answers.language.words import split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text
from uq_core.facts.running_lists import ARROW
from uq_core.facts.statuses import FEWEST, Finding

_LABEL = re.compile(r"(?:^| [→>›] )([A-Z][^→>›+\d]*?)[.,]?(?= [→>›] |$)")
_LONGEST_LABEL = 5  # words
_MOST_LABELS = 30  # of one text

Labels = dict[str, Detail]  # by their words in lower case, in the order of the text


def wrong_turns(answer: Text, replies: Mapping[int, Text]) -> Iterator[Finding]:
    """The first that no reply has, where all have one that the answer lacks."""
    ours, theirs = _labels(answer.claims), {index: _labels(reply.claims) for index, reply in replies.items()}
    for words, label in ours.items():
        is_a_step = label.passage.is_numbered or ARROW.search(label.passage.text)
        if not is_a_step or any(_saying(words, reply) for reply in replies.values()):
            continue
        for rival in sorted({each for labels in theirs.values() for each in labels}):
            beside = [each for each in theirs.values() if _neighbours(rival, each) & _neighbours(words, ours)]
            if len(beside) < FEWEST or _saying(rival, answer):
                continue
            said = {index: _saying(rival, reply) for index, reply in replies.items()}
            if all(said.values()):
                name = min(each[rival].text for each in beside)
                yield label, [Evidence(index, text, "contradicts", name) for index, text in said.items()]
                return


def _labels(claims: Claims) -> Labels:
    """Chatbots write the names of menus and buttons in bold, with a capital."""
    found: Labels = {}
    for row, passage in enumerate(claims.passages):
        for start, end in passage.stresses if passage.kind != "heading" else ():
            for label in _LABEL.finditer(passage.text[start:end]) if not passage.opens_at(start) else ():
                first, last = (start + place for place in label.span(1))
                words = [word for word in split_words(passage.text, "en") if first <= word.start < last]
                if 0 < len(words) <= _LONGEST_LABEL and len(found) < _MOST_LABELS:
                    name = Detail("name", term_of(passage.text, words, "en"), row, passage)
                    found.setdefault(label[1].lower(), name)
    return found


def _neighbours(words: str, labels: Labels) -> set[tuple[str, str]]:
    """The label before it, which is empty for the first, and the one after it."""
    order = ["", *labels]
    at = order.index(words) if words in labels else 0
    return {*zip(("before", "after"), order[at - 1 : at + 2 : 2], strict=False)} if at else set()


def _saying(words: str, text: Text) -> str:
    return next((each.text for each in text.claims.passages if words in each.text.lower()), "")

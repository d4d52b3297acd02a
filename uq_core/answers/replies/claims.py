"""What a reply asserts, once its questions and its words of declining are set aside."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from uq_core.answers.language.languages import guess_language, language_counts, script_of
from uq_core.answers.language.markup import without_reasoning
from uq_core.answers.language.sentences import Passage, passages_of
from uq_core.answers.language.vocabulary import lowered, pattern
from uq_core.answers.passages.paste import clean_paste

_HEAD, _TAIL = 20_000, 2000  # characters of a reply that are read
_NEXT_QUESTION = re.compile(r"\n(?:Question|Q): ")  # a base model goes on to invent one
_TITLE = re.compile(
    r'"[^"\n]{1,80}"|(?:[A-Z][a-z\']{0,12} ){2,6}[A-Z][a-z]{1,12}'
)  # "I Don't Know" is a song
_CLAUSE = re.compile(r"(?:(?!, (?!\d{4})| [(—–] ?|—| but ).)+")
_CORRECTION = re.compile(
    r"(?i)(?:(?:no|oh|hmm|but),? )?(?:wait[,.!—:](?: no[,.])?|correction:|on second thought)"
)
_ITSELF = re.compile(r"\b(?:I|[Mm]y|me|AI)\b")
_SHORT_GUESS = 4  # words; "Oslo?" is an answer


@dataclass(frozen=True, eq=False)
class Claims:
    passages: tuple[Passage, ...]  # words of declining are blanked out, so positions still hold
    language: str
    declines: bool
    is_hedged: bool
    whole: tuple[str, ...] = ()  # its sentences as they were written

    @property
    def opening(self) -> int:
        """The first passage that gets to the point, after any heading and any "Great question!"."""
        rows = [row for row, passage in enumerate(self.passages) if passage.kind != "heading"] or [0]
        first = self.passages[rows[0]]
        return rows[len(rows) > 1 and first.text.endswith("!") and not first.emphasis]


@lru_cache(maxsize=2048)
def claims_in(reply: str, language: str) -> Claims:
    """`language` is the question's."""
    text = shown_text(reply)
    passages: list[Passage] = []
    declines = False
    every, language = passages_of(text), _language(text, language)
    for row, passage in enumerate(every):
        if correction := _CORRECTION.match(passage.text):
            passages.clear()
            passage = replace(passage, text=" " * correction.end() + passage.text[correction.end() :])
        passage = replace(passage, text=_CLAUSE.sub(partial(_without, "apologies"), passage.text))
        # In mid-reply, "they left no records" is about the subject, unless the chatbot speaks of itself.
        is_aside = language == "en" and 1 < row < len(every) - 1 and not is_about_itself(passage.text)
        kept = passage.text if is_aside else _CLAUSE.sub(partial(_without, "declines"), passage.text)
        is_question = passage.asks and kept == passage.text and len(kept.split()) > _SHORT_GUESS
        declines = declines or kept != passage.text
        if any(map(str.isalnum, kept)) and not is_question:
            passages.append(replace(passage, text=kept))
    declines = declines or (not passages and bool(every))
    is_hedged = declines or any(pattern("hedges").search(lowered(p.text)) for p in passages[:2])
    whole = tuple(passage.text for passage in every if passage.kind != "heading")
    return Claims(tuple(passages), language, declines, is_hedged, whole)


def is_about_itself(sentence: str) -> bool:
    return bool(_ITSELF.search(sentence))


def shown_text(reply: str) -> str:
    """The Markdown that answers, without reasoning or what a chat window put around it."""
    text = without_reasoning(reply)
    if len(text) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}\n\n{text[-_TAIL:]}"
    return clean_paste(_NEXT_QUESTION.split(text)[0])


def _without(kind: str, clause: re.Match[str]) -> str:
    text = clause[0] if clause[0].isupper() else _TITLE.sub("_", clause[0])
    return " " * len(clause[0]) if pattern(kind).search(lowered(text.strip())) else clause[0]


def _language(text: str, asked_in: str) -> str:
    """A short reply says little about its language, so the question's holds unless it clearly differs."""
    guess, counts = guess_language(text), language_counts(text)
    if script_of(text) != "LATIN":
        return asked_in if asked_in == "ja" else guess or asked_in
    is_clear = guess and counts[guess] >= counts.get(asked_in, 0) + 2 and not text.istitle()
    return guess if guess and is_clear else asked_in

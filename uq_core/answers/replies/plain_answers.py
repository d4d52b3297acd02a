"""Answers that need no model: a bare answer, or the one thing that a sentence adds to the question."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.values import Value
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.languages import script_of
from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.vocabulary import listed, lowered, pattern
from uq_core.answers.language.words import Word, has_negation, key_words, split_words
from uq_core.answers.replies.answers import Answer, Place
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.items import answer_at, is_in_values, whole_list

Part = Word | Value

_SHORT = 4  # words
_RESTATED = 0.6  # share of the question's key words that makes a first sentence the answer
_LIST_MARK = re.compile(r"[,;/]")
_CAPITALS = re.compile(r"(?: [A-Z][a-z]+)*")


def plain_answer(claims: Claims, question: Asked, asked: Collection[str]) -> Answer | None:
    """`asked` holds the stems of the question and of its wording."""
    (first, *rest), language = claims.passages, claims.language
    text = first.text
    if first.kind == "code" and "\n" in text and re.search(r"[-(=/|<*]", text):
        code = Value(code="".join(text.split()), end=len(text))
        return Answer("items", claims, text, (code,), place=Place(0, 0, len(text)))
    if rest and all(p.kind == first.kind and _is_bare_item(p.text) for p in claims.passages):
        return whole_list(range(len(claims.passages)), claims, question)
    if has_negation(text, language) or (rest and not _restates(text, claims, question)):
        return None
    said, new = _parts(text, language), new_parts(text, language, question, asked)
    if claims.declines and not _is_a_guess(text, new):
        return None
    is_bare = len(said) <= 2 and _is_one_run(said, text, language)
    parts = said if is_bare else [] if question.offers_sides else new
    if len(parts) == 2 and isinstance(parts[1], Value) and _only_leads_up(parts[0], parts[1], first):
        parts = parts[1:]
    are_exact = all(map(is_exact, parts)) or script_of(text) != "LATIN"
    is_list = parts == said and len(_LIST_MARK.findall(text)) + 2 >= len(said) and "=" not in text
    if not parts or not (are_exact or is_list or len(parts) == 1) or not _is_one_run(parts, text, language):
        return None
    # "The Second World War" keeps its last word, though the question has it too.
    name = _CAPITALS.match(text, parts[-1].end)
    return answer_at(Place(0, parts[0].start, name.end() if name else parts[-1].end), claims, question)


def short_phrase(claims: Claims, question: Asked) -> Answer | None:
    """A reply of a few words, taken whole."""
    text = claims.passages[0].text
    words = split_words(text, claims.language)
    is_short = len(claims.passages) == 1 and len(text.split()) <= _SHORT and not claims.declines
    is_denial = has_negation(text, claims.language) and len(words) > 1 and not text.istitle()
    is_comparison = question.offers_sides and len(words) > 2
    if not is_short or is_denial or is_comparison:
        return None
    return answer_at(Place(0, 0, len(text)), claims, question)


def new_parts(text: str, language: str, question: Asked, asked: Collection[str]) -> list[Part]:
    """The values and words that the question lacks."""
    return [
        part
        for part in _parts(text, language)
        if (part not in question.values if isinstance(part, Value) else part.stem not in asked)
    ]


def is_exact(part: Part) -> bool:
    return isinstance(part, Value) or part.is_capital


def _parts(text: str, language: str) -> list[Part]:
    """The values and the other words that say something, which "(384,400 km)" after the miles doesn't."""
    values = find_values(text, language)
    hedges = [hedge.span() for hedge in pattern("hedges").finditer(lowered(text))]
    words = [word for word in split_words(text, language) if not word.is_function]
    words = [w for w in words if not is_in_values(w, values) and not any(a <= w.start < b for a, b in hedges)]
    pairs = pairwise([Value(), *values])
    said = [
        value
        for before, value in pairs
        if not (text[before.end : value.start] == " (" and before.matches(value))
    ]
    return sorted([*said, *words], key=lambda part: part.start)


def _only_leads_up(word: Part, value: Value, passage: Passage) -> bool:
    """As the verb does in "Dial **911**" and "It measures **2 m**". "Apollo 11" is one name."""
    is_a_name = isinstance(word, Value) or (word.is_capital and word.start > 0)
    return not is_a_name and any(word.end <= start <= value.start < end for start, end in passage.emphasis)


def _is_bare_item(text: str) -> bool:
    return len(text.split()) <= _SHORT and not re.search(r"[.!?]$|[:=]", text)


def _restates(text: str, claims: Claims, question: Asked) -> bool:
    wanted = set(key_words(question.asking, question.language))
    is_sentence = claims.passages[0].kind == "paragraph" and not text.endswith(":") and not claims.declines
    shared = wanted.intersection(key_words(text, claims.language))
    return is_sentence and len(question.values) < 2 and len(shared) >= max(1, _RESTATED * len(wanted))


def _is_a_guess(text: str, new: Sequence[Part]) -> bool:
    """Beside "I don't know", that is something hedged, or a name or value in the same sentence."""
    names_something = any(is_exact(part) and (part.start or isinstance(part, Value)) for part in new)
    return bool(pattern("hedges").search(lowered(text))) or ("   " in text and names_something)


def _is_one_run(parts: Sequence[Part], text: str, language: str) -> bool:
    joins = listed("and", language) | listed("or", language)
    between = " ".join(text[left.end : right.start] for left, right in pairwise(parts))
    return not re.search("[=(:]", between) and all(
        word.lower in joins or word.text.isupper() for word in split_words(between, language)
    )

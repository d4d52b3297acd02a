"""The exact things in a stretch of a reply, and where else they are mentioned."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.vocabulary import listed
from uq_core.answers.language.words import Word, spelling, split_words
from uq_core.answers.replies.answers import Answer, Item, Place
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import Term, find_names, is_short_for, keys_in, term_of

_ASIDE = re.compile(r" \([^()]*\)?")
_SEPARATOR = re.compile(r"[,;/\n]")
_ITEM_HEAD = re.compile(r".+?(?=: |, (?:an?|the) | ?[–—] ?\D| - | \(|$)")
_DESCRIBES = re.compile(r"(?:'s)? (?!and |or )[a-z]")
_ENDS_IN_AN_INITIAL = re.compile(r"\b[A-Z]\.?$")
_LONGEST_ITEM = 4  # words; a longer part makes the whole a phrase, not a list


def answer_at(place: Place, claims: Claims, question: Asked) -> Answer | None:
    """The answer that stands at this place, widened to whole values."""
    text, language = claims.passages[place.passage].text, claims.language
    if _ENDS_IN_AN_INITIAL.search(text, place.start, place.end):  # the model takes its dot for a full stop
        cut = (name.end for name in find_names(text, language) if name.start < place.end < name.end)
        place = Place(place.passage, place.start, next(cut, place.end))
    asides = [aside.span() for aside in _ASIDE.finditer(text, place.start, place.end)]

    def is_in(start: int, end: int) -> bool:
        return start < place.end and place.start < end and not any(a <= start < b for a, b in asides)

    values = [
        v for v in find_values(text, language, implied=question.wants_frequency) if is_in(v.start, v.end)
    ]
    values = [v for v in values if not (v.is_a_month and question.kind == "person")]  # May is a name too
    words = [w for w in split_words(text, language) if is_in(w.start, w.end) or is_in_values(w, values)]
    words = _trimmed(words, values)
    others = [word for word in words if not word.is_function and not is_in_values(word, values)]
    items: Sequence[Item] = _as_values(text, others, values, question) or _as_terms(
        text, words, language, question
    )
    if not items:
        return None
    parts: list[Item | Word] = [*items, *words]
    start, end = min(part.start for part in parts), max(part.end for part in parts)
    if isinstance(items[-1], Value) and items[-1].formula:  # what follows says when it holds
        end, others = items[-1].end, []
    is_term = isinstance(items[0], Term)
    has_or = any(word.lower in listed("or", language) for word in words)
    return Answer(
        "items",
        claims,
        "±" * (text[start - 1 : start] == "±") + text[start:end],
        tuple(items),
        is_term and len(items) > 1 and has_or and not question.wants_several,
        Place(place.passage, start, end),
        frozenset(
            () if is_term else {w.stem for w in others if len(w.text) > 1} - {w.stem for w in question.words}
        ),
    )


def whole_list(rows: Iterable[int], claims: Claims, question: Asked) -> Answer | None:
    """One answer from the heads of these list items."""
    ends = ((row, _ITEM_HEAD.match(claims.passages[row].text)) for row in rows)
    heads = [
        head for row, end in ends if end and (head := answer_at(Place(row, *end.span()), claims, question))
    ]
    items = tuple(item for head in heads for item in head.items)
    return replace(heads[0], short=", ".join(head.short for head in heads), items=items) if heads else None


def is_in_values(word: Word, values: Sequence[Value]) -> bool:
    return any(value.start <= word.start < value.end for value in values)


def mentions(item: Item, claims: Claims) -> list[Place]:
    """Each place that has this item, spelled or shortened in any exact way."""
    found: list[Place] = []
    for index, passage in enumerate(claims.passages):
        there: Sequence[Item] = (
            [v for v in find_values(passage.text, claims.language, implied=True) if v.matches(item)]
            if isinstance(item, Value)
            else term_mentions(item, passage.text, claims.language)
        )
        found += [Place(index, each.start, each.end) for each in there]
    return found


def term_mentions(term: Term, text: str, language: str) -> list[Term]:
    words, wanted = split_words(text, language), spelling(term.keys)
    keys = keys_in(text, language)

    def place(word: Word) -> int:
        return bisect_left(words, word.start, key=lambda each: each.start)

    found = [
        term_of(text, words[place(first) : place(keys[at + size - 1][1]) + 1], language)
        for at, (key, first) in enumerate(keys)
        if key[:1] == wanted[:1]
        for size in range(1, min(len(term.keys) + 2, len(keys) - at + 1))
        if spelling(tuple(key for key, _ in keys[at : at + size])) == wanted
    ]
    found = found or [
        name
        for name in find_names(text, language)
        if is_short_for(name, term, language) or is_short_for(term, name, language)
    ]
    return [each for each in found if not (each.symbol and term.symbol) or each.symbol == term.symbol]


def is_echo(answer: Answer, asked: Collection[str], question: Asked) -> bool:
    """Whether it only repeats words or values of the question."""
    return all(
        any(item == value for value in question.values) and question.kind != "amount"
        if isinstance(item, Value)
        else all(word.stem in asked or word.is_function for word in split_words(item.text, question.language))
        for item in answer.items
    )


def _trimmed(words: list[Word], values: list[Value]) -> list[Word]:
    kept = [
        index
        for index, word in enumerate(words)
        if not word.is_function
        or (word.is_capital and word.start > 0 and index > 0)
        or is_in_values(word, values)
    ]
    return words[kept[0] : kept[-1] + 1] if kept else words


def _as_values(text: str, others: list[Word], values: list[Value], question: Asked) -> list[Value]:
    """None of them if they are only part of a name, as in "Apollo 11"."""
    opens_with_one = values and others and values[0].start < others[0].start and not others[0].is_capital
    # Code is never part of a name, and nor is a formula that comes before any word.
    first = min((word.start for word in others if len(word.text) > 1), default=len(text))
    is_code = any(text.startswith("`", v.start) or (v.formula and v.start < first) for v in values)
    # Nor is a time of day, though its time zone may follow.
    is_a_time = values and values[0].start < first and any(getattr(p, "minute", 0) for p in values[0].points)
    is_named = not (is_code or is_a_time) and any(len(word.text) > 1 for word in others)
    if (
        is_named
        and question.kind not in ("amount", "time")
        and not (opens_with_one and not values[0].is_ordinal)
    ):
        return []
    values = [value for value in values if not text.startswith(" =", value.end)] or values
    wanted = [v for v in values if v.is_time == (question.kind == "time")]
    wanted = [v for v in wanted if v.recurs and question.wants_frequency] or wanted
    kept: list[Value] = []
    for value in wanted if wanted and question.kind in ("amount", "time") else values:
        if text[value.start - 1 : value.start] == "±" and isinstance(
            point := (*value.points, None)[0], Quantity
        ):
            kept.append(replace(value, points=(replace(point, value=-point.value),)))
        if not any(value.matches(other) for other in kept):
            kept.append(value)
    says_more = is_named and question.kind in ("amount", "time")
    says_more |= len({value.unit for value in kept} - {""}) > 1
    if (says_more or (kept and kept[0].code and not kept[-1].code)) and not question.wants_several:
        kept = kept[:1]  # the rest says more of it: "35 hours, down from 39"
    if question.wants_year:
        kept = [value.as_year() for value in kept]
    return kept


def _as_terms(text: str, words: list[Word], language: str, question: Asked) -> list[Term]:
    if question.kind == "person" and language != "de" and words:
        # "The Polish chemist Marie Curie" names one person, and so does "Curie, a chemist".
        start, end = words[0].start, words[-1].end
        names = [
            n
            for n in find_names(text, language)
            if start <= n.start and n.end <= end and not _DESCRIBES.match(text, n.end, end)
        ]
        if (
            names
            and any(not word.is_capital and not word.is_function for word in words)
            and not any(w.text.isdigit() for w in words)
        ):
            return names
    joins = listed("and", language) | listed("or", language)
    parts: list[list[Word]] = [[]]
    for before, word in zip([None, *words], words, strict=False):
        if word.lower in joins or (before and _SEPARATOR.search(text, before.end, word.start)):
            parts.append([])
        if word.lower not in joins or len(words) == 1:
            parts[-1].append(word)
    parts = [_trimmed(part, []) for part in parts if part]
    is_list = any(word.lower in joins for word in words) or (
        question.wants_several and question.kind != "place"
    )
    is_list = (is_list or (len(parts) > 2 and question.kind != "place")) and all(
        len(part) <= _LONGEST_ITEM for part in parts
    )
    return [term_of(text, part, language) for part in (parts if is_list else [words]) if part]

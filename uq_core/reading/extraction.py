"""Picks the short answer out of the clauses of a reply to an open question."""

import re
from dataclasses import dataclass, replace

from uq_core.reading.answers import Answer, Term
from uq_core.reading.clauses import Clause, Clauses
from uq_core.reading.dates import Date
from uq_core.reading.names import is_nationality, term_keys
from uq_core.reading.phrases import Echo, Phrase, find_phrases, is_negation
from uq_core.reading.questions import Kind, Question
from uq_core.reading.values import Quantity, Value, find_values
from uq_core.reading.vocabulary import listed, lowered
from uq_core.reading.words import split_words

_GOOD_FIT = 3.0  # a phrase of the sort that the question asks for
_ALIAS = re.compile(
    r'"?,? (?:\((?:or |also |aka )?|(?:\(|, )?(?:(?:also|better|commonly|now) )?(?:known as|called|aka) (?:the )?)"?'
)
_NONE = re.compile(
    r"\b(?:none|no(?! (?:\w{1,12} )?(?:specific|exact|definit|single|fixed|such))|keine|aucune?|ningun[oa]?)\b|\b(?:not|n't) have any\b"
)
_PLAIN_COUNTERS = frozenset(("time", "total", "people", "unit", "stuck"))


@dataclass(frozen=True)
class Context:
    question: Question
    echo: Echo
    language: str
    bold: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Candidate:
    score: float
    fit: float
    overlap: float
    clause: Clause
    phrases: list[Phrase]
    index: int


def extract(clauses: Clauses, context: Context) -> Answer | None:
    """None if the clauses hold no answer."""
    question = context.question
    read = [
        (clause, find_phrases(clause.text, question, context.echo, context.language))
        for clause in clauses.claims
    ]
    best = _best(read, question.kind, context)
    if clauses.declines and not (best and _answers_after_all(best, question)):
        return None
    if (
        question.kind == "amount"
        and (best is None or best.fit < _GOOD_FIT)
        and read
        and _NONE.search(lowered(read[0][0].text))
    ):
        return Answer("items", "0", items=(Value((Quantity(0.0),)),), clause=read[0][0].text)
    if best is None:
        return statement(clauses.claims[0].text, context) if clauses.claims else None
    if _needs_whole_clause(best, context):
        clause = best.clause if question.kind != "explanation" else clauses.claims[0]
        return statement(_explanation(clause, clauses, context), context)
    answer = _answer(best, context)
    if len(question.kinds) > 1 and (second := _best(read, question.kinds[1], context, best)):
        more = _answer(second, context)
        return replace(answer, short=f"{answer.short}, {more.short}", items=answer.items + more.items)
    return answer


def statement(text: str, context: Context) -> Answer:
    """An answer that takes a whole clause to say."""
    words = split_words(text, context.language)
    content = [word for word in words if not word.is_function] or words
    new = [word for word in content if not context.echo.has(word)] or content
    values = [value for value in find_values(text, context.language) if not value.is_spelled or value.unit]
    return Answer(
        "statement",
        text.strip(" .。"),
        items=tuple(value for value in values if not any(map(value.covers, context.echo.values))),
        words=tuple(word.stem for word in new) or (text.strip(),),
        is_negated=sum(is_negation(word, text, context.language) for word in words) % 2 == 1,
        clause=text,
    )


def _explanation(clause: Clause, clauses: Clauses, context: Context) -> str:
    """The clause with its reason, if it has one; or the reason alone, if the clause only repeats the question."""
    rest = [other for other in clauses.claims if other.sentence >= clause.sentence]
    rest = rest[rest.index(clause) :]
    while len(rest) > 1 and all(
        word.is_function or word.is_verb or context.echo.has(word)
        for word in split_words(rest[0].text, context.language)
    ):
        rest.pop(0)
    return ", ".join(other.text.rstrip(".") for other in rest if other.sentence == rest[0].sentence)


def _best(
    read: list[tuple[Clause, list[Phrase]]], kind: Kind, context: Context, taken: _Candidate | None = None
) -> _Candidate | None:
    candidates = []
    shows_working = kind == "amount" and any(re.search(r"\d ?[=≈]", clause.text) for clause, _ in read)
    for order, (clause, phrases) in enumerate(read):
        overlap = _overlap(clause, phrases, context)
        place = (
            0.6 * order
            if shows_working
            else -0.8 * min(clause.sentence - read[0][0].sentence, 3) - 0.1 * order
        )
        standing = place + 2 * overlap + 3 * clause.concludes - 2.5 * clause.is_aside + 0.5 * clause.is_hedged
        for index, phrase in enumerate(phrases):
            if taken and phrase is taken.phrases[taken.index]:
                continue
            if phrase.novelty or (len(phrases) == 1 and len(read) == 1) or phrase.before in ("=", "≈"):
                fit = _fit(phrase, kind, context)
                score = standing + fit + _prominence(clause.text, phrases, index, kind, context)
                candidates.append(_Candidate(score, fit, overlap, clause, phrases, index))
    return max(candidates, key=lambda candidate: candidate.score, default=None)


def _overlap(clause: Clause, phrases: list[Phrase], context: Context) -> float:
    """How squarely a clause addresses the question. One that is nothing but an answer does so fully."""
    if len(phrases) <= 2 and all(phrase.novelty for phrase in phrases):
        words = split_words(clause.text, context.language)
        if not any(word.is_verb for word in words) or clause.is_hedged:
            return 1.0 if len(phrases) == 1 else 0.6
    asked = {word.stem for word in context.question.words if not word.is_function}
    said = {word.stem for word in split_words(clause.text, context.language)}
    return min(1.0, len(asked & said) / max(1, min(len(asked), 6)))


def _fit(phrase: Phrase, kind: Kind, context: Context) -> float:
    if value := phrase.value:
        is_year = value.could_be_year and (
            kind == "time" or phrase.before in ("in", "since", "of", "by", "from", "(")
        )
        is_time = value.is_date or is_year or value.unit in ("CENTURY", "DECADE")
        if kind == "time":
            return (
                5.0
                if is_time
                else 0.0
                if value.is_spelled
                else 3.0
                if phrase.before == "in" and not value.unit
                else 1.5
            )
        if kind == "amount":
            return 0.5 if is_time or value.is_ordinal else 5.0
        return -1.0 if kind in ("person", "place") else 0.5 if is_time else 1.5 if not value.code else 2.0
    if kind in ("person", "place"):
        return {"name": 3.5, "quote": 2.5, "noun": 1.0}[phrase.kind]
    if kind in ("time", "amount"):
        return 1.0
    is_marked = (
        phrase.kind == "name" and context.language != "de" and (phrase.start > 0 or len(phrase.words) > 1)
    )
    return 2.5 if phrase.kind == "quote" else 2.0 if is_marked else 1.2


def _prominence(text: str, phrases: list[Phrase], index: int, kind: Kind, context: Context) -> float:
    """How much the phrase's place in its clause marks it as the answer."""
    phrase, language = phrases[index], context.language
    following = phrases[index + 1] if index + 1 < len(phrases) else None
    touches_next = following is not None and text[phrase.end : following.start] in (" ", "-", "", ' "')
    score = -0.15 * sum(other.novelty > 0 for other in phrases[:index])
    score -= 2.0 * phrase.in_brackets + 4.0 * phrase.is_denied + 1.5 * (phrase.novelty < 1)
    score += 1.5 * any(text[phrase.start : phrase.end] in bold and len(bold) < 60 for bold in context.bold)
    first = index
    while first and text[phrases[first - 1].end : phrases[first].start] in (" ", ' "'):
        first -= 1  # "by Portuguese explorer Dias" puts Dias after "by"
    before = phrases[first].before
    if before in ("=", "≈"):
        score += 2.0 + 0.5 * index
    elif before in listed("copulas", language) or before == ":":
        score += 1.2
    elif not before:
        rest = [word for other in phrases[index + 1 :] for word in other.words]
        score += 1.4 if not rest or any(map(context.echo.has, rest)) else 0.3
    elif before in listed("prepositions", language):
        is_locative = before not in ("of", "for", "with", "than", "like", "after", "before")
        score += 0.8 if kind in ("place", "time") and is_locative else 0.0 if kind == "amount" else -0.6
    if phrase.value:
        counts_it = touches_next and following is not None and following.novelty == 0
        return score + 1.0 * counts_it
    if text.startswith("'s ", phrase.end) and following:
        score -= 1.5
    if touches_next and following and following.novelty and not following.value:
        score -= 1.5 if following.kind != "noun" or is_nationality(phrase.words[-1].text) else 0.0
    if (
        phrase.kind == "name"
        and kind in ("person", "place")
        and is_nationality(phrase.words[-1].text)
        and len(phrase.words) == 1
    ):
        score -= 1.5
    return score


def _answers_after_all(best: _Candidate, question: Question) -> bool:
    """Whether a reply that declines goes on to answer, and doesn't just talk around the question."""
    phrase = best.phrases[best.index]
    if phrase.is_denied or not phrase.novelty or (best.clause.is_aside and not best.clause.is_hedged):
        return False
    fits = best.fit >= _GOOD_FIT or question.kind in ("thing", "explanation")
    return fits and (
        best.overlap >= 0.5 or (best.clause.is_hedged and phrase.before not in ("from", "with", "for", "of"))
    )


def _needs_whole_clause(best: _Candidate, context: Context) -> bool:
    phrase = best.phrases[best.index]
    new = [other for other in best.phrases if other.novelty and not other.in_brackets]
    if context.question.kind == "explanation":
        words = split_words(best.clause.text, context.language)
        acts = any(
            word.is_verb and not context.echo.has(word) and word.stem not in ("caus", "call")
            for word in words
        )
        return len(new) > 1 or acts or phrase.is_denied
    if phrase.is_denied:
        return len(new) > 1
    if phrase.kind != "noun" or len(_listed_with(best, context)) > 1:
        return False
    after = best.clause.text[phrase.end :]
    is_definition = re.match(r" (?:that|which|who|where|by which|in which|to|used)\b", after) and len(new) > 2
    return bool(is_definition) or (
        len(new) > 1 and phrase.words[-1].key in listed("light_nouns", context.language)
    )


def _listed_with(best: _Candidate, context: Context) -> list[Phrase]:
    """The phrase and those joined to it by commas, "and" or "or"."""
    text, chosen = best.clause.text, best.phrases[best.index]
    outside = [phrase for phrase in best.phrases if not phrase.in_brackets or phrase is chosen]
    joiners = "|".join(
        map(re.escape, listed("and", context.language) | listed("or", context.language) | {"&"})
    )
    joint = re.compile(
        rf'"?(?: ?\([^()]{{0,80}}\))?(?:,|,?"? ?(?:{joiners}|as well as)(?: possibly| maybe| perhaps)?)"? ?(?:(?:the|an?|in|by|le|la|el|der|die|das) |l\')?"?'
    )
    first = last = outside.index(chosen)

    def joins(left: Phrase, right: Phrase) -> bool:
        alike = bool(left.value) == bool(right.value) and (
            left.kind == right.kind
            or left.start == 0
            or "noun" not in (left.kind, right.kind)
            or context.question.wants_several
        )
        return (
            alike and left.is_denied == right.is_denied and bool(joint.fullmatch(text, left.end, right.start))
        )

    while first and outside[first - 1].novelty and joins(outside[first - 1], outside[first]):
        first -= 1
    while last + 1 < len(outside) and joins(outside[last], outside[last + 1]):
        last += 1
        if text[outside[last - 1].end : outside[last].start].strip('", ').split(" ")[0] in listed(
            "and", context.language
        ):
            break
    return outside[first : last + 1]


def _answer(best: _Candidate, context: Context) -> Answer:
    text, chosen, question = best.clause.text, best.phrases[best.index], context.question
    listing = _listed_with(best, context)
    gaps = " ".join(text[left.end : right.start] for left, right in zip(listing, listing[1:], strict=False))
    joiners = {word.lower for word in split_words(re.sub(r"\([^()]*\)", "", gaps), context.language)}
    is_undecided = bool(joiners & listed("or", context.language))
    is_list = (
        is_undecided
        or bool(joiners & (listed("and", context.language) | {"&", "well"}))
        or (question.wants_several and question.kind != "place")
        or len(listing) > 3
        or chosen.kind == "noun"
        and "the" not in joiners
        and not joiners & {"a", "an"}
    )
    if not is_list or (is_undecided and _restates(listing)):
        listing, is_undecided = listing[: 1 if chosen.value or joiners - {"in"} else None], False
    items = [_item(phrase, best, context) for phrase in listing]
    if not is_list and isinstance(items[0], Term):
        items = [
            replace(items[0], within=tuple(key for phrase in listing[1:2] for key in term_keys(phrase.words)))
        ]
    items = _with_shared_unit(items)
    end = max(
        item.end if isinstance(item, Value) else phrase.end
        for item, phrase in zip(items, listing[-len(items) :], strict=True)
    )
    short = text[listing[0].start : end]
    short += ")" * (short.count("(") > short.count(")"))
    others = [
        phrase
        for phrase in best.phrases
        if phrase.novelty and not phrase.value and not phrase.is_denied and phrase not in listing
    ]
    return Answer(
        "items",
        ("not " if context.language == "en" else "≠ ") * chosen.is_denied + short.replace('"', "")
        if not chosen.value
        else "not " * chosen.is_denied + short,
        items=tuple(items if question.wants_order else sorted(dict.fromkeys(items), key=_order)),
        is_negated=chosen.is_denied,
        is_undecided=is_undecided,
        clause=text,
        others=tuple(Term(term_keys(phrase.words), is_name=phrase.kind != "noun") for phrase in others),
    )


def _order(item: Term | Value) -> str:
    return " ".join(item.keys[::-1]) if isinstance(item, Term) else repr((item.code, item.points))


def _restates(listing: list[Phrase]) -> bool:
    """ "100 °C or 212 °F" is one answer."""
    values = [phrase.value for phrase in listing if phrase.value]
    return len(values) == 2 and values[0].covers(values[1])


def _with_shared_unit(items: list[Term | Value]) -> list[Term | Value]:
    last = items[-1]
    if not isinstance(last, Value) or not last.unit:
        return items
    return [
        replace(
            item,
            points=tuple(
                replace(p, unit=p.unit or last.unit) if isinstance(p, Quantity) else p for p in item.points
            ),
        )
        if isinstance(item, Value)
        else item
        for item in items
    ]


def _item(phrase: Phrase, best: _Candidate, context: Context) -> Term | Value:
    text, question = best.clause.text, context.question
    following = next((other for other in best.phrases if other.start >= phrase.end), None)
    if value := phrase.value:
        if question.wants_year and all(
            isinstance(point, Date) and point.year for point in value.points or [None]
        ):
            return replace(
                value,
                points=tuple(
                    Quantity(float(point.year or 0)) for point in value.points if isinstance(point, Date)
                ),
            )
        is_counted = (
            following
            and following.novelty
            and following.kind != "value"
            and text[value.end : following.start] == " "
        )
        asks_count = re.search(
            r"how many|number of|wie viele|combien de|cuant[oa]s|quant[ieoa]s?", lowered(question.asking)
        )
        if (
            following
            and is_counted
            and not (value.unit or value.is_date or value.could_be_year or value.code or asks_count)
        ):
            counted = following.words[-1].key
            return value if counted in _PLAIN_COUNTERS else replace(value, counted=counted, end=following.end)
        return value
    words = phrase.words
    while (
        phrase.kind == "noun"
        and len(words) > 1
        and words[0].key in listed("containers", context.language)
        and context.echo.has(words[0])
        and len(words[1].text) > 2
    ):
        words = words[1:]
    has_alias = (
        following
        and following.novelty
        and not following.value
        and _ALIAS.fullmatch(text, phrase.end, following.start)
    )
    is_whole = following is not None and (
        not following.in_brackets or text[following.end :].startswith((")", '")'))
    )
    alias = term_keys(following.words) if following and has_alias and is_whole else ()
    return Term(term_keys(words), is_name=phrase.kind != "noun", alias=alias)

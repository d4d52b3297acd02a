"""Builds an answer from the chosen phrase and the phrases listed with it."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

from uq_core.reading.amounts.dates import Date
from uq_core.reading.amounts.values import Quantity, Value
from uq_core.reading.language.vocabulary import leaning, listed, lowered
from uq_core.reading.language.words import Word, split_words
from uq_core.reading.replies.answers import Answer, Term
from uq_core.reading.replies.names import is_country, term_keys
from uq_core.reading.replies.phrases import Context, Phrase
from uq_core.reading.replies.prominence import Candidate

_ALIAS = re.compile(
    r'"?,? (?:\((?:or |also |aka )?|\(?(?:(?:also|better|commonly|now) )?(?:known as|called|aka) (?:the )?)"?'
)
_ASKS_FOR_COUNT = re.compile(
    r"how many|number of|wie viele|combien de|cuant[oa]s|quant[ieoa]s?|hoeveel|сколько"
)


def listed_with(best: Candidate, context: Context) -> list[Phrase]:
    """The chosen phrase and those joined to it by commas, "and" or "or"."""
    text, language = best.clause.text, context.language
    outside = [phrase for phrase in best.phrases if not phrase.in_brackets or phrase is best.phrase]
    if re.search(r"\b[a-z] ?=", text):  # "x = 2 and x = 3"
        outside = [phrase for phrase in outside if phrase.value or phrase is best.phrase]
    first = last = outside.index(best.phrase)

    def joins(left: Phrase, right: Phrase) -> bool:
        mixes_sorts = left.kind != right.kind and "noun" in (left.kind, right.kind) and left.start > 0
        alike = bool(left.value) == bool(right.value) and (not mixes_sorts or context.question.wants_several)
        return (
            alike
            and left.is_denied == right.is_denied
            and bool(_joint(language).fullmatch(text, left.end, right.start))
        )

    while (
        first
        and (outside[first - 1].novelty or best.phrase.value)
        and joins(outside[first - 1], outside[first])
    ):
        first -= 1
    while last + 1 < len(outside) and joins(outside[last], outside[last + 1]):
        gap = text[outside[last].end : outside[last + 1].start]
        closed = _joiners(text, outside[first : last + 1], language) & listed("and", language)
        if closed and gap.startswith(",") and not _joiners(text, outside[last : last + 2], language):
            break
        last += 1
    return outside[first : last + 1]


def as_answer(best: Candidate, context: Context) -> Answer:
    text, chosen, language = best.clause.text, best.phrase, context.language
    listing = listed_with(best, context)
    joiners = _joiners(text, listing, language)
    is_undecided = bool(joiners & listed("or", language)) and "=" not in text
    within: list[Phrase] = []
    if not _is_list(listing, joiners, context):
        is_place = not chosen.value and joiners <= {"in"}
        listing, within, is_undecided = listing[:1], listing[1:2] * is_place, False
        if context.question.wants_country and chosen in within and not is_country(listing[0].words, language):
            listing, within = within, []
    items = _with_shared_unit([_item(phrase, best, context) for phrase in listing])
    if within and isinstance(items[0], Term):
        is_inverted = context.question.kind == "person" and len(items[0].keys) == len(within[0].words) == 1
        outer = term_keys(within[0].words)
        items = [
            replace(items[0], keys=outer + items[0].keys) if is_inverted else replace(items[0], within=outer)
        ]
    start = min(listing[0].start, items[0].start) if isinstance(items[0], Value) else listing[0].start
    end = max((listing + within)[-1].end, items[-1].end if isinstance(items[-1], Value) else 0)
    short = text[start:end] if chosen.value else text[start:end].replace('"', "")
    if isinstance(items[0], Term) and _side(listing[0], context):
        short = f"{listing[0].before} {short}"
    others = [
        Term(term_keys(phrase.words), is_name=phrase.kind != "noun")
        for phrase in best.phrases
        if phrase.novelty and not (phrase.value or phrase.is_denied or phrase in listing)
    ]
    return Answer(
        "items",
        "not " * chosen.is_denied + short.strip("`") + ")" * (short.count("(") > short.count(")")),
        items=tuple(items if context.question.wants_order else sorted(dict.fromkeys(items), key=_order)),
        is_negated=chosen.is_denied,
        is_undecided=is_undecided,
        clause=text,
        others=tuple(others),
    )


@cache
def _joint(language: str) -> re.Pattern[str]:
    joiners = "|".join(map(re.escape, listed("and", language) | listed("or", language) | {"&", "as well as"}))
    return re.compile(
        rf'"?(?: ?\([^()]{{0,80}}\))?(?:,|,?"? ?(?:{joiners})(?: possibly| maybe| perhaps)?)"? ?'
        r"(?:(?:the|an?|in|by|le|la|el|der|die|das) |l'|[a-z] ?= ?)?\"?"
    )


def _joiners(text: str, listing: list[Phrase], language: str) -> set[str]:
    gaps = " ".join(text[left.end : right.start] for left, right in pairwise(listing))
    return {word.lower for word in split_words(re.sub(r"\([^()]*\)", "", gaps), language)}


def _is_list(listing: list[Phrase], joiners: set[str], context: Context) -> bool:
    """ "Red, blue" is a list. "Paris, France", "the heart, a muscle" and "100 °C or 212 °F" are not."""
    values = [phrase.value for phrase in listing if phrase.value]
    if len(values) == 2 and values[0].covers(values[1]):
        return False
    if joiners & (listed("and", context.language) | listed("or", context.language) | {"&", "well"}):
        return True
    if joiners & {"a", "an"} or (len(listing) == 2 and "the" in joiners):
        return False
    question = context.question
    is_place = question.kind == "place" or (listing[-1].kind == "name" and not question.wants_several)
    is_date = bool(values) and (values[-1].is_date or values[-1].could_be_year) and not question.wants_several
    return len(listing) > 3 or not (is_place or is_date)


def _order(item: Term | Value) -> str:
    return " ".join(item.keys[::-1]) if isinstance(item, Term) else repr((item.code, item.points))


def _with_shared_unit(items: list[Term | Value]) -> list[Term | Value]:
    """ "5 or 10 mg" is 5 mg or 10 mg."""
    unit = items[-1].unit if isinstance(items[-1], Value) else ""

    def with_unit(value: Value) -> Value:
        points = [
            replace(point, unit=point.unit or unit) if isinstance(point, Quantity) else point
            for point in value.points
        ]
        return replace(value, points=tuple(points))

    return [with_unit(item) if isinstance(item, Value) else item for item in items]


def _item(phrase: Phrase, best: Candidate, context: Context) -> Term | Value:
    text = best.clause.text
    following = next((other for other in best.phrases if other.start >= phrase.end), None)
    if phrase.value:
        return _value_item(phrase.value, following, text, context)
    words = phrase.words
    if (
        len(words) > 1
        and words[0].key in listed("containers", context.language)
        and context.echo.has(words[0])
    ):
        words = words[1:]
    alias: tuple[str, ...] = ()
    if (
        following
        and following.novelty
        and not following.value
        and _ALIAS.fullmatch(text, phrase.end, following.start)
    ):
        is_whole = not following.in_brackets or text.startswith((")", '")'), following.end)
        alias = term_keys(following.words) if is_whole else ()
    owner = next((at for at, word in enumerate(words[:-1]) if word.text == "s"), None)
    if owner and phrase.kind == "name":  # "Shakespeare's Hamlet"
        alias = alias or term_keys(words[owner + 1 :])
    elif owner:  # "the Moon's gravity" is "the gravity of the Moon"
        alias = alias or term_keys(words[owner + 1 :] + words[:owner])
    elif (
        len(words) > 1
        and words[0].is_capital
        and any(_is_adjective_of(words[0], word) for word in context.question.words)
    ):
        alias = alias or term_keys(words[1:])  # "Japanese yen", when asked about Japan
    return Term(_side(phrase, context) + term_keys(words), is_name=phrase.kind != "noun", alias=alias)


def _is_adjective_of(word: Word, place: Word) -> bool:
    is_derived = word.plain.endswith(("ese", "ian", "ish", "can")) and word.plain != place.plain
    return is_derived and len(place.plain) > 4 and word.plain.startswith(place.plain[:-1])


def _side(phrase: Phrase, context: Context) -> tuple[str, ...]:
    """Above the kidneys is not below the kidneys."""
    is_new = all(word.plain != phrase.before for word in context.question.words)
    return (
        (phrase.before,)
        if is_new and phrase.before in ("above", "below", "before", "after", "over", "under")
        else ()
    )


def _value_item(value: Value, following: Phrase | None, text: str, context: Context) -> Value:
    question = context.question
    years = [point.year for point in value.points if isinstance(point, Date) and point.year]
    if question.wants_year and years and len(years) == len(value.points):
        return replace(value, points=tuple(Quantity(float(year)) for year in years))
    if "version" in question.asking.lower() and not value.code and not value.is_spelled:
        return Value(code=text[value.start : value.end], start=value.start, end=value.end)
    words = split_words(text, context.language)
    near = [word for word in words if word.end <= value.start][-2:] + [
        word for word in words if word.start >= value.end
    ][:1]
    for word in near:
        # "Up 5%", "10 km north", "the late 1990s"
        is_idiom = re.search(r"(?:ma[kd]e|add|tak|took|us)\w{0,3} up$", text[: word.end])
        if leaning(word.plain) in listed("directions", "en") and not (context.echo.has(word) or is_idiom):
            return replace(
                value,
                counted=leaning(word.plain),
                start=min(value.start, word.start),
                end=max(value.end, word.end),
            )
    is_plain = not (value.unit or value.is_date or value.could_be_year or value.code)
    if following and following.novelty and not following.value and text[value.end : following.start] == " ":
        counted = following.words[-1].key
        if (
            is_plain
            and not _ASKS_FOR_COUNT.search(lowered(question.asking))
            and counted not in ("time", "total")
        ):
            return replace(value, counted=counted, end=following.end)
    return value

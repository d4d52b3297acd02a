"""Compares two answers by rule."""

from uq_core.reading.amounts.dates import Date
from uq_core.reading.amounts.values import Quantity, Value
from uq_core.reading.asked.questions import Question
from uq_core.reading.replies.answers import Answer, Term
from uq_core.reading.replies.names import are_rivals, term_covers


def covers(short: Answer, full: Answer, question: Question) -> bool:
    """Whether the first answer says the same as the second, or the same with less detail."""
    if short == full:
        return True
    if (short.form, short.is_negated, short.is_undecided) != (full.form, full.is_negated, full.is_undecided):
        return False
    if short.form != "items":
        return False
    return _items_cover(short, full, question) or _name_each_other(short, full, question)


def could_be_same(first: Answer, second: Answer, question: Question) -> bool:
    """Whether rules leave it open. They never do for options, values, or lists of unlike length."""
    if "pick" in (first.form, second.form) or first.is_undecided != second.is_undecided:
        return False
    values = [[item for item in answer.items if isinstance(item, Value)] for answer in (first, second)]
    if first.form == second.form == "statement":
        fewer, more = sorted(values, key=len)
        return all(any(one.covers(other) and other.covers(one) for other in more) for one in fewer) and (
            bool(fewer) or not more or question.kind == "explanation"
        )
    if any(values) or first.is_negated != second.is_negated:
        return False
    terms = [[item for item in answer.items if isinstance(item, Term)] for answer in (first, second)]
    if first.form == second.form and len(terms[0]) != len(terms[1]):
        return False
    return not (len(terms[0]) == len(terms[1]) == 1 and are_rivals(terms[0][0], terms[1][0], question))


def item_covers(short: Term | Value, full: Term | Value, question: Question) -> bool:
    if isinstance(short, Term):
        return term_covers(short, full, question) if isinstance(full, Term) else short.keys == (full.code,)
    if isinstance(full, Term):
        # "The first" may be said for "the First Amendment".
        point = short.points[0] if len(short.points) == 1 and not short.unit else None
        number = f"{point.value:g}" if isinstance(point, Quantity) else short.code
        return (number,) == full.keys or [key for key in full.keys if key[0].isdigit()] == [number]
    lacks_day = question.wants_day and _has_day(full) and not _has_day(short)
    return short.covers(full) and not lacks_day


def _has_day(value: Value) -> bool:
    return any(isinstance(point, Date) and point.day for point in value.points)


def _items_cover(short: Answer, full: Answer, question: Question) -> bool:
    if len(short.items) != len(full.items):
        return False
    if question.wants_order:
        return all(item_covers(*pair, question) for pair in zip(short.items, full.items, strict=True))
    left = list(full.items)
    for item in short.items:
        match = (
            item
            if item in left
            else next((other for other in left if item_covers(item, other, question)), None)
        )
        if match is None:
            return False
        left.remove(match)
    return True


def _name_each_other(first: Answer, second: Answer, question: Question) -> bool:
    """Two clauses that name the same things agree, even if a different one was taken from each."""

    def names(one: Answer, other: Answer) -> bool:
        return all(
            any(
                item_covers(item, term, question) or item_covers(term, item, question)
                for term in other.others
            )
            for item in one.items
        )

    return len(first.items) == len(second.items) == 1 and names(first, second) and names(second, first)

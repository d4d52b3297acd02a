"""Looks up an equation by its signs alone, since those give it its role."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from uq_core.answers.amounts.algebra import (
    Formula,
    are_the_same,
    exclude_each_other,
    parse_formula,
    renamed_symbols,
    symbols_in,
)
from uq_core.answers.amounts.sampling import FUNCTION
from uq_core.answers.amounts.values import Value
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text
from uq_core.facts.statuses import FEWEST, Finding, status_from

_LONGEST_SYMBOL = 3  # signs, with its index
_MOST_COMPARED = 12  # equations of one text


def weighed_equations(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]
) -> Iterator[Finding]:
    """Those that are repeated or differ."""
    if not (stated := _equations(facts)):
        return
    own, explained = _equations(answer.details), _explained_letters(answer)
    theirs = {index: _equations(reply.details) for index, reply in replies.items()}
    for fact, ours in stated.items():
        evidence = [_evidence(index, ours, [*own.values()], its, explained) for index, its in theirs.items()]
        if status_from(evidence) != "not mentioned":
            yield fact, _with_one_label_each(evidence)


def _with_one_label_each(evidence: Sequence[Evidence]) -> list[Evidence]:
    """Replies that write one equation in several ways count together."""
    forms = {
        label: parse_formula(label) for label in sorted({each.label for each in evidence} - {""}, key=_rank)
    }
    first = {
        label: next(f for f in forms if f == label or are_the_same(forms[f], forms[label])) for label in forms
    }
    return [replace(each, label=first.get(each.label, "")) for each in evidence]


def _rank(label: str) -> tuple[bool, int, str]:
    return "_" in label, len(label), label


def _equations(details: Sequence[Detail]) -> dict[Detail, Formula]:
    every = ((d, parse_formula(d.item.formula)) for d in details if isinstance(d.item, Value))
    return dict([(detail, each) for detail, each in every if _is_general(each)][:_MOST_COMPARED])


def _is_general(equation: Formula) -> bool:
    """Each reply makes up its own function of x for an example. A rule for sin 2x is none."""
    return bool(equation.left and (symbols_in(equation.right) - {"x"} or re.match(FUNCTION, equation.left)))


def _explained_letters(answer: Text) -> set[str]:
    """Those that an equation has on its left, or that stand alone, as in "where c is the intercept"."""
    found = {symbol[0] for each in _equations(answer.details).values() for symbol in symbols_in(each.left)}
    for row, passage in enumerate(answer.claims.passages):
        formulas = [d.item for d in answer.details if d.row == row and d.is_code_or_formula]
        for letter in re.finditer(r"(?<![\w'/])(?<!\d )Δ?([^\W\d_])(?:_\w+|\d)?(?![\w'/])", passage.text):
            if not any(each.start <= letter.start() < each.end for each in formulas):
                found.add(letter[1].lower())
    return found


def _evidence(
    index: int, ours: Formula, own: Sequence[Formula], theirs: Mapping[Detail, Formula], explained: set[str]
) -> Evidence:
    """One other letter is a way of writing if the answer says what it stands for, and otherwise a slip."""
    # One that the answer has too is about something else, unless ours is that one rearranged.
    free = {
        place: each
        for place, each in theirs.items()
        if _are_solved_differently(ours, each) or not any(are_the_same(other, each) for other in own)
    }
    letters = {place: _renamed_letter(ours, each) for place, each in free.items()}
    for place, each in theirs.items():
        if are_the_same(ours, each) or letters.get(place) in explained:
            return Evidence(index, place.passage.text, "repeats")
    for place, each in free.items():
        if (letters[place] and ours.left == each.left) or exclude_each_other(ours, each):
            return Evidence(index, place.passage.text, "contradicts", place.text)
    return Evidence(index, "", "neither")


def _renamed_letter(ours: Formula, theirs: Formula) -> str | None:
    """If it is all that differs. A word has too many synonyms to tell."""
    renamed = [*(renamed_symbols(ours, theirs) or ())]
    return renamed[0][0] if len(renamed) == 1 and len(renamed[0]) <= _LONGEST_SYMBOL else None


def _are_solved_differently(ours: Formula, theirs: Formula) -> bool:
    return ours.symbols == theirs.symbols and symbols_in(ours.left) != symbols_in(theirs.left)


def replies_with_its_equation(answer: Text, replies: Collection[Text]) -> int | None:
    """How many have the first that it states, under any names. None unless it and two of them state one."""
    stating = [its for reply in replies if (its := [*_equations(reply.details).values()])]
    if not (own := [*_equations(answer.details).values()]) or len(stating) < FEWEST:
        return None
    return sum(any(are_the_same(own[0], e) or renamed_symbols(own[0], e) for e in its) for its in stating)

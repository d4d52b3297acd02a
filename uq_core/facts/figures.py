"""The entailment model can't convert, and takes "0.5 g" to contradict "500 mg". So it is shown one form."""

import re
from itertools import chain

from uq_core.answers.amounts.finding import bare_values
from uq_core.answers.amounts.values import Value


def in_the_figures_of(claim: str, said: str) -> str:
    """What a reply said, with each value that the claim has or rounds written as the claim writes it."""
    exact = (v for v in bare_values(claim, "en") if _has_other_forms(v, claim))
    forms = {v: claim[v.start : v.end] for v in exact}
    values = bare_values(said, "en")
    shared = {*map(_digits, forms.values())} & {_digits(said[v.start : v.end]) for v in values}
    for theirs in reversed(values):
        same = (ours for ours in forms if _are_one(ours, theirs))
        rounded = (ours for ours in forms if ours.reach and ours.rounds(theirs))
        form = next((forms[ours] for ours in chain(same, rounded)), None)
        if form and (theirs.code or shared.isdisjoint(map(_digits, (form, said[theirs.start : theirs.end])))):
            said = said[: theirs.start] + form + said[theirs.end :]
    return said


def _has_other_forms(value: Value, text: str) -> bool:
    is_a_decimal = "." in text[value.start : value.end]
    return bool(value.unit or value.is_date or ((value.code or is_a_decimal) and not value.formula))


def _are_one(ours: Value, theirs: Value) -> bool:
    """Also with more or fewer decimals, as 8.31 and 8.314 are."""
    are_alike = ours.unit == theirs.unit and len(ours.points) == len(theirs.points) == 1 and not ours.is_date
    return ours.matches(theirs) if are_alike else ours.covers(theirs) and theirs.covers(ours)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)

"""The entailment model can't convert, and takes "0.5 g" to contradict "500 mg". So it is shown one form."""

import re

from uq_core.answers.amounts.finding import bare_values


def in_the_figures_of(claim: str, said: str) -> str:
    """What a reply said, with each amount or time that the claim has too written as the claim writes it."""
    for ours in (each for each in bare_values(claim, "en") if each.unit or each.is_date):
        form = claim[ours.start : ours.end]
        same = [each for each in bare_values(said, "en") if each.covers(ours) and ours.covers(each)]
        if all(_digits(said[each.start : each.end]) != _digits(form) for each in same):
            for each in reversed(same):
                said = said[: each.start] + form + said[each.end :]
    return said


def _digits(text: str) -> list[str]:
    return re.findall(r"\d", text)

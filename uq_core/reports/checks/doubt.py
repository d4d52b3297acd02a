"""Where the doubt comes from, in plain words. It rests on the votes, so it can't contradict the histogram."""

from dataclasses import dataclass

from uq_core.data.results import Scored
from uq_core.reports.checks.verdict import percent, wording_matters


@dataclass(frozen=True)
class DoubtPart:
    name: str
    term: str
    value: float | None
    figure: str
    meaning: str


@dataclass(frozen=True)
class Doubt:
    chance: DoubtPart
    wording: DoubtPart
    wording_matters: bool
    is_unanimous: bool
    conclusion: str


def doubt_text(result: Scored) -> Doubt:
    split = result.vote_split
    matters = wording_matters(result)

    if split.aleatoric is None:
        chance = ("Not measured", "No wording has two answers to compare.")
    else:
        chance = (percent(split.aleatoric), "How often two answers to the same wording differed.")

    extra = split.epistemic_corrected
    if split.epistemic is None:
        wording = ("Not measured", "Only one wording has answers, so there is no other to compare.")
    elif extra is None:
        wording = (
            "Not measured",
            f"Answers to two wordings differed {percent(split.epistemic)} of the time, "
            "but with one answer each, wording can't be told from chance.",
        )
    elif matters:
        wording = (
            f"+{percent(max(extra, 0))}",
            "How much more often they differed when the wording did too.",
        )
    else:
        wording = (
            "Can't be told yet",
            f"Answers to two wordings differed {percent(extra + (split.aleatoric or 0))} of the time. "
            "With this many answers, chance alone could give that.",
        )
    return Doubt(
        DoubtPart("Changes when asked again", "aleatoric, AU", split.aleatoric, *chance),
        DoubtPart("Changes with the wording", "epistemic, EU", extra, *wording),
        matters,
        _is_unanimous(result),
        _conclusion(result),
    )


def _is_unanimous(result: Scored) -> bool:
    return len(result.groups) + bool(result.declined) == 1


def _conclusion(result: Scored) -> str:
    if wording_matters(result):
        return "The answer changes with the wording. Does yours say what you mean?"
    if _is_unanimous(result):
        where = " on the main point" * bool(result.facts_that("differs"))
        if result.groups and result.reading.answer and not result.agreeing:
            return (
                "The repeats agree with each other however it was asked. It is your answer that stands apart."
            )
        if result.vote_split.aleatoric is None:
            return f"No answer differed{where}, though each was asked for in other words."
        if result.vote_split.epistemic is None:
            return f"No answer differed{where} when it was asked again in the same words."
        return f"No answer differed{where}, whether asked again or in other words."
    if result.vote_split.aleatoric:
        return (
            "The same words got different answers, so any one answer is partly luck. "
            "Ask more to learn whether the wording matters too."
        )
    return "The answers differ, but these are too few to say why. Ask more to find out."

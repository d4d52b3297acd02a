"""Holds a figure against words that stand where one would: "£25" against "free", or "no limit"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.vocabulary import lowered, pattern
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.names import Term
from uq_core.answers.text_models import TextModels
from uq_core.facts.clauses import clauses_in
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text, repeat_of
from uq_core.facts.sections import LONGEST_SUBJECT
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against, if_enough

# These were chosen on the development answers of benchmarks/facts.py.
_RELATED, _SAME_POINT, _ECHO = 0.25, 0.35, 0.55  # cosines of two clauses
_LEANS, _AT_ODDS = 1.0, 8.0  # the log odds of a contradiction, summed over both directions
_HOPELESS = -4.0  # in the first direction
_MOST_READ = 3  # places in the answer


class Match(NamedTuple):
    closeness: float
    figure: Detail
    waiver: Detail  # a clause that says there is no such figure


def waived_figures(answer: Text, replies: Mapping[int, Text]) -> Iterator[Finding]:
    """A figure of the answer that the replies waive, or a waiver where they share a figure."""
    if not (models := answer.readers):
        return
    sample = sample_of(replies)
    found: dict[Detail, dict[int, Match]] = defaultdict(dict)
    for index, reply in sample.items():
        for match in _matches(answer, reply, models):
            found[match.figure].setdefault(index, match)
        for match in _matches(reply, answer, models):
            if sum(bool(repeat_of(match.figure, reply, other)) for other in sample.values()) >= FEWEST:
                found[match.waiver].setdefault(index, match)
    needed = max(FEWEST, len(sample) / 3)
    closest = {
        ours: max(m.closeness for m in found[ours].values()) for ours in found if len(found[ours]) >= needed
    }
    suspects = [ours for ours in closest if closest[ours] >= _SAME_POINT]
    suspects = [ours for ours in suspects if _is_alone(ours, answer, sample)]
    for ours in sorted(suspects, key=lambda ours: -closest[ours])[:_MOST_READ]:
        against = if_enough(needed, found[ours], lambda match: _odds(match, models) >= _LEANS)
        if any(_odds(m, models) >= _AT_ODDS and m.closeness >= _SAME_POINT for m in against.values()):
            theirs = {i: each.waiver if ours is each.figure else each.figure for i, each in against.items()}
            label = min((each.text for each in theirs.values()), key=lambda text: (len(text), text))
            yield ours, evidence_against({i: each.passage.text for i, each in theirs.items()}, replies, label)


def _matches(giving: Text, waiving: Text, models: TextModels) -> list[Match]:
    """The closest first. A text that has both the figure and the waiver shows that both can hold."""
    waivers = [each for each in _waivers(waiving) if not _is_echoed(each, giving)]
    figures = [each for each in _figures(giving) if waivers and not repeat_of(each, giving, waiving)]
    matches = (Match(_closeness(a, b, models), a, b) for a in figures for b in waivers)
    return sorted((each for each in matches if each.closeness >= _RELATED), key=lambda m: -m.closeness)


def _is_alone(ours: Detail, answer: Text, replies: Mapping[int, Text]) -> bool:
    is_a_figure = ours.kind == "value"
    return not any(
        repeat_of(ours, answer, r) if is_a_figure else _is_echoed(ours, r) for r in replies.values()
    )


def _is_echoed(waiver: Detail, other: Text) -> bool:
    models = other.models
    return bool(models and any(_closeness(waiver, each, models) >= _ECHO for each in _waivers(other)))


def _figures(text: Text) -> list[Detail]:
    """Amounts, and not dates or ranks."""
    return [
        each
        for each in text.details
        if isinstance(item := each.item, Value) and item.points and not (item.is_time or item.is_ordinal)
        if not (each.is_no_claim or item.is_implied or each.passage.kind in ("heading", "code"))
    ]


@lru_cache(maxsize=256)
def _waivers(text: Text) -> Sequence[Detail]:
    """Clauses and cells with no figure. The word list only saves the model from reading all the others."""
    found, figures = [], _figures(text)
    for row, passage in enumerate(text.claims.passages):
        is_said = passage.kind in ("paragraph", "item", "row") and not passage.text.endswith((":", "?"))
        cells = [(cell.start, cell.end) for cell in passage.cells]
        for start, end in (cells or clauses_in(passage.text)) if is_said else ():
            words = passage.text[start:end].rstrip(".")
            clause = Detail("term", Term((words,), words, start=start, end=start + len(words)), row, passage)
            if pattern("no_figure", "en").search(lowered(words)) and not any(map(clause.overlaps, figures)):
                found.append(clause)
    return found


def _said(detail: Detail) -> str:
    """Its clause under the label of its item, or its cell with the subject of its row."""
    text, at = detail.alone.passage.text, detail.alone.item.start
    if detail.passage.cells:
        return text
    start, end = next((each for each in clauses_in(text) if each[0] <= at < each[1]), (0, len(text)))
    label, colon, _ = text[:start].partition(": ")
    return (
        f"{label}: {text[start:end]}" if colon and len(label.split()) <= LONGEST_SUBJECT else text[start:end]
    )


def _closeness(first: Detail, second: Detail, models: TextModels) -> float:
    one, other = models.embed([_said(first), _said(second)])
    return round(float(one @ other), 3)


def _odds(match: Match, models: TextModels) -> float:
    figure, waiver = (as_sentence(_said(each)) for each in (match.figure, match.waiver))
    there = models.odds_against(waiver, figure)
    return there + models.odds_against(figure, waiver) if there > _HOPELESS else there

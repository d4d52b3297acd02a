"""Joins a round figure with the exact ones that it stands for: "about 8 billion" with "8.2 billion"."""

from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.comparing import Comparer
from uq_core.answers.replies.groups import Cluster, largest_first


def with_round_figures_placed(
    groups: list[Cluster], brought: Answer | None, comparer: Comparer
) -> list[Cluster]:
    """The answer under test takes in all that bear it out. Any other joins the largest group it may mean."""

    def has_the_answer(group: Cluster) -> bool:
        return bool(brought and comparer.either_covers(brought, group.fullest))

    def bears_out(group: Cluster) -> bool:
        return tested.items == group.fullest.items or comparer.rounds(tested, group.fullest)

    if not groups:
        return groups
    tested = brought or roundest(groups[0])
    bearing = [*filter(bears_out, groups)] if tested.is_round else []
    for group in bearing[1:]:
        bearing[0].absorb(group)
        bearing[0].fullest = bearing[0].named_by = tested
    ranked = sorted(largest_first(groups), key=lambda group: (-len(group.members), not has_the_answer(group)))
    for group in (each for each in ranked if each not in bearing and roundest(each).is_round):
        others = (each for each in ranked if each is not group and each.members)
        if exact := next((each for each in others if comparer.rounds(roundest(group), each.fullest)), None):
            exact.absorb(group)
    return largest_first(groups)


def roundest(group: Cluster) -> Answer:
    """Its figure is round if any member says so."""
    alike = (each for each in group.own if each.is_round and each.items == group.fullest.items)
    return next(alike, group.fullest)

"""Groups the answers of all the replies together: by rule first, and then with the models."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from uq_core.answers.amounts.values import Value
from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.cases import is_another_case
from uq_core.answers.replies.comparing import Comparer
from uq_core.answers.replies.explanations import agreement
from uq_core.answers.replies.groups import MEMBERS_ASKED, Cluster, largest_first
from uq_core.answers.replies.round_figures import roundest, with_round_figures_placed
from uq_core.answers.replies.rulings import Grouping
from uq_core.answers.replies.stating import are_at_odds, gives_another_role, goes_on_from, places_of, states

# Only the commonest answers are compared with the rest, which keeps time linear.
_COMPARED_BY_RULE = 40
_CANDIDATES = 3
_PARAPHRASED = 12
_TRIED, _TRIED_FOR_THE_USER = 2, 3  # members of a group that an explanation is compared with


def group_answers(answers: Sequence[Answer], brought: Answer | None, comparer: Comparer) -> Grouping:
    # Sorted, so that the order of the replies decides nothing.
    answers = sorted(answers, key=lambda answer: (answer.short, [p.text for p in answer.claims.passages]))
    groups = _with_statements_placed(_together(_by_their_spans(answers, comparer), comparer), comparer)
    groups = with_round_figures_placed(groups, brought, comparer)
    unsure = _unsure(groups, comparer) if groups else []
    groups = [group for group in groups if group not in unsure]
    if brought is None:
        return Grouping(groups, unsure, None, stands_apart=False)
    goes_along = comparer.rejecting and brought.claims not in comparer.rejecting
    home = None if goes_along else _home(brought, groups, comparer)
    if groups and _is_told_apart(brought, home or groups[0], comparer):
        return Grouping(groups, unsure, None, stands_apart=True)
    is_one_point = brought.form != "statement" and not (unsure and brought.is_one_of_many)
    differs = not home and (_differs(brought, groups[0], comparer) if groups else is_one_point)
    return Grouping(groups, unsure, home, differs)


def _is_an_alias(answer: Answer, group: Cluster, comparer: Comparer) -> bool:
    if comparer.question.kind == "place":  # "Ghent (Belgium)" and "Bruges (Belgium)" must stay apart
        return False
    return any(member.has_alias(answer) or answer.has_alias(member) for member in group.members)


def _is_told_apart(answer: Answer, group: Cluster, comparer: Comparer) -> bool:
    """Whether the group has other words for its own answer, and uses these for something else."""
    own = group.own[:MEMBERS_ASKED]
    if not (models := comparer.models) or any(comparer.either_covers(answer, member) for member in own):
        return False
    has_another_role = any(gives_another_role(member, answer, models) for member in own)
    return has_another_role and not is_another_case(answer, group, comparer)


def _unsure(groups: list[Cluster], comparer: Comparer) -> list[Cluster]:
    """Those that neither agree with the leading answer nor contradict it."""
    leader = groups[0]
    if len(leader.members) == 1 and 2 * sum(_is_a_guess(group.fullest) for group in groups) > len(groups):
        return groups[:]
    if leader.fullest.form == "statement" and len(leader.fullest.claims.passages) > 1:
        # A plain yes or no is better evidence than explanations that were found alike.
        leader = next((group for group in groups if group.fullest.form == "pick"), leader)
    unsure = [
        group
        for group in groups
        if group is not leader
        and (not _differs(group.fullest, leader, comparer) or _may_be_misread(group, leader, comparer))
    ]
    if unsure and len(unsure) == len(groups) - 1 and len(leader.members) == 1:  # then none leads
        return [g for g in groups if g.fullest.form == "statement" or g.fullest.is_one_of_many]
    return unsure


def _is_a_guess(answer: Answer) -> bool:
    """Outside English, the span model's pick among a reply's words needs another reply to bear it out."""
    is_exact = all(isinstance(item, Value) for item in answer.items)
    return answer.is_one_of_many and answer.claims.language != "en" and not (is_exact or answer.is_in_bold)


def _may_be_misread(group: Cluster, leader: Cluster, comparer: Comparer) -> bool:
    """One reply alone is no vote against an answer that it gives too."""
    is_alone = len(group.members) == 1 < len(leader.members)
    forms = {member.short: member for member in leader.own}
    return is_alone and any(goes_on_from(group.fullest, form, comparer) for form in forms.values())


def _by_their_spans(answers: Sequence[Answer], comparer: Comparer) -> list[Cluster]:
    equal: dict[object, Cluster] = {}
    for answer in answers:
        equal.setdefault(answer.key, Cluster(answer)).members.append(answer)
    groups = largest_first(equal.values())
    for larger, smaller in _pairs(groups, _COMPARED_BY_RULE):
        first, second = larger.fullest, smaller.fullest
        if comparer.covers(first, second) and comparer.covers(second, first):
            larger.absorb(smaller)
    for larger, smaller in _pairs(largest_first(groups)[:_PARAPHRASED], _CANDIDATES):
        first, second = larger.fullest, smaller.fullest
        is_alike = not comparer.either_covers(first, second) and comparer.is_paraphrase(first, second)
        sides = (second, larger), (first, smaller)
        if any(_is_an_alias(*side, comparer) for side in sides) or (
            is_alike and not any(_is_told_apart(*side, comparer) for side in sides)
        ):
            larger.absorb(smaller)
    return _with_vague_ones_placed(largest_first(groups), comparer)


def _with_vague_ones_placed(groups: list[Cluster], comparer: Comparer) -> list[Cluster]:
    """A vaguer answer joins a fuller one only if it is clear which: "Adams" joins neither of two Adamses."""
    fuller: dict[Cluster, list[Cluster]] = {group: [] for group in groups}
    for pair in _pairs(groups, _COMPARED_BY_RULE):
        for short, full in (pair, pair[::-1]):
            if comparer.covers(short.fullest, full.fullest):
                fuller[short].append(full)
    for group, candidates in fuller.items():
        fullest = [other for other in candidates if other.members and not fuller[other]]
        pairs = combinations(fullest[:_CANDIDATES], 2)
        if len(fullest) == 1:
            fullest[0].absorb(group)
        elif all(comparer.are_compatible(one.fullest, other.fullest) for one, other in pairs):
            for other in fullest:
                group.absorb(other)
    return largest_first(groups)


def _pairs(groups: Sequence[Cluster], leaders: int) -> Iterator[tuple[Cluster, Cluster]]:
    """Each of the first groups with each later one, while both still have members."""
    for rank, larger in enumerate(groups[:leaders]):
        yield from ((larger, other) for other in groups[rank + 1 :] if larger.members and other.members)


def _together(groups: list[Cluster], comparer: Comparer) -> list[Cluster]:
    """A reply that states a commoner candidate, and no rival in its role, votes for that candidate."""

    def stated_by(candidate: Cluster) -> int:
        others = (reply for group in groups if group is not candidate for reply in group.members)
        return len(candidate.members) + sum(bool(places_of(candidate.fullest, reply)) for reply in others)

    candidates = [group for group in groups if group.fullest.items][:_CANDIDATES]
    candidates.sort(key=stated_by, reverse=True)
    for rank, candidate in enumerate(candidates):
        for other in groups:
            # Every worked answer states its steps, but one reply's step is not what the rest answered.
            is_ahead = other in candidates[:rank] and len(other.members) > len(candidate.members)
            if other is candidate or is_ahead or not candidate.members:
                continue
            stated, own = candidate.plainest(), other.own
            moving = [
                r for r in own if states(r, stated, comparer) or is_another_case(r, candidate, comparer)
            ]
            if len(moving) == len(own):  # those that had joined it follow
                moving = other.members
            other.members = [reply for reply in other.members if reply not in moving]
            candidate.members += moving
            candidate.joined += moving
    labelled: dict[str, Cluster] = {}
    for group in largest_first(groups):
        if (first := labelled.setdefault(group.label(), group)) is not group:  # a label names one group
            first.absorb(group)
    return largest_first(groups)


def _with_statements_placed(groups: list[Cluster], comparer: Comparer) -> list[Cluster]:
    """A statement joins the first group that it agrees with, and links it with any other such group."""
    placed = [group for group in groups if group.fullest.form != "statement"]
    for group in [group for group in groups if group not in placed]:
        leading = largest_first(placed)[:_CANDIDATES]
        home, *others = [each for each in leading if _agreement(group.fullest, each, comparer)] or [group]
        if home is group:
            placed.append(group)
            continue
        if home.fullest.form != "statement":
            home.joined += group.members
        home.absorb(group)
        for other in others:
            are_statements = other.fullest.form == home.fullest.form == "statement"
            if are_statements and not _differs(other.fullest, home, comparer):
                home.absorb(other)
    return largest_first(placed)


def _agreement(
    answer: Answer, group: Cluster, comparer: Comparer, *, is_the_users: bool = False
) -> bool | None:
    if not comparer.models:
        return None
    tried = _TRIED_FOR_THE_USER if is_the_users else _TRIED
    statements = {member.text: member for member in group.members if member.form == "statement"}
    members = [*statements.values()][:tried] if group.fullest.form == "statement" else [group.fullest]
    return agreement(answer, members, comparer.question, comparer.models, is_the_users=is_the_users)


def _differs(answer: Answer, group: Cluster, comparer: Comparer) -> bool:
    """Short answers that are not the same differ. A statement, or one point of many, must contradict."""
    if answer.claims in comparer.rejecting and any(m.claims in comparer.rejecting for m in group.members):
        return False
    if "statement" in (answer.form, group.fullest.form):
        return _agreement(answer, group, comparer) is False
    return not group.plainest().is_one_of_many or are_at_odds(answer, group.plainest(), comparer)


def _home(answer: Answer, groups: list[Cluster], comparer: Comparer) -> Cluster | None:
    def has_it(group: Cluster) -> bool:
        own_spans = (member.key for member in group.own)
        return answer.key in own_spans or any(answer.claims is member.claims for member in group.members)

    def is_explained_alike(group: Cluster) -> bool | None:
        has_a_statement = "statement" in (answer.form, group.fullest.form)
        return has_a_statement and _agreement(answer, group, comparer, is_the_users=True)

    def is_stated_by_most(group: Cluster) -> bool:
        asked = group.members[:MEMBERS_ASKED]
        stating = (comparer.either_covers(each, answer) or states(each, answer, comparer) for each in asked)
        return 2 * sum(stating) > len(asked)

    leading = groups[:_CANDIDATES]
    tests: tuple[tuple[list[Cluster], Callable[[Cluster], bool | None]], ...] = (
        (groups[:1], lambda group: has_it(group) or states(answer, group.plainest(), comparer)),
        (groups, has_it),
        (groups, lambda group: comparer.covers(answer, group.fullest)),
        (groups, lambda group: comparer.covers(group.fullest, answer)),
        (groups, lambda group: comparer.rounds(answer, group.fullest)),
        (groups, lambda group: comparer.rounds(roundest(group), answer)),
        (leading, lambda group: _is_an_alias(answer, group, comparer)),
        (leading, lambda group: comparer.is_paraphrase(group.fullest, answer)),
        (leading, lambda group: states(answer, group.plainest(), comparer)),
        (leading, is_stated_by_most),
        (leading, lambda group: is_another_case(answer, group, comparer)),
        (leading, is_explained_alike),
    )
    return next((group for among, agrees in tests for group in among if agrees(group)), None)

"""What other chatbots said, in words. It never says who is right."""

from collections.abc import Sequence
from dataclasses import replace

from uq_core.data.readings import Fact
from uq_core.data.results import Opinion, Scored
from uq_core.data.votes import Group, leaders
from uq_core.reports.checks.facts import named, quoted, tally

_MOST_QUOTED = 3


def dispute(main: str, result: Scored) -> str:
    """As in "ChatGPT sticks to “1984”, but Claude and Gemini both say “2021”"."""
    against = result.dissenters
    facts = [fact for each in against if 2 * each.agreeing >= each.votes for fact in disputed_facts(each)]
    own = result.top_answer if result.sentences is None else None
    held = facts[0].text if facts and len(facts) >= len(against) else own
    said = _what_they_say(against, held)
    return f"{main} sticks to {quoted(held) if held else 'its answer'}, but {said}."


def others_line(result: Scored) -> str:
    agreeing = [_how_often(each) for each in result.others if each.stance == "agrees"]
    whose = "yours" if result.reading.answer else "its commonest one"
    is_on_the_main_point = any(map(_gives_another_answer, result.dissenters))
    unlike = ", unlike your answer" * bool(is_on_the_main_point and not result.reading.replies)
    parts = [_what_they_say(result.dissenters) + unlike] if result.dissenters else []
    unbacked = _unbacked(result) if agreeing else []
    same = "made the same main point as" if unbacked else "gave the same answer as"
    parts += [f"{_listed(agreeing)} {same} {whose}"] if agreeing else []
    if unclear := [each for each in result.others if each.stance == "unclear"]:
        parts.append(f"{_what_they_say(unclear)}, which may or may not mean the same")
    if not (parts or result.reading.answer) and (
        answering := [each for each in result.others if each.groups]
    ):
        return f"{_what_they_say(answering)}."
    if not parts:
        return "No other chatbot gave an answer that could be compared."
    return f"{'; '.join(parts)}." + (f" No other chatbot gave {named(unbacked)}." if unbacked else "")


def _how_often(opinion: Opinion) -> str:
    is_partly = 0 < opinion.agreeing < opinion.votes
    return opinion.name + f" ({opinion.agreeing} of {opinion.votes} times)" * is_partly


def _unbacked(result: Scored) -> list[Fact]:
    """The same main point vouches for no detail. What the verdict names for another reason is left out."""
    theirs = [fact for each in result.others for fact in each.facts if fact.same or fact.others]
    return [
        fact
        for fact in result.facts or ()
        if fact.status != "differs" and (fact.same or not result.reading.replies)
        if not any(map(fact.overlaps, theirs))
    ]


def disputed_facts(opinion: Opinion) -> list[Fact]:
    return [
        fact for fact in opinion.facts if fact.status == "differs" and (fact.others or fact.is_a_missing_work)
    ]


def shown_facts(result: Scored) -> list[Fact]:
    """A fact that another chatbot disputes differs, however often its own chatbot repeats it."""
    facts = list(result.facts or ())
    for theirs in (fact for opinion in result.others for fact in disputed_facts(opinion)):
        is_new = theirs.kind == "claim" or not any(map(theirs.overlaps, facts))
        if is_new and disputing(theirs, result) and theirs.key not in {fact.key for fact in facts}:
            facts.append(replace(theirs, evidence=()))  # nothing was asked of its own chatbot's replies
    return [replace(f, status="differs", is_corrected=False) if disputing(f, result) else f for f in facts]


def fact_line(fact: Fact, result: Scored) -> str:
    return f"{quoted(fact.text)}: {full_tally(fact, result)}"


def full_tally(fact: Fact, result: Scored) -> str:
    """A fact that only another chatbot brought up has no tally of its own."""
    disputes = disputes_of(fact, result)
    if not (disputes and fact.evidence):
        return disputes or tally(fact)
    if fact.others:
        return f"{tally(fact)}; {disputes}"
    return f"{disputes}; the chatbot being checked has it {tally(fact)}"


def disputes_of(fact: Fact, result: Scored) -> str:
    """What other chatbots give in its place, or nothing."""
    return ", ".join(
        f"{name} says {_against(theirs, is_named=True)}" for name, theirs in disputing(fact, result)
    )


def disputing(fact: Fact, result: Scored) -> list[tuple[str, Fact]]:
    """Each other chatbot that disputes it, and the fact as that one's replies have it.

    Not one whose replies the fact's own tally already counts.
    """
    return [
        (opinion.name, theirs)
        for opinion in result.dissenters
        if not (opinion.gave_the_votes and fact.evidence)
        for theirs in disputed_facts(opinion)
        # Where it differs it may be named more fully, as "12 lessons" for "12".
        if fact.overlaps(theirs) and (fact.kind == "claim") == (theirs.kind == "claim")
    ]


def _what_they_say(against: Sequence[Opinion], already_named: str | None = None) -> str:
    by_saying: dict[str, list[str]] = {}
    for each in against:
        by_saying.setdefault(_saying(each, already_named), []).append(each.name)
    verbs = {1: "says", 2: "both say"}
    return ", and ".join(
        f"{_listed(names)} {verbs.get(len(names), 'all say')} {saying}" for saying, names in by_saying.items()
    )


def _saying(opinion: Opinion, already_named: str | None) -> str:
    facts = disputed_facts(opinion)
    if _gives_another_answer(opinion):
        return _either(opinion.groups)
    return _against(facts[0], is_named=facts[0].text == already_named) if facts else "otherwise"


def _against(fact: Fact, *, is_named: bool) -> str:
    if fact.is_a_missing_work:
        return f"nothing about {'it' if is_named else named([fact])}"
    rivals = [Group(*each) for each in fact.others]
    rival, link = ("otherwise", "about") if fact.kind == "claim" else (_either(rivals), "in place of")
    return rival if is_named else f"{rival} {link} {named([fact])}"


def _either(groups: Sequence[Group]) -> str:
    """A chatbot that wavers is not quoted by one of its answers."""
    tied = [quoted(group.label) for group in leaders(groups)]
    return " or ".join(tied) if len(tied) <= _MOST_QUOTED else "other things"


def _gives_another_answer(opinion: Opinion) -> bool:
    return 2 * opinion.agreeing < sum(group.count for group in opinion.groups)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))

"""What other chatbots said, in words. It never says who is right."""

from collections.abc import Sequence

from uq_core.data.readings import Fact
from uq_core.data.results import Opinion, Scored
from uq_core.reports.checks.facts import named, quoted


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
    parts += [f"{_listed(agreeing)} gave the same answer as {whose}"] if agreeing else []
    if unclear := [each for each in result.others if each.stance == "unclear"]:
        parts.append(f"{_what_they_say(unclear)}, which may or may not mean the same")
    if not parts:
        return "No other chatbot gave an answer that could be compared."
    unbacked = _unbacked(result) if agreeing else []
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
    return [fact for fact in opinion.facts if fact.status == "differs" and fact.others]


def disputes_of(fact: Fact, result: Scored) -> str:
    """What other chatbots give in its place, or nothing."""
    against = ((each, disputed_facts(each)) for each in result.dissenters)
    return ", ".join(
        f"{opinion.name} says {'otherwise' if theirs.kind == 'claim' else quoted(theirs.others[0][0])}"
        for opinion, facts in against
        for theirs in facts
        # Where it differs it may be named more fully, as "12 lessons" for "12".
        if fact.overlaps(theirs) and (fact.kind == "claim") == (theirs.kind == "claim")
    )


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
        return quoted(opinion.top_answer) if opinion.top_answer else "other things"
    if not facts:
        return "otherwise"
    fact = facts[0]
    rival, link = (
        ("otherwise", "about") if fact.kind == "claim" else (quoted(fact.others[0][0]), "in place of")
    )
    return rival if fact.text == already_named else f"{rival} {link} {named([fact])}"


def _gives_another_answer(opinion: Opinion) -> bool:
    return 2 * opinion.agreeing < sum(group.count for group in opinion.groups)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))

"""The verdict in plain words. It speaks of agreement, and never calls an answer correct or true."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from uq_core.chatbots.services import chatbot_name
from uq_core.checks.assessing import main_name, notes_on, transcript_of
from uq_core.checks.fact_questions import open_facts
from uq_core.data.checks import Check, Summary
from uq_core.data.readings import Fact, FactStatus, Sentence, SentenceStatus
from uq_core.data.results import Scored, Verdict
from uq_core.data.votes import Group, leaders
from uq_core.facts.statuses import FEWEST
from uq_core.maths.uncertainty import SIGNIFICANCE
from uq_core.maths.votes import MIN_VOTES, MIXED_FROM
from uq_core.reports.checks.facts import named, quoted, replies, tally, written_in
from uq_core.reports.checks.others import dispute, others_line

_SHORT_ANSWER = 8  # words

_NEXT_STEPS: dict[Verdict, str] = {
    "consistent": "It sticks to its answer. If it matters, still look it up in a source you trust.",
    "disputed": "Nothing here says which of them is right. Look it up before you rely on it.",
    "mixed": "It wavers. Look this up before you rely on it.",
    "inconsistent": "Don't rely on this answer. Look it up in a source you trust.",
    "declined": "Try a source you trust, or add detail to the question.",
    "second opinion": "This shows what another chatbot says, not whether yours would stick to its answer. "
    "To learn that, check yours by copy and paste.",
}


@dataclass(frozen=True)
class VerdictText:
    word: str
    headline: str
    confidence: str | None
    next_step: str


def percent(share: float) -> str:
    """Never rounds to all or nothing unless it is."""
    rounded = round(100 * share)
    return f"{min(max(rounded, 1), 99) if 1e-9 < share < 1 - 1e-9 else rounded}%"


def wording_matters(result: Scored) -> bool:
    return result.wording_p_value is not None and result.wording_p_value <= SIGNIFICANCE


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def verdict_text(check: Check, result: Scored) -> VerdictText:
    word = result.verdict.capitalize()
    confidence = None
    if result.verdict == "too few answers" and (result.unread or _is_by_facts(result)):
        word = "Couldn't compare"
    elif result.verdict == "second opinion":
        asked = [each.name for each in result.others if each.stance != "silent"] or [
            chatbot_name(check.plan.chatbot)
        ]
        word = f"A second opinion from {', '.join(asked)}"
    elif result.confidence is not None and result.confidence_range is not None:
        low, high = (percent(end) for end in result.confidence_range)
        confidence = (
            f"Confidence {percent(result.confidence)} (likely range {low} to {high}). "
            f"This is how much {'its own' if result.others else 'the'} answers agree"
            f"{' with yours' * bool(result.reading.answer)}"
            f"{' on the main point' * bool(result.facts_that('differs'))}, "
            "not the chance that they are right."
        )
    if result.verdict == "consistent" and result.dissenters:
        word = "Consistent, but another chatbot differs"
    next_step = _next_step(check, result)
    if stakes := next((note for note in notes_on(check) if note.kind == "high_stakes"), None):
        alone = "Don't act on this alone, however well the answers agree."
        next_step = f"{alone if next_step == _NEXT_STEPS['consistent'] else next_step} {stakes.advice}"
    elif result.verdict == "consistent" and not result.others:
        next_step += " Next, ask another chatbot."
    written = written_in(transcript_of(check))
    return VerdictText(word, written(headline(result, main_name(check))), confidence, next_step)


def reservations(summary: Summary) -> list[str]:
    """What a line of History must say beside the one word of its verdict."""
    found = [f"the replies differ on {quoted(summary.differing)}"] if summary.differing else []
    found += [f"another answer from {summary.dissenters}"] if summary.dissenters else []
    return [*found, f"{counted(summary.unchecked, 'fact')} unchecked"] if summary.unchecked else found


def headline(result: Scored, main: str | None) -> str:
    if result.verdict == "disputed":
        return dispute(main or "The chatbot", result)
    if result.verdict != "second opinion":
        return _on_its_own(result) + (f" {others_line(result)}" if result.others else "")
    if not result.reading.replies:
        return others_line(result)
    if len(result.others) <= 1:
        return _on_its_own(result)
    # The votes are those of one chatbot among several, so they can't lead.
    return f"{others_line(result)} From {result.others[0].name} alone: {_on_its_own(result)}"


def _on_its_own(result: Scored) -> str:
    """The facts that differ lead, unless the main point itself fails. Those that nobody repeated close."""
    differing = _beside_the_votes(result, "differs")
    parts = [f"{quoted(fact.text)} differs: {tally(fact)}." for fact in differing[:2]]
    parts += [f"Also differing: {named(differing[2:])}."] if differing[2:] else []
    whole = _on_the_whole(result)
    if differing and result.confidence is not None:
        whole = f"On the main point, {whole[0].lower()}{whole[1:]}"
    has_failed = result.confidence is not None and result.confidence < MIXED_FROM
    parts = [whole, *parts] if has_failed else [*parts, whole]
    unsettled = _beside_the_votes(result, "not mentioned")
    # One reply can't make a fact differ, but it is not silence either.
    doubted = [fact for fact in unsettled if fact.others and fact.kind != "claim" and not has_failed]
    parts += [f"{quoted(fact.text)} is unsettled: {tally(fact)}." for fact in doubted[:2]]
    parts += [f"Also unsettled: {named(doubted[2:])}."] if doubted[2:] else []
    unchecked = [fact for fact in unsettled if not fact.same and fact not in doubted]
    other_replies = result.votes + result.unread - result.declined - (result.examined is not None)
    if unchecked and other_replies > 0 and not has_failed:
        parts.append(f"No other reply{' of its own' * bool(result.others)} gave {named(unchecked)}.")
    return " ".join(parts)


def _beside_the_votes(result: Scored, status: FactStatus) -> list[Fact]:
    """Without the short answer itself, where the count of votes says the same."""
    facts = result.facts_that(status)
    if not facts or result.confidence in (None, 1):
        return facts
    own = (result.reading.answer or result.reading.replies[result.examined or 0]).short
    is_short = 0 < len(own.split()) <= _SHORT_ANSWER
    return [
        fact
        for fact in facts
        if not (
            is_short
            and not fact.possible_rival  # a round figure votes for the exact one, without giving it
            and (fact.text.lower() in own.lower() or (fact.kind == "claim" and fact.text.startswith(own)))
        )
    ]


def _is_by_facts(result: Scored) -> bool:
    is_unread = result.reading.answer is not None and result.reading.answer.kind == "unread"
    lacks_votes = result.confidence is None and result.verdict in ("consistent", "disputed")
    return result.facts is not None and (result.sentences is not None or is_unread or lacks_votes)


def _on_the_whole(result: Scored) -> str:
    if _is_by_facts(result) and result.votes + result.unread > result.declined:
        return _on_facts(result)
    if result.unread and result.confidence is None:
        return f"{result.unread} of {replies(result.votes + result.unread)} could not be read or compared."
    if not result.votes:
        return "No usable answer came back."
    if result.declined == result.votes:
        return f"It declined to answer {result.declined} of {counted(result.votes, 'time')}."
    if result.sentences is not None:
        return _on_sentences(result.sentences)
    rest = f"; {result.declined} declined" if result.declined else ""
    rest += f"; {result.unread} more could not be read" if result.unread else ""
    if result.reading.answer is not None:
        return f"{_on_own_answer(result)}{rest}."
    first, *tied = leaders(result.groups)
    lead = f"{first.count} of {counted(result.votes, 'answer')} said {_quoted(first)}"
    if len(tied) > 2:
        return f"A tie: no answer came up more than {counted(first.count, 'time')} in {result.votes}{rest}."
    if tied:
        return f"A tie: {lead}{''.join(f', {group.count} said {_quoted(group)}' for group in tied)}{rest}."
    return f"{lead}{rest}."


def _on_own_answer(result: Scored) -> str:
    own = result.reading.answer.group if result.reading.answer else None
    others = [group for index, group in enumerate(result.groups) if index != own]
    repeats = counted(result.votes, "repeat")
    if not others:
        return f"{result.agreeing} of {repeats} agreed with yours"
    rival = f"{others[0].count} said {_quoted(others[0])}"
    if 2 * result.agreeing > result.votes:
        differing = sum(group.count for group in others)
        return f"{differing} of {repeats} disagreed with yours ({rival}); {result.agreeing} agreed"
    return (
        f"{f'Only {result.agreeing}' if result.agreeing else 'None'} of {repeats} agreed with yours; {rival}"
    )


def _on_facts(result: Scored) -> str:
    counts = Counter(fact.status for fact in result.facts or ())
    worst_first: tuple[FactStatus, ...] = ("differs", "not mentioned", "repeated")
    parts = [
        f"{counts[s]} {'differ' if s == 'differs' and counts[s] > 1 else s}" for s in worst_first if counts[s]
    ]
    said = [f"Of {counted(counts.total(), 'fact')} in the answer: {', '.join(parts)}."] if parts else []
    alike = result.agreeing - (result.examined is not None)
    if (against := _explaining_otherwise(result)) or (_is_compared(result) and not parts):
        rest = f", and {result.unread} could not be compared" * bool(result.unread)
        said.append(f"{replies(alike)} explained it the same way, {against} another way{rest}.")
    elif result.verdict in ("consistent", "disputed") and counts["repeated"] < FEWEST:
        said.insert(0, "As a whole, it reads much like the other replies.")
    said += [f"{result.declined} declined to answer."] * bool(result.declined)
    return " ".join(said) or "The answer has no facts that could be compared."


def _is_compared(result: Scored) -> bool:
    return result.reading.answer.kind == "answer" if result.reading.answer else bool(result.groups)


def _explaining_otherwise(result: Scored) -> int:
    return result.votes - result.declined - result.agreeing if _is_compared(result) else 0


def _on_sentences(sentences: Sequence[Sentence]) -> str:
    counts = Counter(sentence.status for sentence in sentences)
    claims = len(sentences) - counts["not a claim"]
    if not claims:
        return "The answer makes no claim that can be checked."
    worst_first: tuple[SentenceStatus, ...] = ("contradicted", "not mentioned", "repeated")
    parts = [f"{counts[status]} {status}" for status in worst_first if counts[status]]
    return f"Of {counted(claims, 'statement')} in the answer: {', '.join(parts)}."


def _next_step(check: Check, result: Scored) -> str:
    if check.problem and result.others and not result.votes + result.unread:
        return f"{chatbot_name(check.plan.chatbot)} gave no reply. Once that is mended, press Continue."
    if result.verdict == "mixed" and result.facts_that("differs"):
        return "Look up what differs before you rely on this answer."
    if (
        result.verdict == "too few answers"
        and _is_by_facts(result)
        and result.votes + result.unread >= MIN_VOTES
    ):
        below = "Ask about its facts below, or look" if open_facts(check) else "Look"
        return f"Too little of it came up again to say that the replies agree with it. {below} it up."
    more = "paste more replies" if check.plan.by_hand else "ask more"
    if result.verdict == "too few answers" and result.unread:
        return f"Say below what each unread reply answered, or {more}."
    if result.verdict == "too few answers":
        return f"It takes at least {MIN_VOTES} usable answers to say anything, so {more}."
    if result.verdict == "consistent" and any(
        each.stance in ("differs", "unclear") for each in result.others
    ):
        return "It sticks to its answer, but not every chatbot gives it. Look it up before you rely on it."
    if result.verdict == "consistent" and _is_by_facts(result) and _explaining_otherwise(result) >= FEWEST:
        return (
            "Much of it came up again, but some replies make another point. Read them before you rely on it."
        )
    if result.facts is None and result.sentences is not None and result.verdict in ("mixed", "inconsistent"):
        return "Look up each sentence marked contradicted or not mentioned before you rely on it."
    has_few_repeats = _is_by_facts(result) and len(result.facts_that("repeated")) < FEWEST
    if result.verdict == "consistent" and has_few_repeats:
        return "The replies read alike, but that is a rough test. Read them, and look it up if it matters."
    if result.verdict == "consistent" and (unchecked := result.facts_that("not mentioned")):
        left = counted(len(unchecked), "fact")
        return f"What could be compared came up again, but {left} went unchecked. Look up any that matter."
    if result.verdict == "consistent" and result.sentences is None and wording_matters(result):
        return "It mostly gives this answer, but some wordings change it. Look it up before you rely on it."
    return _NEXT_STEPS[result.verdict]


def _quoted(group: Group) -> str:
    return quoted(group.label)

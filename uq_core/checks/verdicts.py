"""The verdict, from the votes and from the facts."""

from collections import Counter
from collections.abc import Sequence

from uq_core.data.readings import Fact, Reading, ReadReply, Sentence
from uq_core.data.results import Verdict
from uq_core.facts.examining import Examination
from uq_core.facts.statuses import FEWEST, status_of
from uq_core.facts.whole import odds_of_agreeing
from uq_core.maths.votes import MIN_VOTES, verdict_for

_ENOUGH_OF_THE_FACTS, _MOST_OF_THE_FACTS = 0.25, 0.6
_MOST_LONE_NAMES = 3
# Log odds, chosen on the development rows of benchmarks/facts.py.
_NOT_AT_ODDS, _LIKELY_ALIKE, _SURELY_ALIKE = -1.0, 0.6, 1.5


def has_enough_votes(reading: Reading) -> bool:
    """A few votes say nothing for a larger number of replies that could not be read."""
    votes = sum(reply.is_vote for reply in reading.replies)
    return votes >= max(MIN_VOTES, sum(reply.kind == "unread" for reply in reading.replies))


def verdict_on_votes(reading: Reading, confidence: float | None, facts: Sequence[Fact]) -> Verdict:
    differs = any(fact.status == "differs" for fact in facts)
    if confidence is not None:
        verdict = verdict_for(confidence)
        return "mixed" if differs and verdict == "consistent" else verdict
    if has_enough_votes(reading) and not reading.labels:
        return "declined"
    return "mixed" if differs and _shown(reading) >= MIN_VOTES else "too few answers"


def verdict_on_facts(
    reading: Reading, own: ReadReply | None, facts: Sequence[Fact], found: Examination
) -> Verdict:
    """For an explanation. Silence is no disagreement, but enough must have been repeated."""
    declined = sum(reply.kind == "declined" for reply in reading.replies)
    if _shown(reading) < MIN_VOTES:
        return "too few answers"
    if declined == _shown(reading):
        return "declined"
    facts = [fact for fact in facts if fact.counts]
    statuses = Counter(fact.status for fact in facts)
    compared = [
        r.group == own.group for r in reading.replies if own and own.kind == "answer" and r.group is not None
    ]
    as_a_whole = status_of(compared.count(True), compared.count(False))
    # The grouping of explanations is rough. It gives way to many exact facts, or to good odds as a whole.
    do_facts_hold = statuses["repeated"] > MIN_VOTES and statuses["repeated"] >= _MOST_OF_THE_FACTS * len(
        facts
    )
    is_by_yes_or_no = sum(reply.short in ("Yes", "No") for reply in reading.replies) >= FEWEST

    def gives_way() -> bool:
        return not reading.has_two_camps and (
            do_facts_hold
            or (not is_by_yes_or_no and (found.is_its_equation_shared or _is_surely_alike(facts, found)))
        )

    if statuses["differs"] or (as_a_whole == "differs" and not gives_way()):
        holds = statuses["repeated"] + compared.count(True) >= statuses["differs"] + compared.count(False)
        return "mixed" if holds else "inconsistent"
    if 3 * declined >= _shown(reading):
        return "mixed"
    if reading.has_two_camps:
        return "consistent" if as_a_whole == "repeated" else "too few answers"
    if is_by_yes_or_no and as_a_whole != "repeated" and not do_facts_hold:
        return "too few answers"  # a yes and a no may share a few
    main_point = own.short if own and own.group is None else ""
    is_main_point_lone = any(fact.text in main_point and not fact.same for fact in facts)
    is_borne_out = not is_main_point_lone and _is_borne_out(facts, found, compared.count(True))
    return "consistent" if is_borne_out else "too few answers"


def _is_borne_out(facts: Sequence[Fact], found: Examination, agreeing: int) -> bool:
    """With few repeats it needs better odds as a whole. If the models can't read it, repeats decide."""
    works = sum(fact.kind == "citation" and fact.status == "repeated" for fact in facts)
    claims = sum(sentence.status != "not a claim" for sentence in found.sentences)
    if works == len(facts) >= max(claims, MIN_VOTES):  # a bare list of works has no point to read
        return True
    if found.with_its_equation == 0:  # that is its main point, however alike the words around it are
        return False
    if found.is_its_equation_shared:
        return _has_odds_of(_NOT_AT_ODDS, found)
    if not _has_enough(facts, found.sentences, agreeing):
        return _is_surely_alike(facts, found)
    return _has_odds_of(_LIKELY_ALIKE, found)


def _has_odds_of(least: float, found: Examination) -> bool:
    signs = found.whole()
    return signs is None or odds_of_agreeing(signs) >= least


def _is_surely_alike(facts: Sequence[Fact], found: Examination) -> bool:
    """A made-up biography reads much like vague replies, but has many names of its own."""
    lone_names = sum(fact.kind in ("name", "citation") and not fact.same for fact in facts)
    signs = found.whole() if lone_names <= _MOST_LONE_NAMES else None
    return signs is not None and odds_of_agreeing(signs) >= _SURELY_ALIKE


def _has_enough(facts: Sequence[Fact], sentences: Sequence[Sentence], agreeing: int) -> bool:
    """A fact that three replies give counts twice."""
    repeated = [fact for fact in facts if fact.status == "repeated"]
    repeats = sum(1 + (fact.same >= MIN_VOTES) for fact in repeated)
    repeats += agreeing + sum(sentence.status == "repeated" for sentence in sentences)
    return repeats >= FEWEST and (
        len(facts) <= MIN_VOTES or len(repeated) >= _ENOUGH_OF_THE_FACTS * len(facts)
    )


def _shown(reading: Reading) -> int:
    return sum(reply.kind != "unusable" for reply in reading.replies)

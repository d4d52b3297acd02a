"""Do other chatbots agree? Each counts once, however often it was asked, and none by its name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from uq_core.answers.agreement import trust_in
from uq_core.answers.amounts.finding import find_values
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.reader import read
from uq_core.answers.replies.asserting import asserts
from uq_core.answers.text_models import TextModels
from uq_core.checks.regrouping import Regrouping, regrouped
from uq_core.data.readings import Fact, Reading
from uq_core.data.results import Opinion, Scored, Stance, Verdict
from uq_core.data.transcript import Transcript, Wording
from uq_core.data.votes import count_votes, winner
from uq_core.facts.examining import examine
from uq_core.facts.known_rivals import with_known_rivals
from uq_core.facts.statuses import FEWEST

# Chosen on the working two thirds of benchmarks/other_chatbots.py.
_OWN_WEIGHT = 0.5  # of the main chatbot's repeats, beside one other chatbot: they share its mistakes
_NO_SUPPORT = 0.15  # what a decline is worth to `trust`: little, but more than a firm rival answer
_MAY_FIT = 0.5  # and an answer that neither repeats nor contradicts
_AT_ODDS = 0.3  # the entailment model's chance of a contradiction, in either direction

_DISPUTED_DETAIL = 0.5  # the share of a chatbot's `trust` that is lost if it gives another value for a fact


def with_panel(
    transcript: Transcript, result: Scored, models: TextModels | None, regrouping: Regrouping
) -> Scored:
    """Confidence and the split of doubt stay the main chatbot's own."""
    opinions = tuple(_opinions(transcript, result, models, regrouping))
    own_trust = result.scores["trust"]
    weighed = [
        (1.0, o.weight * (o.trust or 0) + (1 - o.weight) * _NO_SUPPORT)
        for o in opinions
        if o.trust is not None
    ]
    weighed += [] if own_trust is None else [(_OWN_WEIGHT, own_trust)]
    trust = sum(w * t for w, t in weighed) / sum(w for w, _ in weighed) if weighed else None
    return replace(
        result,
        verdict=_verdict(result, opinions),
        others=opinions,
        scores={**result.scores, "trust": trust, "own_trust": own_trust},
    )


def _verdict(result: Scored, opinions: Sequence[Opinion]) -> Verdict:
    answering = [each for each in opinions if each.stance != "silent"]
    against = sum(each.weight for each in answering if each.stance == "differs")
    if result.verdict == "consistent" and against > len(answering) / 2:
        return "disputed"
    has_nothing_of_its_own = result.reading.answer and not result.reading.replies
    return "second opinion" if has_nothing_of_its_own and answering else result.verdict


def _opinions(
    transcript: Transcript, result: Scored, models: TextModels | None, regrouping: Regrouping
) -> Iterator[Opinion]:
    """All replies are grouped together, so that one answer has one name whoever gave it."""
    judged = transcript.answer or _typical_text(transcript, result)
    theirs = tuple(wording for _, wordings in transcript.others for wording in wordings)
    together = Transcript(transcript.question, transcript.wordings + theirs, judged)
    joint = regrouped(together, read(together, models), regrouping)
    reads = islice(joint.replies, len(transcript.replies), None)
    owns = {name: Transcript(transcript.question, wordings, judged) for name, wordings in transcript.others}
    readings = {
        name: replace(joint, replies=(*islice(reads, len(own.replies)),)) for name, own in owns.items()
    }
    heard = {name: _heard(own, readings[name]) for name, own in owns.items()}
    found = {name: _facts(*each, models) for name, each in heard.items()}
    disputed = [fact for facts in found.values() for fact in facts if _is_a_disputed_detail(fact, joint)]
    for name, own in owns.items():
        facts = [with_known_rivals(fact, disputed, heard[name][0]) for fact in found[name]]
        opinion = _opinion(name, own, readings[name], facts, models, by_facts=result.sentences is not None)
        said = dict(transcript.stances).get(name)
        yield replace(opinion, stance=said, weight=1.0) if said else opinion


def _opinion(
    name: str,
    own: Transcript,
    reading: Reading,
    facts: Sequence[Fact],
    models: TextModels | None,
    *,
    by_facts: bool,
) -> Opinion:
    groups = count_votes(reading.labels[r.group] for r in reading.replies if r.group is not None)
    answers = sum(group.count for group in groups)
    home = reading.answer.group if reading.answer else None
    agreeing = sum(home is not None and reply.group == home for reply in reading.replies)
    stance: Stance = "silent"
    weight = groups[0].count / answers if groups else 0.0
    if answers and reading.answer and reading.answer.kind == "answer":
        rivals = [reading.labels[r.group] for r in reading.replies if r.group is not None and r.group != home]
        stance = "agrees" if 2 * agreeing >= answers else "differs"
        if (
            stance == "differs"
            and models
            and not reading.has_two_camps
            and _may_fit(own.question, reading.answer.short, set(rivals), models)
        ):
            stance = "unclear"
    if rivalled := [fact for fact in facts if _is_a_disputed_detail(fact, reading)]:
        stance, weight = "differs", max(weight * (stance == "differs"), *map(_firmness, rivalled))
    elif (
        stance == "silent"
        and by_facts
        and not reading.has_two_camps
        and sum(fact.status == "repeated" for fact in facts) >= FEWEST
    ):
        stance, weight = "agrees", 1.0
    votes = sum(reply.is_vote for reply in reading.replies)
    is_heard = own.answer and any(reply.kind != "unusable" for reply in reading.replies)
    trust = max(trust_in(own, reading), _MAY_FIT * (stance == "unclear")) if is_heard else None
    trust = trust and trust * (1 - _DISPUTED_DETAIL * max(map(_firmness, rivalled), default=0))
    shown = tuple(replace(fact, evidence=fact.evidence[: len(own.replies)]) for fact in facts)
    return Opinion(name, winner(groups), agreeing, votes, stance, weight, trust, groups, shown)


def _may_fit(question: str, answer: str, rivals: set[str], models: TextModels) -> bool:
    """Chatbots word things in their own ways, as "white magnolia" and "Magnolia denudata" do."""
    asked = analyse_question(question)
    are_exact = any(find_values(rival, "en") for rival in rivals) and find_values(answer, "en")
    if asked.choices or asked.language != "en" or are_exact:
        return False
    pairs = [pair for rival in sorted(rivals) for pair in ((rival, answer), (answer, rival))]
    return all(found.contradiction < _AT_ODDS for found in asserts(asked, pairs, models))


def _heard(own: Transcript, reading: Reading) -> tuple[Transcript, Reading]:
    """One reply can neither repeat nor dispute a fact, but here it is all that its chatbot said."""
    rows = [row for row, each in enumerate(reading.replies) if each.kind != "unusable"]
    rows *= FEWEST if len(rows) == 1 else 1
    wording = Wording(own.question, tuple(own.replies[row] for row in rows))
    reads = tuple(reading.replies[row] for row in rows)
    return replace(own, wordings=(wording,)), replace(reading, replies=reads)


def _facts(heard: Transcript, reading: Reading, models: TextModels | None) -> list[Fact]:
    facts = examine(heard, reading, None, models).facts if heard.answer and heard.replies else ()
    return [fact for fact in facts if not fact.is_a_lone_sentence]


def _is_a_disputed_detail(fact: Fact, reading: Reading) -> bool:
    """Not the short answer itself, which the votes have settled."""
    has_a_rival = any(label not in reading.labels for label, _ in fact.others)
    return fact.is_a_missing_work or (fact.status == "differs" and has_a_rival)


def _firmness(fact: Fact) -> float:
    """The share that the commonest rival has, of the replies that speak of the fact."""
    counts = [count for _, count in fact.others]
    return counts[0] / (fact.same + sum(counts)) if counts else 1.0


def _typical_text(transcript: Transcript, result: Scored) -> str | None:
    row = typical_reply(transcript, result.reading)
    return None if row is None else transcript.replies[row].text


def typical_reply(transcript: Transcript, reading: Reading) -> int | None:
    """One of middling length from the largest group, or from the unread replies if there is no group."""
    rows = [row for row, reply in enumerate(reading.replies) if reply.group == 0]
    rows = rows or [row for row, reply in enumerate(reading.replies) if reply.kind == "unread"]
    texts = [reply.text or "" for reply in transcript.replies]
    return sorted(rows, key=lambda row: (len(texts[row]), texts[row]))[len(rows) // 2] if rows else None

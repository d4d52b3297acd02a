"""Examines one answer against the other replies: fact by fact, and sentence by sentence."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from uq_core.answers.amounts.finding import bare_values
from uq_core.answers.amounts.values import Value
from uq_core.answers.asked.questions import Asked, analyse_question
from uq_core.answers.language.sentences import Passage, passages_of
from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.claims import Claims, claims_in, shown_text
from uq_core.answers.replies.finding import find_answer
from uq_core.answers.replies.names import position_in, term_of
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Fact, FactStatus, Reading, Sentence, SentenceStatus
from uq_core.data.transcript import Transcript
from uq_core.facts.advice import unheeded_warnings
from uq_core.facts.checking import Headline, check_facts
from uq_core.facts.denials import denied_claims
from uq_core.facts.details import Detail, details_of
from uq_core.facts.direct import with_direct_replies
from uq_core.facts.equations import replies_with_its_equation
from uq_core.facts.main_point import opposed_opening, with_stressed_point
from uq_core.facts.negations import negated_clauses
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.sentences import MOST_READ, Claim, check_claims
from uq_core.facts.statuses import FEWEST, status_from
from uq_core.facts.support import NO_CLAIM, Signals, signals_of, supports
from uq_core.facts.whole import WholeSigns, whole_signs
from uq_core.facts.workings import sets_a_sum, working_of

MOST_REPLIES = 20  # beyond it, an even sample is read
_LONGEST_NAME = 4  # words
_FEWEST_NEW_WORDS, _NEW_SHARE = 4, 0.6  # of a sentence's key words
_AS_SENTENCE: dict[str, SentenceStatus] = {"differs": "contradicted", "repeated": "repeated"}


@dataclass(frozen=True)
class Examination:
    facts: tuple[Fact, ...]
    sentences: tuple[Sentence, ...]
    signals: tuple[Signals | None, ...]  # what ranks each sentence
    whole: Callable[[], WholeSigns | None]  # slow, and only some verdicts need it
    with_its_equation: int | None  # replies; None unless the texts state equations

    @property
    def is_its_equation_shared(self) -> bool:
        return (self.with_its_equation or 0) >= FEWEST


def examine(
    transcript: Transcript, reading: Reading, examined: int | None, models: TextModels | None
) -> Examination:
    """`examined` is the reply to examine, or None for the answer that the user brought."""
    question = analyse_question(transcript.question)
    markdown = transcript.examined_text(examined) or ""
    language = claims_in(markdown or " ".join(transcript.sentences or ()), question.language).language
    if transcript.sentences is None:
        shown, answer = passages_of(shown_text(markdown)), Text(claims_in(markdown, language), models)
        headline = _headline(markdown, answer, question, reading, examined)
    else:
        shown, claims = _already_split(transcript.sentences, language)
        answer, headline = Text(claims, models), None
    replies = {
        index: Text(claims_in(transcript.replies[index].text or "", language), models)
        for index in _to_read(transcript, reading, examined)
    }
    given = _given(question, answer, language)
    asked = {word.stem for word in question.words}
    facts = check_facts(answer, replies, given, _settled(reading, examined, language), question, headline)
    facts = with_stressed_point(_with_its_examples(facts, answer, given), answer, replies, question)
    checked = check_claims(answer, replies, facts)
    facts += [_as_fact(claim, "differs") for claim in checked if _is_contradicted_as_a_whole(claim, facts)]
    if not any(fact.status == "differs" for fact in facts):
        denied = [*denied_claims(checked, answer, replies)] or opposed_opening(
            checked, answer, replies, question
        )
        facts += [_as_fact(claim, "differs") for claim in denied]
    if not any(fact.status == "differs" for fact in facts):
        facts += [*negated_clauses(answer, replies)] or unheeded_warnings(answer, replies, question)
    known = asked.union(*(reply.stems for reply in replies.values()))
    lone = [claim for claim in checked if replies and answer.readers and _is_in_no_reply(claim, known)]
    facts += [_as_fact(claim, "not mentioned") for claim in lone]
    facts = [with_direct_replies(fact, transcript, answer) for fact in facts]
    by_place = {(claim.passage.block, claim.passage.start): claim for claim in checked}
    found = [by_place.get((passage.block, passage.start)) for passage in shown]
    sentences = tuple(_sentences(shown, found))
    signals = tuple(signals_of(claim) if claim else None for claim in found)
    counted, claimed = [fact for fact in facts if fact.counts], [*filter(None, signals)]
    return Examination(
        tuple(sorted(facts, key=lambda fact: (fact.block, fact.start))),
        sentences,
        signals,
        partial(whole_signs, answer, replies.values(), question, counted, sentences, claimed),
        None if sets_a_sum(given) else replies_with_its_equation(answer, replies.values()),
    )


def _with_its_examples(facts: Sequence[Fact], answer: Text, given: Sequence[Detail]) -> list[Fact]:
    working = (each for each in answer.details if working_of(each, answer.claims, given))
    places = {(each.passage.block, each.passage.start + each.item.start) for each in working}
    return [replace(fact, is_in_an_example=(fact.block, fact.start) in places) for fact in facts]


def _given(question: Asked, answer: Text, language: str) -> list[Detail]:
    """The question's details. A hasty one has no capitals, so its names show only in the answer."""
    given = details_of(claims_in(question.text.replace("?", "."), language), every_capital=language != "de")
    asked = key_words(question.text, question.language)
    names = ((d, key_words(d.text, question.language)) for d in answer.details if d.kind == "name")
    return [*given, *(name for name, words in names if words and position_in(words, asked) is not None)]


def _settled(reading: Reading, examined: int | None, language: str) -> list[Detail]:
    """Replies give the main value in so many sentences that it would seem to stand in every other's place."""
    own = reading.answer if examined is None else reading.replies[examined]
    details = details_of(claims_in(own.short, language)) if own and own.group == 0 else ()
    return [*details] if len(details) == 1 and details[0].kind == "value" else []


def _to_read(transcript: Transcript, reading: Reading, examined: int | None) -> list[int]:
    usable = [row for row, read in enumerate(reading.replies) if read.kind != "unusable" and row != examined]
    replies = transcript.replies
    usable.sort(key=lambda row: replies[row].text or "")  # so that their order decides nothing
    count = min(len(usable), MOST_REPLIES)
    return sorted(usable[step * len(usable) // count] for step in range(count))


def _sentences(shown: Sequence[Passage], found: Sequence[Claim | None]) -> Iterator[Sentence]:
    claims = [claim for claim in found if claim]
    statuses = [_AS_SENTENCE.get(status_from(claim.evidence), "not mentioned") for claim in claims]
    ranks = supports([signals_of(claim) for claim in claims], [status == "repeated" for status in statuses])
    results = zip(statuses, ranks, strict=True)
    for passage, claim in zip(shown, found, strict=True):
        if claim:
            yield Sentence(passage.text, *next(results), claim.evidence)
        else:
            yield Sentence(passage.text, "not a claim", NO_CLAIM)


def _already_split(sentences: tuple[str, ...], language: str) -> tuple[tuple[Passage, ...], Claims]:
    shown = tuple(Passage(text, block=row) for row, text in enumerate(sentences))
    parts = [(passage, claims_in(passage.text, language).passages) for passage in shown]
    asserted = (
        replace(whole, text=" ".join(p.text for p in kept), kind=kept[0].kind)
        for whole, kept in parts
        if kept
    )
    return shown, Claims(tuple(asserted), language, declines=False, is_hedged=False)


def _headline(
    markdown: str, answer: Text, question: Asked, reading: Reading, examined: int | None
) -> Headline | None:
    own = reading.answer if examined is None else reading.replies[examined]
    if not (own and own.kind == "answer"):
        return None
    detail = (
        _side(own.short, reading.labels, answer)
        if reading.is_by_sides
        else _short_answer(own.short, markdown, answer, question)
    )
    rivals = {
        index: None if read.group == own.group else reading.labels[read.group]
        for index, read in enumerate(reading.replies)
        if read.group is not None
    }
    if not detail or detail.text in rivals.values():  # the user said that it answers something else
        return None
    # The votes for a whole clause say nothing about a figure inside it.
    is_a_clause = detail.kind == "name" and len(detail.text.split()) > _LONGEST_NAME
    has_a_value = any(each.kind == "value" and each.overlaps(detail) for each in answer.details)
    return None if is_a_clause and has_a_value and not any(rivals.values()) else Headline(detail, rivals)


def _side(picked: str, labels: Sequence[str], answer: Text) -> Detail | None:
    """Where it names the side that it picks: in bold if it can, and in full or by a word of its own."""
    words = split_words(picked, "en")
    shared = {stem for label in labels if label != picked for stem in key_words(label, "en")}
    parts = [words, *([word] for word in words if not word.is_function and word.stem not in shared)]
    named = (Detail("name", term_of(picked, part, "en"), 0, Passage(picked)) for part in parts)
    found = (mention for each in named for mention in mentions_of(each, answer.claims))
    return max(found, key=lambda each: (each.is_bold, len(each.text)), default=None)


def _short_answer(short: str, markdown: str, answer: Text, question: Asked) -> Detail | None:
    found = find_answer(markdown, question, question.text, answer.models)
    if not (found and found.place and len(found.items) == 1):
        return None
    if short != found.short and found.is_one_of_many:  # the votes were on another of its points
        return None
    text = found.sentence[found.items[0].start : found.items[0].end]
    passages = answer.claims.passages
    rows = [row for row, passage in enumerate(passages) if found.sentence.strip() in passage.text]
    if not rows:
        return None
    row, item = rows[0], found.items[0]
    start = passages[row].text.find(found.sentence.strip()) + found.sentence.strip().find(text)
    item = replace(item, start=start, end=start + len(text))
    if isinstance(item, Value):  # without its bound and its rates
        item = next(
            (
                v
                for v in bare_values(passages[row].text, answer.claims.language)
                if start <= v.start < item.end
            ),
            item,
        )
    return Detail("value" if isinstance(item, Value) else "name", item, row, passages[row])


def _is_contradicted_as_a_whole(claim: Claim, facts: Sequence[Fact]) -> bool:
    """Not if one of its facts already says what differs."""
    passage = claim.passage
    whole = [each for each in claim.evidence if each.stance != "contradicts" or each.label == each.text]
    # The model sees a contradiction in some harmless pairs, and many replies would always hold two of those.
    bearing = min(sum(bool(each.text) for each in whole), 2 * MOST_READ)
    is_common = 3 * sum(each.stance == "contradicts" for each in whole) >= bearing
    return (
        is_common
        and status_from(whole) == "differs"
        and not any(
            block == passage.block and 0 <= start - passage.start < len(passage.text)
            for fact in facts
            if fact.status == "differs"
            for block, start, _ in fact.places
        )
    )


def _is_in_no_reply(claim: Claim, known: set[str]) -> bool:
    """An invented sentence may have no name or number by which to mark it."""
    words = {*key_words(claim.passage.text, "en")}
    is_new = len(words - known) >= max(_FEWEST_NEW_WORDS, _NEW_SHARE * len(words))
    is_cheer = claim.passage.text.endswith("!")
    return is_new and not is_cheer and not claim.facts and not any(each.text for each in claim.evidence)


def _as_fact(claim: Claim, status: FactStatus) -> Fact:
    passage = claim.passage
    end = passage.start + len(passage.text)
    return Fact(
        passage.text.strip(),
        status,
        "claim",
        passage.text,
        passage.block,
        passage.start,
        end,
        claim.evidence,
    )

"""Looks up each fact of an answer in the other replies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from uq_core.answers.amounts.rates import rates_after
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.sentences import in_context
from uq_core.answers.language.vocabulary import lowered
from uq_core.answers.language.words import key_words
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.bounds import reversed_bounds
from uq_core.facts.closer_looks import closer_looks
from uq_core.facts.details import Detail, entry_year, is_reference, stressed_terms
from uq_core.facts.entries import MOST_OF_A_LIST, listed_terms
from uq_core.facts.equations import weighed_equations
from uq_core.facts.likeness import is_among, rounds, says_less
from uq_core.facts.mixups import mixups_among
from uq_core.facts.offers import Repeats, Search
from uq_core.facts.openings import TECHNICAL
from uq_core.facts.ranges import overreaching_ranges
from uq_core.facts.rivals import rivals_in
from uq_core.facts.roles import Text, mentions_of, repeat_of
from uq_core.facts.statuses import Finding, status_from, status_of
from uq_core.facts.whole_list import list_findings
from uq_core.facts.works import years_in

_MOST_FACTS = 150

Checked = list[tuple[Detail, Fact]]


@dataclass(frozen=True)
class Headline:
    """The words that answer the question. The votes have settled what each reply says in their place."""

    detail: Detail
    rivals: Mapping[int, str | None]  # by reply: its answer, or None if it agrees


def check_facts(
    answer: Text,
    replies: Mapping[int, Text],
    given: Sequence[Detail],
    settled: Sequence[Detail],
    question: Asked,
    headline: Headline | None,
) -> list[Fact]:
    """`given` holds the question's details, and `settled` a main value that the votes bear out."""
    entries = [*listed_terms(answer, replies.values(), question)]
    terms = [*entries, *(t for t in stressed_terms(answer.claims) if not any(map(t.overlaps, entries)))]
    terms.sort(key=lambda term: term.row)
    facts, lesser = _facts_of(answer, terms, given, headline.detail if headline else None)
    asked = {word.stem for word in question.words} | _outvoting(headline, answer)
    search = Search(answer, replies, [*given, *settled], asked, entries)
    votes = {headline.detail: _telling_votes(headline, replies)} if headline else {}

    def repeats_of(fact: Detail) -> Repeats:
        return {index: repeat_of(fact, answer, reply) for index, reply in replies.items()}

    repeats = {fact: repeats_of(fact) for fact in facts + lesser}
    unvoted = {
        fact: {
            i: _in_full(fact, same, replies[i]) for i, same in found.items() if i not in votes.get(fact, ())
        }
        for fact, found in repeats.items()
    }
    words = search.plain_words(facts)
    rivals = rivals_in(search, unvoted | words)
    again = [each for each in answer.details if _comes_again(each, facts)][:_MOST_FACTS]
    rivals |= mixups_among([*facts, *again], answer, replies, rivals)
    facts += [detail for detail in dict.fromkeys((*lesser, *again)) if detail in rivals]
    repeats |= {fact: repeats_of(fact) for fact in facts if fact not in repeats}

    def evidence(detail: Detail, same: Repeats) -> list[Evidence]:
        voted, against = votes.get(detail, {}), rivals.get(detail, {})

        def said(index: int, reply: Text) -> Evidence:
            if index in voted:
                return _voted(index, voted[index], same[index], reply)
            if rough := _rounded(detail, reply):
                return Evidence(index, rough.passage.text, "neither", rough.text)
            return _repeat(index, detail, same[index])

        return [against.get(index) or said(index, reply) for index, reply in replies.items()]

    checked = [(fact, _as_fact(fact, evidence(fact, repeats[fact]))) for fact in facts]
    checked = [part for each in checked for part in _as_far_as_repeated(*each, answer, replies)]
    checked = [
        (replace(detail, heads_an_entry=True) if search.is_an_entry(detail) else detail, fact)
        for detail, fact in _with_missing_entries(checked)
    ]
    differing = (word for word in words if status_from([*rivals.get(word, {}).values()]) == "differs")
    swapped = [(_whole_term(word, checked), evidence(word, words[word])) for word in differing]
    limits = [*_reversed(facts, answer, replies), *overreaching_ranges(facts, answer, replies)]
    equations = weighed_equations(facts, answer, replies)
    checked = _with_their_words(_overruled(checked, [*swapped, *limits, *equations]))
    if not _any_differs(checked):
        checked = _with_the_list(checked, list_findings(answer, replies, question))
    for look in closer_looks(facts, search, given, question):
        checked = checked if _any_differs(checked) else _overruled(checked, look())
    checked = [each for each in checked if each[0] in rivals or _is_worth_listing(*each, answer)]
    doubtful = [word for word in words if word in rivals and not any(word.overlaps(d) for d, _ in checked)]
    return _each_once(_overruled(checked, [(word, evidence(word, words[word])) for word in doubtful]))


def _any_differs(checked: Checked) -> bool:
    return any(fact.status == "differs" for _, fact in checked)


def _telling_votes(headline: Headline, replies: Mapping[int, Text]) -> dict[int, str | None]:
    """A reply that says "about 8 billion" votes for 8.2 billion, but doesn't bear out that very figure."""
    votes = headline.rivals.items()
    return {
        i: rival
        for i, rival in votes
        if rival or not (i in replies and _rounded(headline.detail, replies[i]))
    }


def _rounded(fact: Detail, reply: Text) -> Detail | None:
    """A round figure for it, if the reply has no more than that."""
    rough = next((each for each in reply.details if rounds(each, fact)), None)
    return rough if rough and not mentions_of(fact, reply.claims) else None


def _comes_again(detail: Detail, facts: Sequence[Detail]) -> bool:
    """A fact is listed once, but its second place may be the wrong one."""
    return any(detail.text == fact.text for fact in facts) and not any(map(detail.overlaps, facts))


def _reversed(facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]) -> Iterator[Finding]:
    for limit, against in reversed_bounds(facts, answer, replies):
        said = (against.get(i) or _repeat(i, limit, repeat_of(limit, answer, r)) for i, r in replies.items())
        yield limit, [*said]


def _in_full(fact: Detail, same: Detail | None, reply: Text) -> Detail | None:
    """A reply that has only a part of the fact may still differ on the rest."""
    return None if all(says_less(each, fact) for each in mentions_of(fact, reply.claims)) else same


def _as_far_as_repeated(date: Detail, fact: Fact, answer: Text, replies: Mapping[int, Text]) -> Checked:
    """Replies that give only the year of a date repeat that year, and not its day."""

    def looked_up(part: Detail) -> tuple[Detail, Fact]:
        found = {i: _in_full(part, repeat_of(part, answer, reply), reply) for i, reply in replies.items()}
        return part, _as_fact(part, [_repeat(index, part, same) for index, same in found.items()])

    parts = [*map(looked_up, date.day_and_year())] if fact.status == "repeated" else []
    return parts if any(part.status != "repeated" for _, part in parts) else [(date, fact)]


def _outvoting(headline: Headline | None, answer: Text) -> set[str]:
    """The stems of the answers that make the headline differ. Those have their place."""
    votes = [*headline.rivals.values()] if headline else []
    rivals = [rival for rival in votes if rival]
    differs = status_of(len(votes) - len(rivals), len(rivals)) == "differs"
    stems = [{*key_words(rival, answer.claims.language)} for rival in rivals if differs]
    return {stem for each in stems if each.isdisjoint(answer.stems) for stem in each}


def _whole_term(word: Detail, checked: Checked) -> Detail:
    """It is "carbon monoxide" that differs, and not "carbon"."""
    lone = (detail for detail, fact in checked if detail.kind == word.kind == "term" and not fact.same)
    return next((detail for detail in lone if word.text.lower() in detail.text.lower().split()), word)


def _with_their_words(checked: Checked) -> Checked:
    """A bare number that differs is named with its bold words, as in "Form 4868" or "two doses"."""
    differing = [detail for detail, fact in checked if fact.status == "differs"]
    for detail, fact in [each for each in checked if each[0] in differing]:
        whole = detail.with_its_bold_words()
        if whole and sum(map(whole.overlaps, differing)) == 1:
            checked = _overruled(checked, [(whole, [*fact.evidence])])
    return checked


def _with_the_list(checked: Checked, found: Iterable[Finding]) -> Checked:
    """That the replies have an entry says nothing about a value in it, so that keeps its own status."""

    def is_news(entry: Detail, evidence: list[Evidence]) -> bool:
        within = (fact for detail, fact in checked if detail.overlaps(entry))
        return status_from(evidence) == "differs" or all(
            f.kind != "value" and f.status != "repeated" for f in within
        )

    return _overruled(checked, [each for each in found if is_news(*each)])


def _overruled(checked: Checked, found: Iterable[Finding]) -> Checked:
    for word, evidence in found:
        checked = [
            *(each for each in checked if not each[0].overlaps(word)),
            (word, _as_fact(word, evidence)),
        ]
    return checked


def _is_worth_listing(detail: Detail, fact: Fact, answer: Text) -> bool:
    """Replies word most things their own way, so a term that they lack is news only in an opening or list.

    A technical word, such as a drug's name, has no other wording.
    """
    if detail.kind != "term" or fact.status != "not mentioned":
        return True
    models = answer.readers
    is_technical = models is not None and detail.text.isalpha() and models.rarity(detail.text) >= TECHNICAL
    return is_technical or ((detail.row == 0 or detail.heads_an_entry) and not fact.same)


def _facts_of(
    answer: Text, terms: Sequence[Detail], given: Sequence[Detail], headline: Detail | None
) -> tuple[list[Detail], list[Detail]]:
    """The facts, and the lesser details, which are facts only if they differ.

    What the question said is neither. A listed work is one fact, so its authors and its journal are lesser.
    """
    entries = {detail.passage.block for detail in answer.details if is_reference(detail)}
    facts, lesser = [headline] if headline else [], []
    for detail in (*answer.details, *(t for t in terms if not any(map(t.overlaps, answer.details)))):
        # A value may come again in another role. A name means the same each time.
        known = [*given, *(fact for fact in facts if detail.kind != "value" or fact.row == detail.row)]
        if is_reference(detail):  # a book's title may start with the subject that was asked about
            known = [each for each in known if each.kind == "citation" or each.item == detail.item]
        if is_among(detail, known) or detail.is_no_claim or (headline and detail.overlaps(headline)):
            continue
        if detail.passage.block in entries and not is_reference(detail):
            lesser += [] if years_in(detail.text) or detail.kind == "term" else [detail]
        else:
            (lesser if detail.is_incidental else facts).append(detail)
    return sorted(facts[:_MOST_FACTS], key=lambda each: (each.row, each.item.start)), lesser[:_MOST_FACTS]


def _repeat(index: int, fact: Detail, same: Detail | None) -> Evidence:
    if not same:
        return Evidence(index, "", "neither")
    year = _other_year(fact, same)
    return Evidence(index, same.passage.text, "contradicts" if year else "repeats", year or "")


def _other_year(fact: Detail, mention: Detail) -> str | None:
    """Of a listed work."""
    ours, theirs = entry_year(fact), years_in(mention.passage.text)
    return (
        theirs[0]
        if ours and len(theirs) == 1 and ours[0] not in theirs and mention.passage.kind != "paragraph"
        else None
    )


def _voted(index: int, rival: str | None, same: Detail | None, reply: Text) -> Evidence:
    passages = [passage.text for passage in reply.claims.passages] or [""]  # a sign alone has none
    if rival is None:
        return Evidence(index, same.passage.text if same else passages[0], "repeats")
    return Evidence(
        index, next((text for text in passages if rival in text), passages[0]), "contradicts", rival
    )


def _as_fact(detail: Detail, evidence: Sequence[Evidence]) -> Fact:
    passage, start, end = detail.passage, detail.item.start, detail.item.end
    has_other_year = any(years_in(each.label) for each in evidence if each.stance == "contradicts")
    if (year := entry_year(detail)) and year.start() > end and (year.start() - end <= 2 or has_other_year):
        end = year.end() + passage.text.startswith(")", year.end())
    if detail.kind == "value" and any(each.label.startswith(f"{detail.text} ") for each in evidence):
        end = rates_after(lowered(passage.text), end)[1]  # "$20" alone doesn't differ from "$20 a year"
    return Fact(
        passage.text[start:end].strip("`"),
        status_from(evidence),
        detail.kind,
        passage.with_its_sequel if passage.sequel else in_context(passage.lead, passage.text),
        passage.block,
        passage.start + start,
        passage.start + end,
        tuple(evidence),
    )


def _with_missing_entries(checked: Sequence[tuple[Detail, Fact]]) -> Iterator[tuple[Detail, Fact]]:
    """An entry that is in no reply differs, if they repeat most of its list."""
    sizes = Counter(detail.listed_under for detail, _ in checked)
    # Lists of names are often a few of many, such as towns to visit, and then the replies pick other ones.
    repeated = Counter(
        detail.listed_under
        for detail, fact in checked
        if fact.status == "repeated" and (detail.kind != "name" or 2 * fact.same > len(fact.evidence))
    )
    for detail, fact in checked:
        name = detail.listed_under
        is_missing = name is not None and not fact.same and repeated[name] >= MOST_OF_A_LIST * sizes[name]
        yield detail, replace(fact, status="differs") if is_missing else fact


def _each_once(checked: Sequence[tuple[Detail, Fact]]) -> list[Fact]:
    """A value that the answer gives twice is one fact: where it differs, or else where it is repeated."""
    kept: list[tuple[Detail, Fact]] = []
    for detail, fact in sorted(
        checked, key=lambda each: ("differs", "repeated", "not mentioned").index(each[1].status)
    ):
        twins = (
            n for n, (other, _) in enumerate(kept) if detail.kind == "value" and detail.item == other.item
        )
        if (at := next(twins, None)) is None:
            kept.append((detail, fact))
        elif fact.status == "differs":
            other, first = kept[at]
            kept[at] = other, replace(first, also_at=(*first.also_at, *fact.places))
    return sorted((fact for _, fact in kept), key=lambda fact: (fact.block, fact.start))

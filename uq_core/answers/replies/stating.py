"""Whether a reply states a candidate answer, though another of its spans scored highest."""

from uq_core.answers.amounts.looseness import may_both_hold
from uq_core.answers.amounts.units import convert
from uq_core.answers.amounts.values import Value
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.sentences import is_an_equation
from uq_core.answers.language.words import has_negation, key_words
from uq_core.answers.replies.answers import Answer, Item, Place
from uq_core.answers.replies.asserting import LIKELY, SURE, as_sentence, contradict_each_other
from uq_core.answers.replies.comparing import Comparer
from uq_core.answers.replies.items import mentions
from uq_core.answers.replies.names import Term, is_a_variant
from uq_core.answers.replies.spans import Spans
from uq_core.answers.text_models import TextModels

# By how much a reply's own span must beat the candidate to be its rival.
_LEAD, _LEAD_OVER_ITS_LIKE = 10.0, 2.0
_CLEARLY_CLOSER = 0.05
_RULED_OUT, _ANOTHER_ROLE = 0.9, 0.85  # chances of contradiction


def states(reply: Answer, candidate: Answer, comparer: Comparer) -> bool:
    """It must mention the candidate, not deny it, and have no rival in its role."""
    found = places_of(candidate, reply)
    if not (comparer.models and found) or reply.is_undecided or reply.form == "pick":
        return False
    own = comparer.unmatched(reply, candidate)
    is_longer_list = len(own) < len(reply.items) >= len(candidate.items)  # "23 and 29" is not "29"
    is_cut_short = len(candidate.items) == 1 and all(mentions(item, candidate.claims) for item in own)
    if is_longer_list and not (reply.is_one_of_many and is_cut_short):
        return False
    spans, wanted = Spans(reply.claims, comparer.question, comparer.models), candidate.items[0]
    places = [max(each, key=lambda place: round(spans.score(place, wanted), 3)) for each in found]
    as_written = _in_its_order(places, reply) if len(places) > 1 else candidate.short
    is_part_of_the_list = 1 < len(reply.items) < len(candidate.items)
    if own and reply.place and not is_part_of_the_list:
        lead = spans.score(reply.place, own[0]) - spans.score(places[0], wanted)
        is_ahead = lead >= (_LEAD_OVER_ITS_LIKE if _kind(own[0]) == _kind(wanted) else _LEAD)
        is_ahead |= reply.is_in_bold and _takes_a_side(reply, comparer.question)  # it names both anyway
        is_ahead |= reply.is_in_bold and not reply.is_bold_at(places[0]) and _kind(own[0]) == _kind(wanted)
        if (
            is_ahead
            and are_at_odds(reply, candidate, comparer)
            and not _hold_each_other(reply, candidate, comparer.models)
        ):
            return False
        places.append(reply.place)
    rows = sorted({place.passage for place in places})
    text = " ".join(as_sentence(reply.claims.passages[row].text) for row in rows)
    asserted = comparer.asserts(text, as_written)
    return asserted.entailment >= SURE or (
        asserted.contradiction < LIKELY and not has_negation(text, reply.claims.language)
    )


def are_at_odds(first: Answer, second: Answer, comparer: Comparer) -> bool:
    """Whether two spans that are not the same compete. Of several tips or criteria, each may hold."""
    if not (comparer.models and first.is_one_of_many and second.items):
        return True
    if _takes_a_side(first, comparer.question) or comparer.are_lookalikes(first, second):
        return True
    ours, theirs = first.items[0], second.items[0]
    is_alike = _kind(ours) == _kind(theirs)
    if isinstance(ours, Value) and isinstance(theirs, Value):
        if ours.allows(theirs) or theirs.allows(ours) or may_both_hold(ours, theirs):
            return False
        unit = theirs.in_the_terms_of(ours).unit
        is_alike = convert(1, ours.unit, unit) is not None if ours.unit and unit else is_alike
        if _is_a_side_value(first, second, comparer.models):
            return is_alike and _rules_out(first, second, comparer)
    elif isinstance(ours, Term) and isinstance(theirs, Term):
        # "Kansai" may be "Kansai Airport".
        is_alike = is_alike and ours.is_name and set(ours.keys).isdisjoint(theirs.keys)
    if (is_alike or isinstance(ours, Term)) and _rules_out(first, second, comparer):
        return True
    is_shared = mentions(ours, second.claims) and mentions(theirs, first.claims)
    if is_alike and not is_shared:
        return True
    if first.claims.language != "en":  # there the model misses contradictions
        stands_out = first.is_in_the_opening or first.is_in_bold
        return isinstance(ours, Value) == isinstance(theirs, Value) and (not is_shared or stands_out)
    if any(is_an_equation(each.sentence) for each in (first, second)):
        return is_alike
    return contradict_each_other(first.sentence, second.sentence, comparer.models)


def _rules_out(reply: Answer, candidate: Answer, comparer: Comparer) -> bool:
    """Each may name the other's answer as the runner-up, or as the old rule.

    But bold words are no aside. If both are in bold, it takes the opening sentence to decide.
    """
    is_a_sum = len(comparer.question.values) > 1  # its steps are in bold too
    if is_a_sum or len(reply.items) > 1 or len(candidate.items) > 1:
        return False
    found = [place for places in places_of(candidate, reply) for place in places]
    rows = {place.passage for place in found if reply.is_bold_at(place)}
    opens = reply.is_in_the_opening and reply.claims.opening < min(rows, default=0)
    is_its_answer = not found or (reply.is_in_bold and (not rows or opens))
    return is_its_answer and comparer.asserts(reply.sentence, candidate.short).contradiction >= _RULED_OUT


def _takes_a_side(reply: Answer, question: Asked) -> bool:
    """It names one as it opens or closes, or in bold. In between it weighs both."""
    passages, at = reply.claims.passages, reply.place.passage if reply.place else 0
    stands_out = at in (0, reply.claims.opening, len(passages) - 1) or reply.is_in_bold
    return (
        stands_out
        and passages[at].kind == "paragraph"
        and not question.sides.isdisjoint(key_words(reply.short, question.language))
    )


def goes_on_from(reply: Answer, candidate: Answer, comparer: Comparer) -> bool:
    """Whether it gives the candidate too and doesn't deny it, so that its own span may be an aside."""
    match reply.items, candidate.items:  # the models can't tell which end of "1939 to 1945" was asked for
        case (Value(points=(_, _)) as stretch,), (Value(points=(_,)) as point,) if stretch.is_time:
            return any(map(point.matches, stretch.ends))
    found = places_of(candidate, reply)
    if not (comparer.models and found and len(reply.claims.passages) > 1 and reply.place):
        return False
    first = min(place for places in found for place in places)
    texts = [reply.claims.passages[first.passage].text]
    if first.passage > reply.place.passage and reply.claims.passages[reply.place.passage].kind == "paragraph":
        # What comes later is mostly the runner-up, unless it is in bold and the opening leaves room for it.
        if not reply.is_bold_at(first):
            return False
        texts.append(reply.sentence)
    return all(comparer.asserts(text, candidate.short).contradiction < LIKELY for text in texts)


def gives_another_role(reply: Answer, other: Answer, models: TextModels) -> bool:
    """As "slander is spoken" does to "a written lie is slander". Alone, the model takes it for "libel"."""
    is_a_word = len(other.items) == 1 and isinstance(other.items[0], Term)
    found = places_of(other, reply) if is_a_word and other.claims.language == "en" else []
    texts = [reply.claims.passages[place.passage].text for places in found for place in places[:2]]
    chances = (models.entailment([(other.sentence, text)])[0].contradiction for text in texts)
    return min(chances, default=0.0) >= _ANOTHER_ROLE


def _is_a_side_value(first: Answer, second: Answer, models: TextModels) -> bool:
    """Whether the second gives the first's value too, in a sentence more like the first's than its own is."""
    beside = [second.claims.passages[place.passage].text for place in mentions(first.items[0], second.claims)]
    ours, theirs, *others = models.embed([first.sentence, second.sentence, *beside])
    return any(ours @ other > ours @ theirs + _CLEARLY_CLOSER for other in others)


def places_of(candidate: Answer, reply: Answer) -> list[list[Place]]:
    """Where the reply mentions each item of the candidate, if it mentions them all."""
    found = [mentions(item, reply.claims) for item in candidate.items]
    if reply.place and len(reply.items) == len(found) == 1 and not _may_hold(reply, candidate):
        # Its own span has been compared already: West Virginia is no mention of Virginia.
        own = Place(reply.place.passage, reply.items[0].start, reply.items[0].end)
        found = [[place for place in found[0] if not place.overlaps(own)]]
    return found if all(found) else []


def _in_its_order(places: list[Place], reply: Answer) -> str:
    """A list as the reply gives it. The model takes another order for a contradiction."""
    *rest, last = (reply.claims.passages[at.passage].text[at.start : at.end] for at in sorted(places))
    return f"{', '.join(rest)} and {last}"


def _may_hold(reply: Answer, candidate: Answer) -> bool:
    """A phrase is never compared with an amount, though "pay $500" holds one. Nor is a clause with a word."""
    span, wanted = reply.items[0], candidate.items[0]
    if isinstance(span, Value) or (isinstance(wanted, Term) and span.is_name and is_a_variant(span, wanted)):
        return False
    is_wordy = reply.is_one_of_many and len(span.keys) > len(candidate.short.split()) + 1
    return is_wordy or (not span.is_name and isinstance(wanted, Value) and bool(wanted.unit))


def _hold_each_other(first: Answer, second: Answer, models: TextModels) -> bool:
    """Two sentences that each hold the other's span agree, unless they give them other roles."""
    for one, other in ((first, second), (second, first)):
        rows = {place.passage for places in places_of(other, one) for place in places}
        if not one.place or one.place.passage not in rows:
            return False
    return models.entailment([(first.sentence, second.sentence)])[0].contradiction < LIKELY


def _kind(item: Item) -> object:
    if isinstance(item, Term):
        return "name" if item.is_name else "phrase"
    return "code" if item.code else "date" if item.is_time else bool(item.unit)

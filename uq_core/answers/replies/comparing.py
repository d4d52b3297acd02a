"""Compares two short answers: exact things by rule, and phrases by entailment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from rapidfuzz.distance import Hamming

from uq_core.answers.amounts.dates import Date
from uq_core.answers.amounts.rates import is_measured
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.languages import script_of
from uq_core.answers.language.words import Word
from uq_core.answers.replies.answers import Answer, Item
from uq_core.answers.replies.asserting import LIKELY, SURE, asserts
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import (
    Term,
    are_rivals,
    is_short_for,
    keys_in,
    position_in,
    roman,
    without_titles,
)
from uq_core.answers.replies.titles import is_titled_form
from uq_core.answers.text_models import Entailment, TextModels

_ADDS_NOTHING = 0.35  # "Nile" entails "Nile River" this much, and "carbon" doesn't "carbon dioxide"
_MAY_BE_MEANT = 0.1  # "Curie" entails "Marie Curie" this much, and "Nile" doesn't "Blue Nile"
_ALIKE = 0.3  # cosine below which two phrases are not worth asking about
_RESPELLED = 0.8  # cosine of "grey" and "gray", and not of "nitrite" and "nitrate"
_MOST_SEQUELS = 30
_LONG_PHRASE = 4  # words that say something


@dataclass(frozen=True)
class Comparer:
    question: Asked
    models: TextModels | None
    rejecting: frozenset[Claims] = frozenset()  # the texts that reject what the question assumes

    def covers(self, short: Answer, full: Answer) -> bool:
        """Whether the first answer says the same as the second, or the same with less detail."""
        if short.key == full.key:
            return True
        if not short.items or len(short.items) != len(full.items) or short.is_undecided != full.is_undecided:
            return False
        left = list(full.items)
        for item in short.items:
            offered = left[:1] if self.question.wants_order else left
            match = item if item in offered else next((o for o in offered if self.item_covers(item, o)), None)
            if match is None:
                return False
            left.remove(match)
        return not self._counts_something_else(short, full)

    def either_covers(self, first: Answer, second: Answer) -> bool:
        return self.covers(first, second) or self.covers(second, first)

    def rounds(self, rough: Answer, exact: Answer) -> bool:
        """Whether the first is a round figure for the second."""
        match rough.items, exact.items:
            case (Value() as ours,), (Value() as theirs,) if ours.rounds(theirs):
                return bool(ours.period) or not self._counts_something_else(rough, exact)
        return False

    def item_covers(self, short: Item, full: Item) -> bool:
        if isinstance(short, Value) and isinstance(full, Value):
            lacks_day = self.question.wants_day and _has_day(full) and not _has_day(short)
            return short.covers(full) and not lacks_day
        if isinstance(short, Term) and isinstance(full, Term):
            return (
                is_short_for(short, full, self.question.language)
                or self._without_the_question(short) == self._without_the_question(full)
                or self._is_part_of(short, full)
                or bool(self.models and is_titled_form(short, full, self.models))
            )
        if isinstance(short, Term):
            return isinstance(full, Value) and short.text.casefold() == full.code
        # "The first" may be said for "the First Amendment".
        point = short.points[0] if len(short.points) == 1 and not short.unit else None
        number = f"{point.value:g}" if isinstance(point, Quantity) else short.code
        keys = full.keys if isinstance(full, Term) else ()
        return [key for key in keys if key[0].isdigit() or key == number] == [number]

    def unmatched(self, first: Answer, second: Answer) -> list[Item]:
        """The items of the first that the second has in no form."""
        return [
            ours
            for ours in first.items
            if not any(self.item_covers(ours, each) or self.item_covers(each, ours) for each in second.items)
        ]

    def could_be_same(self, first: Answer, second: Answer) -> bool:
        """Whether rules leave it open. They never do for options, values, or lists of unlike length."""
        if "pick" in (first.form, second.form) or first.is_undecided != second.is_undecided:
            return False
        if "statement" in (first.form, second.form):
            return True
        ours, theirs = _terms(first), _terms(second)
        return len(first.items) == len(ours) == len(theirs) == len(second.items) and all(
            any(not are_rivals(one, other, self.question.language) for other in theirs) for one in ours
        )

    def is_paraphrase(self, first: Answer, second: Answer) -> bool:
        """Each must entail the other, but one long phrase may add detail to another."""
        if not (self.models and first.items and second.items) or script_of(first.short) != "LATIN":
            return False
        if _differ_only_in_a_bound(first, second) or _differ_only_per_what(first, second):
            return self.models.entailment([(first.sentence, second.sentence)])[0].contradiction < LIKELY
        if not self.could_be_same(first, second):
            return False
        if len(first.items) > 1 and len(self.unmatched(first, second)) != 1:
            return False
        one, other = self.models.embed([first.short, second.short])
        if one @ other < _ALIKE or self.are_lookalikes(first, second):
            return False
        are_long = all(len(term.keys) >= _LONG_PHRASE for term in _terms(first) + _terms(second))
        there = self.asserts(first.short, second.short)
        if there.entailment >= SURE:
            return are_long or self.asserts(second.short, first.short).entailment >= SURE
        is_worth_asking = are_long and there.contradiction < LIKELY
        return is_worth_asking and self.asserts(second.short, first.short).entailment >= SURE

    def are_lookalikes(self, first: Answer, second: Answer) -> bool:
        """Whether one changed letter makes another word. The entailment model takes that for a slip."""
        if not self.models or self.question.kind in ("person", "place"):  # a name has many spellings
            return False
        ours, theirs = ({key for term in _terms(each) for key in term.keys} for each in (first, second))
        pairs = [[a, b] for a, b in product(ours - theirs, theirs - ours) if len(a) == len(b)]
        vectors = (self.models.embed(pair) for pair in pairs if Hamming.distance(*pair) == 1)
        return any(one @ other < _RESPELLED for one, other in vectors)

    def are_compatible(self, first: Answer, second: Answer) -> bool:
        """Whether two phrases could describe one thing, as two full names or two dates could not."""
        if not self.models or any(isinstance(i, Value) or i.is_name for i in first.items + second.items):
            return False
        return self.asserts(first.short, second.short).contradiction < LIKELY

    def asserts(self, text: str, answer: str) -> Entailment:
        assert self.models
        return asserts(self.question, [(text, answer)], self.models)[0]

    def _counts_something_else(self, short: Answer, full: Answer) -> bool:
        """As "2 tablets" and "2 drops" do, and "eight people" and "eight individuals" don't."""
        units = [item.unit for item in short.items + full.items if isinstance(item, Value)]
        have_units = all(unit not in ("", "percent") for unit in units)
        if _terms(short) or _terms(full) or have_units or not (short.beside or full.beside):
            return False
        ours, theirs = (
            each.beside or {item.unit for item in each.items if isinstance(item, Value) and item.unit}
            for each in (short, full)
        )
        if not (ours and theirs):
            return bool(short.beside)
        if ours & theirs:
            return False
        return not self.models or self.asserts(short.short, full.short).contradiction >= LIKELY

    def _without_the_question(self, term: Term) -> Term:
        """Asked "which party?", the Conservative Party is "Conservative"."""
        asked = {key for key, _ in keys_in(self.question.text, self.question.language) if len(key) > 2}
        keys = term.keys
        while keys and keys[-1] in asked:
            keys = keys[:-1]
        return replace(term, keys=keys or term.keys)

    def _names_one_side(self, short: Term, full: Term) -> bool:
        """Asked "warm white or daylight?", "warm" can mean only the first."""
        asked = tuple(key for key, _ in keys_in(self.question.text, self.question.language))
        is_offered = self.question.offers_sides and position_in(full.keys, asked) is not None
        return is_offered and all(asked.count(key) == 1 for key in short.keys)

    def _is_part_of(self, short: Term, full: Term) -> bool:
        """Curie is short for Marie Curie, but Virginia is not for West Virginia."""
        language, kind = self.question.language, self.question.kind
        is_person = kind == "person" and full.is_name and not without_titles(full.keys, language)[1]
        keys = without_titles(short.keys, language)[0] if is_person else short.keys
        at = position_in(keys, full.keys)
        if at is None or are_rivals(short, full, language):
            return False
        if self._names_one_side(short, full):
            return True
        if (is_person and (len(keys) == 1 or keys[-1] == full.keys[-1])) or f"{short.text}," in full.text:
            return True
        if not self.models or script_of(full.text) != "LATIN":
            return False
        words = [word for _, word in keys_in(full.text, language)]
        last, *rest = words[at + len(keys) - 1 :] or words
        is_compound = rest and rest[0].start == last.end + 1 and not (rest[0].is_capital or full.is_name)
        is_compound = is_compound or _is_another_model(short, last, rest)
        # Asked about Brazil, "Brazilian" adds nothing to "Portuguese".
        asked = tuple(word.stem for word in self.question.words if word.is_capital and not word.is_function)
        is_given = kind != "place" and words and words[0].plain.startswith(asked)
        is_qualified = at > 0 and full.is_name and "," not in full.text and not is_given
        if self.asserts(full.text, short.text).entailment < LIKELY:
            return False
        least = _ADDS_NOTHING if is_compound or kind == "place" else _MAY_BE_MEANT
        return not (is_compound or is_qualified) or self.asserts(short.text, full.text).entailment >= least


def _is_another_model(short: Term, last: Word, rest: Sequence[Word]) -> bool:
    """Or a sequel, as iPhone 13 Pro and Toy Story 3 may be. A ruler's numeral is often left out."""
    if not rest or rest[0].start != last.end + 1:
        return False
    end = rest[-1].text
    number = int(end[:9]) if end.isdecimal() else roman(end) * (len(rest) > 1)
    return any(map(str.isdigit, short.text)) or (len(rest) <= 2 and 1 < number < _MOST_SEQUELS)


def _terms(answer: Answer) -> list[Term]:
    return [item for item in answer.items if isinstance(item, Term)]


def _differ_only_in_a_bound(first: Answer, second: Answer) -> bool:
    """Two sentences may name one limit from both sides: "it must have 2 mm", "under 2 mm is illegal"."""
    is_bare = (
        len(a.sentence.split()) < len(a.short.split()) + 5 and not a.is_one_of_many for a in (first, second)
    )
    if any(is_bare) or len(first.items) > 1 or len(second.items) > 1:
        return False
    ours, theirs = first.items[0], second.items[0]
    if isinstance(ours, Term) or isinstance(theirs, Term) or bool(ours.bound) == bool(theirs.bound):
        return False
    return replace(ours, bound="").matches(replace(theirs, bound=""))


def _differ_only_per_what(first: Answer, second: Answer) -> bool:
    """As "$500 per person" and "$500 per owner" do. Per day and per week are exact, and never the same."""
    match first.items, second.items:
        case (Value() as ours,), (Value() as theirs,) if ours.rates != theirs.rates:
            is_same_amount = ours.unit == theirs.unit and replace(ours, rates=theirs.rates).matches(theirs)
            return is_same_amount and not is_measured(ours.rates | theirs.rates)
    return False


def _has_day(value: Value) -> bool:
    return any(isinstance(point, Date) and point.day for point in value.points)

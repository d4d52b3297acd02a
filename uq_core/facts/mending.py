"""Has the entailment model read a suspect. To mend a fact's sentence is to put the suspect into it."""

import re
from collections.abc import Iterable
from functools import partial
from statistics import fmean

from uq_core.answers.amounts.finding import bare_values
from uq_core.answers.amounts.units import convert
from uq_core.answers.amounts.values import Value
from uq_core.answers.language.sentences import in_context
from uq_core.answers.replies.asserting import LIKELY, SURE
from uq_core.answers.replies.titles import is_titled_form
from uq_core.answers.text_models import Entailment, TextModels
from uq_core.facts.alignment import finer_usage
from uq_core.facts.details import Detail
from uq_core.facts.figures import in_the_figures_of
from uq_core.facts.likeness import are_names
from uq_core.facts.odds import Read
from uq_core.facts.offers import Offer
from uq_core.facts.statuses import FEWEST
from uq_core.facts.suspects import Suspect, label_of

_BRACKET = re.compile(r" \(([^()]{1,30})\)")
_SYNONYM, _BOTH_HOLD = -2.0, -4.0  # log odds of a contradiction
HARDLY_KNOWN = 17.0  # a rarity: "nitrate" has 18 and "antibiotic" 12
_ONE_WAY = 2.0  # log odds of entailment


def read(suspect: Suspect, models: TextModels, replies: int = FEWEST) -> Read | None:
    """None if it is another word for the same."""
    ours, offers = suspect.fact, suspect.offers[:replies]
    words = [label_of(ours, o, suspect.offers) if o.rival.kind == "term" else o.rival.text for o in offers]
    if ours.kind != "value" and _by_sound(words[0]) == _by_sound(ours.text):
        return None
    if name_one_person(ours, offers[0].rival, models):
        return None
    claim, mended = saying(ours, ours.text), [*map(partial(_mended, ours), offers, words)]
    if (exclusion := 0.0 if ours.kind == "value" else models.odds_against(mended[0], claim)) < _SYNONYM:
        return None
    theirs = [in_the_figures_of(claim, saying(each.rival, each.rival.text)) for each in offers]
    as_it_stands = models.entailment([(said, claim) for said in theirs])
    # "Are ineffective" bears out "do not work", though the one word can't stand in for the other.
    if ours.kind == "term" and all(found.entailment >= SURE for found in as_it_stands):
        return None

    def relief(said: str, found: Entailment, sentence: str) -> float:
        at_odds = found.log_odds[1]
        return at_odds - models.odds_against(said, sentence) if at_odds > _BOTH_HOLD else 0.0

    return Read(
        unread=suspect.odds,
        exclusion=exclusion,
        relief=fmean(map(relief, theirs, as_it_stands, mended)),
        has_both=fmean(each.has_both for each in offers),
        are_names=are_names(ours, offers[0].rival),
        usage=0.0 if ours.kind == "value" else fmean(finer_usage(ours, o.rival, models) for o in offers),
    )


def gain_from(ours: Detail, rivals: Iterable[Detail], models: TextModels) -> float:
    """In log odds: how much better two replies bear out the fact's sentence once that has their words."""

    def of_reply(theirs: Detail) -> float:
        pairs = [(saying(theirs, theirs.text), saying(ours, each.text)) for each in (ours, theirs)]
        before, after = models.entailment(pairs)
        return after.lead - before.lead

    return fmean(map(of_reply, sorted(rivals, key=lambda each: each.passage.text)[:FEWEST]))


def name_one_person(first: Detail, second: Detail, models: TextModels) -> bool:
    return is_titled_form(first.item, second.item, models) or is_titled_form(second.item, first.item, models)


def _by_sound(word: str) -> str:
    """Words from Greek are spelled in several ways, as aciclovir and acyclovir are."""
    return re.sub("[ao]e", "e", word.lower()).replace("ph", "f").replace("y", "i")


def _mended(ours: Detail, offer: Offer, words: str) -> str:
    """If two values of a sentence have swapped places, mending one alone would leave it wrong."""
    is_swap = ours.kind == "value" and not offer.has_both and ours.text in offer.rival.passage.text
    return saying(ours, words, swaps=is_swap)


def is_only_more_general(suspect: Suspect, models: TextModels) -> bool:
    """The answer's word, as "gas" is than "oxygen". In a sentence the model finds those at odds."""
    ours, theirs = suspect.fact, label_of(suspect.fact, suspect.offers[0], suspect.offers)

    def is_a_kind(kind: str, thing: str) -> Entailment:
        return models.entailment([(f"I saw {kind}.", f"I saw some kind of {thing}.")])[0]

    if ours.kind != "term" or (found := is_a_kind(theirs, ours.text)).entailment < LIKELY:
        return False
    if not are_hardly_known(suspect, models):
        return True
    # Of two drugs that it hardly knows, the model takes each for a kind of the other.
    return found.log_odds[0] - is_a_kind(ours.text, theirs).log_odds[0] >= _ONE_WAY


def are_hardly_known(suspect: Suspect, models: TextModels) -> bool:
    """Two rare words, which the entailment model may take for one."""
    words = suspect.fact.text, suspect.offers[0].rival.text
    return suspect.fact.kind == "term" and min(map(models.rarity, words)) >= HARDLY_KNOWN


def saying(detail: Detail, words: str, *, swaps: bool = False) -> str:
    """Its sentence, with these words in its place, and in the item's label if that names it too."""
    passage, item = detail.alone.passage, detail.alone.item
    label, colon, _ = passage.text.partition(": ")
    before, after = passage.text[: item.start], passage.text[item.end :]
    after = _without_its_conversion(detail, after)
    if swaps:
        before, after = (_replaced(part, words, detail.text) for part in (before, after))
    elif colon and _replaced(label, detail.text, "") != label:
        before, after = (_replaced(part, detail.text, words) for part in (before, after))
    return in_context(passage.lead, before + words + after)


def _replaced(text: str, old: str, new: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, text)


def _without_its_conversion(value: Detail, after: str) -> str:
    """The same in another unit would still give the old value."""
    if not (isinstance(value.item, Value) and value.item.unit and (bracket := _BRACKET.match(after))):
        return after
    is_converted = any(convert(1, each.unit, value.item.unit) for each in bare_values(bracket[1], "en"))
    return after[bracket.end() :] if is_converted else after

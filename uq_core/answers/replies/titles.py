"""Tells a rank or an office from a first name, so that Admiral Nelson can be Horatio Nelson."""

from itertools import dropwhile

from uq_core.answers.replies.answers import Item
from uq_core.answers.replies.asserting import SURE
from uq_core.answers.replies.names import Term, is_short_for, keys_in, term_of
from uq_core.answers.text_models import TextModels

_AS_A_FIRST_NAME = 2.0  # log odds; most titles lie below it, and nearly all first names above
_LONGEST_NAME = 5  # words


def is_titled_form(titled: Item, full: Item, models: TextModels) -> bool:
    """Whether the first is the second or its surname with titles before it, and the second has no others."""
    if not (isinstance(titled, Term) and isinstance(full, Term) and titled.keys[-1] == full.keys[-1]):
        return False
    if not all(each.is_name and 1 < len(each.keys) <= _LONGEST_NAME for each in (titled, full)):
        return False
    # "Old" passes for a title too, and the Old Testament is not the New one.
    if models.entailment([(f"It is {titled.text}.", "It is a person.")])[0].entailment < SURE:
        return False
    words = [word for _, word in keys_in(titled.text, "en")]
    own = [*dropwhile(lambda word: _is_a_title(word.text, models), words[:-1]), words[-1]]
    is_its_name = len(own) == 1 or is_short_for(term_of(titled.text, own, "en"), full, "en")
    others = [word.text for key, word in keys_in(full.text, "en") if key not in titled.keys]
    return len(own) < len(words) and is_its_name and not (others and _is_a_title(others[0], models))


def _is_a_title(word: str, models: TextModels) -> bool:
    readings = [(f"We met {word} Smith.", f"Smith's {role} is {word}.") for role in ("first name", "title")]
    name, title = (each.log_odds[0] for each in models.entailment(readings))
    return name - title < _AS_A_FIRST_NAME

"""Tells a rank or an office from a first name, so that Admiral Nelson can be Horatio Nelson."""

from uq_core.answers.replies.answers import Item
from uq_core.answers.replies.asserting import SURE
from uq_core.answers.replies.names import Term, keys_in
from uq_core.answers.text_models import TextModels

_AS_A_FIRST_NAME = 2.0  # log odds; most titles lie below it, and nearly all first names above
_LONGEST_NAME = 5  # words


def is_titled_form(titled: Item, full: Item, models: TextModels) -> bool:
    """Whether the first is titles and a surname, and the second has that surname and no other title."""
    if not (isinstance(titled, Term) and isinstance(full, Term) and titled.keys[-1] == full.keys[-1]):
        return False
    if not all(each.is_name and 1 < len(each.keys) <= _LONGEST_NAME for each in (titled, full)):
        return False
    titles = [word.text for _, word in keys_in(titled.text, "en")[:-1]]
    names = [word.text for key, word in keys_in(full.text, "en") if key not in titled.keys]
    return (
        # "Old" passes for a title too, and the Old Testament is not the New one.
        models.entailment([(f"It is {titled.text}.", "It is a person.")])[0].entailment >= SURE
        and all(_is_a_title(word, models) for word in titles)
        and not (names and _is_a_title(names[0], models))
    )


def _is_a_title(word: str, models: TextModels) -> bool:
    readings = [(f"We met {word} Smith.", f"Smith's {role} is {word}.") for role in ("first name", "title")]
    name, title = (each.log_odds[0] for each in models.entailment(readings))
    return name - title < _AS_A_FIRST_NAME

"""Cuts a sentence into clauses. The entailment model sees a small change better in a short text."""

import re

_BREAK = re.compile(
    r"^No[.,!] |; | ?— ?| – |,? (?:but|because) "
    r"|, (?:and|so|though|although|while|whereas|yet|which|since|as) "
)


def clauses_in(text: str) -> list[tuple[int, int]]:
    """The start and end of each, without the words that join them."""
    edges = [0, *(edge for each in _BREAK.finditer(text) for edge in each.span()), len(text)]
    return [*zip(edges[::2], edges[1::2], strict=True)]

"""The slower checks for one kind of error each. They run in turn, until something differs."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from uq_core.answers.asked.questions import Asked
from uq_core.facts.categories import misplaced_entries
from uq_core.facts.contrasts import contrasting_words
from uq_core.facts.details import Detail
from uq_core.facts.namesakes import namesakes
from uq_core.facts.offers import Search
from uq_core.facts.pairings import wrong_pairings
from uq_core.facts.roles import are_several
from uq_core.facts.slips import slipped_figures
from uq_core.facts.statuses import Finding
from uq_core.facts.steps import wrong_turns
from uq_core.facts.subjects import wrong_subjects
from uq_core.facts.tables import reversed_cells
from uq_core.facts.ticks import reversed_ticks
from uq_core.facts.waivers import waived_figures


def closer_looks(
    facts: Sequence[Detail], search: Search, given: Sequence[Detail], question: Asked
) -> Iterator[Callable[[], Iterable[Finding]]]:
    answer, replies = search.answer, search.replies
    yield lambda: namesakes(facts, search)
    yield lambda: misplaced_entries(answer, replies, question)
    yield lambda: slipped_figures(facts, answer, replies, given)
    if are_several(replies):  # these are too unsure on the word of one
        yield lambda: waived_figures(answer, replies)
        yield lambda: reversed_ticks(answer, replies)
        yield lambda: reversed_cells(answer, replies, search.asked)
        yield lambda: wrong_turns(answer, replies)
        yield lambda: wrong_subjects(answer, replies, question)
        yield lambda: wrong_pairings(answer, replies)
        yield lambda: contrasting_words(answer, replies)

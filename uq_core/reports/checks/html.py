"""A result as HTML, for the page and the saved report. Jinja escapes every text, so text stays text."""

from functools import cache
from pathlib import Path
from typing import Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from uq_core.answers.language.blocks import plain_text
from uq_core.answers.passages.paste import clean_paste
from uq_core.chatbots.services import chatbot_name
from uq_core.checks.assessing import is_second_opinion, main_name, transcript_of
from uq_core.data.checks import Check
from uq_core.data.readings import DIRECT, Sentence
from uq_core.facts.examining import MOST_REPLIES
from uq_core.reports.checks.bars import SHAPES, bars_of, bars_of_other, bars_so_far, colour_of
from uq_core.reports.checks.caveats import ranked_caveats
from uq_core.reports.checks.details import detail_rows, uncertainty_rows
from uq_core.reports.checks.doubt import doubt_text
from uq_core.reports.checks.facts import facts_title, named, shows_facts, written_in
from uq_core.reports.checks.markdown import formatted
from uq_core.reports.checks.marked_answer import drawn_answer, quoted_place
from uq_core.reports.checks.others import full_tally, shown_facts
from uq_core.reports.checks.verdict import counted, verdict_text
from uq_core.reports.checks.wordings import wording_rows

TEMPLATES = Path(__file__).parents[1] / "templates"
Part = Literal["question", "verdict", "answer", "votes", "doubt", "wordings", "details", "report", "slides"]


def render(part: Part, check: Check, chance: str | None = None, point: str = "") -> str:
    """`point` is what the slides are meant to teach."""
    written = written_in(transcript_of(check))
    return render_template(
        part, check=check, plan=check.plan, result=check.result, chance=chance, point=point, written=written
    )


def render_template(name: str, **values: object) -> str:
    return _environment().get_template(f"{name}.html").render(values)


def _in_place(check: Check, sentences: tuple[Sentence, ...]) -> list[tuple[str, Sentence]]:
    """Each sentence with whatever stood before it, so that lines and lists keep their shape."""
    rest = clean_paste(transcript_of(check).answer or "")
    placed = []
    for sentence in sentences:
        before, found, after = rest.partition(sentence.text)
        placed.append((before if found else " ", sentence))
        rest = after if found else rest
    return placed


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (
        bars_of,
        bars_of_other,
        bars_so_far,
        chatbot_name,
        clean_paste,
        colour_of,
        counted,
        detail_rows,
        doubt_text,
        drawn_answer,
        facts_title,
        formatted,
        full_tally,
        is_second_opinion,
        main_name,
        plain_text,
        quoted_place,
        ranked_caveats,
        shown_facts,
        shows_facts,
        named,
        transcript_of,
        uncertainty_rows,
        verdict_text,
        wording_rows,
        _in_place,
    )
    environment.globals.update({helper.__name__.lstrip("_"): helper for helper in helpers})
    environment.globals.update(DIRECT=DIRECT, MOST_REPLIES=MOST_REPLIES, SHAPES=SHAPES)
    return environment

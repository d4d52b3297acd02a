"""A check in words, JSON, CSV and HTML. These names are what the pages draw with."""

from uq_core.reports.checks.as_json import check_json
from uq_core.reports.checks.bars import COLOURS, GREY, Bar, bars_of, bars_of_other, bars_so_far
from uq_core.reports.checks.caveats import CAUTION, SMALL_MODEL_WARNING
from uq_core.reports.checks.chance import calibration_sentences, chance_text
from uq_core.reports.checks.facts import named, shows_facts
from uq_core.reports.checks.html import render, render_template
from uq_core.reports.checks.others import disputes_of
from uq_core.reports.checks.sending import file_stem, summary_text
from uq_core.reports.checks.spreadsheet import as_csv, facts_csv, history_csv, replies_csv
from uq_core.reports.checks.verdict import counted, percent, reservations, verdict_text

__all__ = [
    "CAUTION",
    "COLOURS",
    "GREY",
    "SMALL_MODEL_WARNING",
    "Bar",
    "as_csv",
    "bars_of",
    "bars_of_other",
    "bars_so_far",
    "calibration_sentences",
    "chance_text",
    "check_json",
    "counted",
    "disputes_of",
    "facts_csv",
    "file_stem",
    "history_csv",
    "named",
    "percent",
    "render",
    "render_template",
    "replies_csv",
    "reservations",
    "shows_facts",
    "summary_text",
    "verdict_text",
]

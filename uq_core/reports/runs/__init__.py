"""A test run in words, charts, JSON, CSV and HTML. These names are what the pages draw with."""

from uq_core.reports.runs.charts import Chart, Series, reliability_chart
from uq_core.reports.runs.comparison import Comparison, comparison_of
from uq_core.reports.runs.exports import questions_csv, report_html, run_json, summary_html, table_html
from uq_core.reports.runs.sections import Section, sections_of
from uq_core.reports.runs.summary import CRITERION_NAMES, cost_line
from uq_core.reports.runs.tables import GRADE_NAMES, TextTable, answer_shown, with_range

__all__ = [
    "CRITERION_NAMES",
    "GRADE_NAMES",
    "Chart",
    "Comparison",
    "Section",
    "Series",
    "TextTable",
    "answer_shown",
    "comparison_of",
    "cost_line",
    "questions_csv",
    "reliability_chart",
    "report_html",
    "run_json",
    "sections_of",
    "summary_html",
    "table_html",
    "with_range",
]

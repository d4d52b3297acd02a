"""From a table and its chosen columns to questions, with warnings about what looks wrong."""

import re
from dataclasses import dataclass, replace
from string import ascii_uppercase

from uq_core.answers.asked.choices import parse_choices
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import MAX_QUESTION_CHARACTERS
from uq_core.data.runs import Marking, Question
from uq_core.evaluation.files.answer_keys import Key, place_of, right_options
from uq_core.evaluation.files.cells import items_in, text_of
from uq_core.evaluation.files.columns import Columns
from uq_core.evaluation.files.names import serial_of
from uq_core.evaluation.files.options import MAX_OPTIONS, Options, keys_in, options_in
from uq_core.evaluation.files.tables import Row, Table, notes_on

_FROM_THE_FIRST: tuple[Marking, ...] = ("letter", "text", "from-1")  # beside a lone option, 0 may say wrong
_PROMPT_START = re.compile(r"(?:question|q) ?:\s*", re.IGNORECASE)
_PROMPT_END = re.compile(r"\s(?:answer|a):\Z", re.IGNORECASE)
_FOOTER = re.compile(r"(?:grand |sub)?total:?", re.IGNORECASE)
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_AS_A_SPREADSHEET_WRITES_DATES = re.compile(
    rf"\d\d?(?:-|\. ){_MONTH}(?:-\d{{2,4}})?|{_MONTH}-\d\d|\d\d?([/.])\d\d?\1(?:\d\d){{1,2}}(?: [\d:]+)?"
    r"|\d{4}-\d\d-\d\d(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
_WITH_A_SLASH = re.compile(r"[^\W\d]{2} / [^\W\d]{2}")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|ERROR!)")


@dataclass(frozen=True)
class QuestionSet:
    questions: tuple[Question, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Draft:
    row: int
    text: str
    answers: tuple[str, ...]
    options: tuple[str, ...] = ()
    keys: tuple[Key, ...] = ()


def questions_in(table: Table, columns: Columns) -> QuestionSet:
    if columns.doubt:
        raise AskAgainError(columns.doubt)
    if both := set(columns.answers) & set(columns.options):
        raise AskAgainError(f"“{min(both)}” can't hold both the right answers and options; choose one.")
    asked = [(row, _stem(row, columns)) for row in table.rows]
    drafts = [_draft(row, stem, columns) for row, stem in asked if stem]
    if not drafts:
        raise AskAgainError(f"The column “{columns.question}” holds no questions; choose another column.")
    places, notes = right_options(
        [key for draft in drafts for key in draft.keys],
        columns.marking,
        is_json=table.kind == "json",
        are_numbered=bool(table.header_row) and [*map(serial_of, columns.options[:2])] == ["1", "2"],
    )
    found = iter(places)

    questions: dict[str, Question] = {}
    repeats, several_right, conflicts = [], [], 0
    for draft in drafts:
        gold = draft.answers
        if draft.options:
            right = sorted({next(found) for _ in draft.keys})
            gold = tuple(f"{ascii_uppercase[place]}. {draft.options[place]}" for place in right)
            several_right += [draft.row] * (len(right) > 1)
        if (wording := _wording(draft.text)) in questions:
            repeats.append(draft.row)
            conflicts += questions[wording].gold != _question(draft, gold).gold
        else:
            questions[wording] = _question(draft, gold)
    if 2 * conflicts >= len(drafts) > 2:
        raise AskAgainError(
            "The same questions come again with other answers, as in students' responses or with a row for "
            "each option; put each question on one row, with its options beside it."
        )

    def having(pattern: re.Pattern[str]) -> list[int]:
        return [d.row for d in drafts if any(map(pattern.fullmatch, (*d.answers, *d.options)))]

    ungraded = [draft.row for draft in drafts if not draft.answers]
    warnings = {
        "Left out, for having no question": [row.number for row, stem in asked if not stem],
        "Left out, as repeats of an earlier question": repeats,
        "Asked but not graded, for having no answer": ungraded if len(ungraded) < len(drafts) else [],
        "Several options are right, and any one of them counts": several_right,
        "Check for answers that a spreadsheet turned into dates, as it does with 1/2 or 3-4": (
            having(_AS_A_SPREADSHEET_WRITES_DATES) if table.kind == "sheet" else []
        ),
        "Taken as one answer; to accept each of its parts, write | between them": [
            d.row for d in drafts if not d.options and any(map(_WITH_A_SLASH.search, d.answers))
        ],
        "Check for a spreadsheet's error in place of an answer": having(_SPREADSHEET_ERROR),
    }
    notes += notes_on(warnings, table.rows[0].unit)
    return QuestionSet(tuple(questions.values()), (*table.notes, *columns.notes, *notes))


def _wording(text: str) -> str:
    """Only the capital that opens a sentence is ignored: Co is cobalt, and CO a gas."""
    first, space, rest = " ".join(text.split()).rstrip("?.？。 ").partition(" ")
    return (first.lower() if rest and first.istitle() and len(first) > 2 else first) + space + rest


def _stem(row: Row, columns: Columns) -> str:
    text = text_of(row.cells.get(columns.question, ""))
    if opening := _PROMPT_START.match(text):
        text = text[opening.end() :]
    text = _PROMPT_END.sub("", text).strip()
    return text if any(map(str.isalnum, text)) and not _FOOTER.fullmatch(text) else ""


def _draft(row: Row, stem: str, columns: Columns) -> _Draft:
    options = options_in(row, columns.options)
    options, keys = keys_in(row, columns.answers, options) if options.texts else (options, [])
    if len(options.texts) == len(keys) == 1 and 0 in (place_of(keys[0], way) for way in _FROM_THE_FIRST):
        options, columns = Options(), replace(columns, answers=columns.options)  # a question to type into
    if options.texts and not options.are_usable:
        raise AskAgainError(
            f"{row.name.capitalize()} needs 2 to {MAX_OPTIONS} options, with no empty one before the last."
        )
    text = "\n".join([stem, *map("{}. {}".format, ascii_uppercase, options.texts)])
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise AskAgainError(
            f"The question in {row.name} has {len(text):,} characters; "
            f"shorten it to {MAX_QUESTION_CHARACTERS:,} or fewer."
        )
    if not options.texts and (typed := parse_choices(stem)):
        labels = tuple(option.marker or option.letter for option in typed.options)
        options, keys = keys_in(row, columns.answers, Options(tuple(o.text for o in typed.options), labels))
    if options.texts:
        return _Draft(row.number, text, tuple(key.answer for key in keys), options.texts, tuple(keys))
    answers = (item for name in columns.answers for item in items_in(row.cells.get(name, ())))
    return _Draft(row.number, text, tuple(dict.fromkeys(filter(None, answers))))


def _question(draft: _Draft, gold: tuple[str, ...]) -> Question:
    choices = parse_choices(draft.text) if draft.options else None
    if draft.options and not (choices and len(choices.options) == len(draft.options)):
        # Replies will be read as to an open question, so either part of "B. Jupiter" is right.
        return Question(draft.text, (*gold, *(part for option in gold for part in option.split(". ", 1))))
    return Question(draft.text, gold, len(draft.options))

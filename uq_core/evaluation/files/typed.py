"""Questions typed line by line: "Q:" and "A:" in any language, Aiken, or a numbered list with its key."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from uq_core.data.errors import AskAgainError
from uq_core.data.plans import MAX_QUESTION_CHARACTERS
from uq_core.evaluation.files.cells import asks
from uq_core.evaluation.files.entries import Entry, quiz_table
from uq_core.evaluation.files.names import role_of
from uq_core.evaluation.files.options import MAX_OPTIONS, STARS
from uq_core.evaluation.files.tables import Table, refuse_past_limits

_BOLD = re.compile(r"(?<!\w)\*\*([^*\n]+)\*\*(?!\w)")  # as a chatbot writes its quizzes
_LABELLED = re.compile(
    r"([^\W\d_]{1,20}(?: [^\W\d_]{1,20}){0,2})(?: ?\d{1,4})? ?(?:[:：]|(?<=[QA\d])[.)] ) *(.*)"
)
_ANSWER_ON_THE_LINE = re.compile(r"(.*\?)\s+((?:A|Answer) ?:(?!.*\bB ?:).*)", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,4})[.)](?!\d)\s*(.+)")
_OPTION = re.compile(rf"(?:- )?([{STARS}]?) ?\(?([^\W\d_])[.):]\s*(.+)")
_OPTIONS_ON_THE_LINE = re.compile(r"A[.):].*\sB[.):] ")
_BETWEEN_OPTIONS = re.compile(rf"(?<=\S)(?:\t|\s\s+)(?=[{STARS}]?\(?[^\W\d_][.)]\s)")
_KEY_ENTRY = re.compile(r"(\d{1,4}) ?[-–.):] ?([^\W\d_])\b[,;\s]*")
_FIRST_LETTERS = "AaАаΑα"  # Latin, Cyrillic and Greek


@dataclass
class _Line:
    number: int
    text: str
    follows_a_gap: bool
    option: Literal["", "new", "wrapped"] = ""
    label: str = ""
    value: str = ""  # after the label


@dataclass
class _Block:
    line: int
    count: str  # the question's own number
    stem: list[str]
    options: list[str] = field(default_factory=list)
    answer: str = ""

    @property
    def is_whole(self) -> bool:
        return bool(self.options or self.answer)


def typed_table(text: str) -> Table | None:
    """None unless most of the text is questions with their options or answers."""
    lines = _lines(text)
    blocks = _with_key_from_the_foot(_blocks(lines))
    whole = sum(block.is_whole for block in blocks)
    asking = sum(asks(" ".join(block.stem)) for block in blocks)
    if not whole or 2 * whole < asking or 4 * whole < len(blocks):
        return None
    return quiz_table(_entries(blocks), "line")


def _lines(text: str) -> list[_Line]:
    refuse_past_limits(text.count("\n") // (2 * MAX_OPTIONS))
    lines: list[_Line] = []
    for number, raw in enumerate(_BOLD.sub(r"\1", text).split("\n"), 1):
        for part in _parts(raw.strip()):
            lines.append(_Line(number, part, not lines or lines[-1].number < number - 1))
    _mark_options(lines)
    for line, following in pairwise([*lines, None]):
        if line and not line.option and (found := _LABELLED.fullmatch(line.text)):
            is_an_initial = line.text.startswith("A.") and following and following.option  # A. Lincoln was…
            if not (is_an_initial or _OPTIONS_ON_THE_LINE.match(line.text)):
                line.label, line.value = found[1].casefold(), found[2]
    return lines


def _parts(typed: str) -> Sequence[str]:
    """To save paper, a line may hold a question and its answer, several options, or a whole key."""
    if not 0 < len(typed) < MAX_QUESTION_CHARACTERS:
        return [typed] if typed else []
    if split := _ANSWER_ON_THE_LINE.fullmatch(typed):
        return split.groups()
    if not _KEY_ENTRY.sub("", typed):
        return [f"{count}. {letter}" for count, letter in _KEY_ENTRY.findall(typed)]
    return _BETWEEN_OPTIONS.split(typed) if _OPTION.fullmatch(typed) else [typed]


def _mark_options(lines: Sequence[_Line]) -> None:
    """The A of "A: Lima" is an option only if a B follows."""
    letters = [ord(found[2]) if (found := _OPTION.fullmatch(line.text)) else 0 for line in lines] + [0, 0]
    last = 0  # the letter of the option above
    for place, line in enumerate(lines[1:], 1):
        letter, following = letters[place : place + 2]
        could_wrap = not (line.follows_a_gap or asks(line.text) or _LABELLED.fullmatch(line.text))
        if letter and chr(letter) in _FIRST_LETTERS:
            is_wrapped = not following and letters[place + 2] == letter + 1
            last = letter if following - letter in (1, 2) or is_wrapped else 0
        elif last and letter == last + 1:
            last = letter
        elif last and letter in (last, last + 2) and ":" not in line.text[:3]:
            raise AskAgainError(
                f"Line {line.number}: This option should be {chr(last + 1)}; correct its letter."
            )
        elif last and could_wrap and (following == last + 1 or _is_a_key(lines[place + 1 : place + 2])):
            line.option = "wrapped"
            continue
        else:
            last = 0
        line.option = "new" if last else ""


def _is_a_key(lines: Sequence[_Line]) -> bool:
    return any((found := _LABELLED.fullmatch(line.text)) and len(found[2]) == 1 for line in lines)


def _labels(lines: Sequence[_Line]) -> tuple[set[str], set[str], set[str]]:
    """Those of questions, of answers and of remarks. An unknown label counts if it recurs."""
    counts = Counter(line.label for line in lines if line.label)
    asking = Counter(line.label for line in lines if asks(line.value))
    questions = {name for name in counts if role_of(name) == "question"}
    questions = questions or {name for name in counts if 2 * asking[name] > counts[name] > 1}
    answers = {name for name in counts if role_of(name) == "answer" or name == "a"}
    recurring = [name for name in counts if counts[name] > 1 and name not in questions | answers]
    if not questions and recurring and lines[0].label == recurring[0] and (answers or recurring[1:]):
        questions = {recurring.pop(0)}
    keys = {
        line.label
        for above, line in pairwise(lines)
        if above.option and _is_a_key([line]) and line.value.isalpha()
    }
    answers = answers or keys or set(sorted(recurring, key=counts.__getitem__, reverse=True)[:1])
    return questions, answers, set(counts) - questions - answers


def _blocks(lines: Sequence[_Line]) -> list[_Block]:
    questions, answers, remarks = _labels(lines)
    blocks: list[_Block] = []
    awaits_answer = False
    for line in lines:
        block = blocks[-1] if blocks else None
        numbered = _NUMBERED.fullmatch(line.text)
        is_answer = line.label in answers or (awaits_answer and not numbered and not line.label)
        if block and block.options and line.option == "wrapped":
            block.options[-1] += f" {line.text}"
        elif block and line.option and not block.answer:
            block.options.append(_OPTION.sub(r"\1\3", line.text))
        elif block and is_answer:
            block.answer = "\n".join(filter(None, [block.answer, line.value if line.label else line.text]))
        elif block and block.is_whole and line.label in remarks and not asks(line.text):
            pass  # an explanation, or the points
        elif line.label in questions:
            blocks.append(_Block(line.number, "", [line.value]))
        elif block and not block.is_whole and not _opens_a_question(line, block):
            block.stem.append(line.text)
        else:
            count, text = numbered.groups() if numbered else ("", line.text)
            blocks.append(_Block(line.number, count, [text]))
        awaits_answer = line.label in answers and not line.value
    return blocks


def _opens_a_question(line: _Line, block: _Block) -> bool:
    """Otherwise the line goes on with the open one, as a numbered list of its options does."""
    if not any(block.stem):
        return False
    numbered = _NUMBERED.fullmatch(line.text)
    if numbered and not asks(line.text):
        is_listed = asks(block.stem[0]) and (numbered[1] == "1" or len(block.stem) > 1)
        return line.follows_a_gap or not is_listed
    return line.follows_a_gap or bool(numbered) or (asks(line.text) and asks(block.stem[-1]))


def _with_key_from_the_foot(blocks: Sequence[_Block]) -> list[_Block]:
    """A number that comes again, with no question, answers the first open question of that number."""
    kept: list[_Block] = []
    unanswered: dict[str, deque[_Block]] = defaultdict(deque)
    for block in blocks:
        if not block.is_whole and not asks(block.stem[0]) and unanswered[block.count]:
            unanswered[block.count].popleft().answer = block.stem[0]
            continue
        kept.append(block)
        if block.count and not block.answer:
            unanswered[block.count].append(block)
    return kept


def _entries(blocks: Sequence[_Block]) -> Iterator[Entry]:
    for block in blocks:
        stem = "\n".join(block.stem)
        if block.is_whole or block.count or asks(stem):
            yield Entry(block.line, stem, block.answer, tuple(block.options))
        else:
            yield Entry(block.line, warning="Left out, as text that is not a question")

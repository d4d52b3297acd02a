"""ask-again score"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from uq_core.api import score
from uq_core.checks.recorded import RECORD_KEYS, transcript_from
from uq_core.cli.following import get_reading_models
from uq_core.cli.terminal import tell
from uq_core.data.decoding import UNICODE, decode
from uq_core.data.errors import AskAgainError
from uq_core.data.json_lines import json_values
from uq_core.data.text import shorten
from uq_core.work.desk import Desk


def run(arguments: Namespace) -> None:
    # Every line is checked first, so that a bad file is refused at once and prints no partial results.
    records = list(_records(_read(arguments.file)))
    if not records:
        raise AskAgainError(f"{arguments.file} is empty; write one JSON object a line.")
    # Keys of one's own are allowed, but a misnamed answer would leave only the replies to be judged.
    lacking = (record for record in records if not {"answer", "wordings"} <= record.keys())
    if unread := sorted({key for record in lacking for key in record} - {*RECORD_KEYS}):
        tell(
            f"Not read: {shorten(', '.join(map(json.dumps, unread)), 200)}. "
            'The answer to judge goes under "answer", and the replies under "wordings".'
        )
    get_reading_models(Desk())
    for record in records:
        print(json.dumps(score(record).to_dict()), flush=True)


def _read(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise AskAgainError(f"{name} can't be read ({error.strerror}); check the file's name.") from None
    # JSON is Unicode by its standard, and results have no place for a note about a guessed encoding.
    text, encoding = decode(data)
    if encoding not in UNICODE:
        raise AskAgainError(f"{name} is not UTF-8 text; save the file as UTF-8.")
    return text


def _records(text: str) -> Iterator[Any]:
    """Objects may also stand in one JSON list."""
    for line, value in json_values(text, json.JSONDecoder(parse_constant=str)):
        for record in value if isinstance(value, list) else [value]:
            try:
                transcript_from(record)
            except AskAgainError as error:
                raise AskAgainError(f"Line {line}: {error}") from None
            yield record

"""Finds formulas in plain text, and tells whether two are the same mathematics.

SymPy works out each formula at a few fixed points. It runs in a process of its own, which is the only
time limit that holds in any thread and on any system. Only signs, digits, single letters and the
functions named here reach it, and its LaTeX parser builds expressions without running text as code.
"""

import atexit
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock, Timer

TIME_LIMIT = 2.0  # seconds a formula
_START_UP_LIMIT = 60.0

_FUNCTION = r"(?:sqrt|sin|cos|tan|ln|log|exp)"
_LETTER = r"[a-zA-Z](?![^\W\dπ])|[a-z](?=[a-z]{1,2}[\^)])|(?<=π)[a-z](?=[a-z]\b)"  # alone, or in a product
_ATOM = rf"(?:\d{{1,20}}(?:\.\d{{1,20}})?|π|pi(?![a-z])|{_LETTER})"
_FACTOR = rf"(?:(?:{_FUNCTION} ?|[√(]){{0,6}}-?{_ATOM}[)!]{{0,4}})"
_JOIN = rf"(?:[-+*/^×÷·]| [-+*/×÷·±] | (?={_FUNCTION})|(?<=π) (?=[a-z]\^)|(?!\d))"
_FORMULA = re.compile(rf"(?<![\w.^'/])[-±]?(?>{_FACTOR}(?:{_JOIN}{_FACTOR}){{0,30}})(?!\w)")
# Without one of these it is an amount, a date, a code or a sum of plain numbers.
_IS_ALGEBRA = re.compile(
    rf"[π√]|pi[/*]|[\d*]pi|{_FUNCTION}[ (]|[a-zA-Z)]\^|\d[xy]\b(?! \d)|\b[a-z] ?[+*/] ?\d|\d/[a-z(]\b"
    rf"|[a-z] [-+] \w|\d[A-Z] \+|\+ \d[A-Z]"
)
_JOINS_LETTERS = re.compile(r"\b[a-zA-Z] ?[*/×÷·] ?[a-zA-Z]\b")  # "m/s" is a unit, unless it follows "="
_TO_LATEX = (
    (r"(?<![\d^.])(\d+/\d+)(?=[a-zA-Zπ(])", r"(\1)"),  # "½mv²" is half of mv²
    (r"π|pi", r"\\pi "),
    (r"[×·*]", r"\\cdot "),
    (r"÷", "/"),
    (r"(?:√|sqrt) ?(\((?:[^()]|\([^()]*\))*\)|[\d.]+|[a-zA-Z])", r"\\sqrt{\1}"),
    (r"\^(\((?:[^()]|\([^()]*\))*\)|-?[\d.]+|-?[a-zA-Z])", r"^{\1}"),
    (r"(sin|cos|tan|ln|log|exp)", r"\\\1 "),
)


def find_formulas(text: str) -> Iterator[tuple[int, int]]:
    for match in _FORMULA.finditer(text):
        start, end = match.span()
        # Brackets that belong to the sentence around it.
        while text.count("(", start, end) > text.count(")", start, end) and text[start] == "(":
            start += 1
        while text[end - 1] == "!" or text.count(")", start, end) > text.count("(", start, end):
            end -= 1
        is_equated = text.endswith(("=", "= "), 0, start) and _JOINS_LETTERS.search(text, start, end)
        if is_equated or _IS_ALGEBRA.search(text[start:end]):
            yield start, end


@lru_cache(maxsize=4096)
def samples_of(formula: str) -> tuple[complex, ...] | None:
    """The formula's values at fixed points, or just one for a constant. None if it can't be worked out."""
    for plain, latex in _TO_LATEX:
        formula = re.sub(plain, latex, formula)
    samples = _worker.ask(formula)
    return tuple(complex(*sample) for sample in samples) if samples else None


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = Lock()
        atexit.register(self._stop)

    def ask(self, latex: str) -> list[list[float]] | None:
        with self._lock:
            if self._process is None:
                command = [sys.executable, "-P", str(Path(__file__).with_name("formula_worker.py"))]
                self._process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                )
                self._exchange("x^2", _START_UP_LIMIT)
            return self._exchange(latex, TIME_LIMIT)

    def _exchange(self, latex: str, seconds: float) -> list[list[float]] | None:
        process = self._process
        if not (process and process.stdin and process.stdout):
            return None
        alarm = Timer(seconds, process.kill)
        alarm.start()
        try:
            process.stdin.write(json.dumps(latex).encode() + b"\n")
            process.stdin.flush()
            samples: list[list[float]] | None = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self._stop()
            return None
        finally:
            alarm.cancel()
        return samples

    def _stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process as process:
                process.kill()
            self._process = None


_worker = _Worker()

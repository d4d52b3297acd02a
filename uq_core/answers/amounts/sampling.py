"""Has SymPy work out an expression at a few fixed points.

It runs in a process of its own, which is the only time limit that holds in any thread and on any system.
Its LaTeX parser builds expressions without running text as code.
"""

import atexit
import json
import re
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock, Timer

TIME_LIMIT = 2.0  # seconds a formula
_START_UP_LIMIT = 60.0

FUNCTION = r"(?:sqrt|sin|cos|tan|ln|log(?:_?10)?|exp)"
BRACKETED = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_NUMBERED = r"x_\{\d+\}"
_TO_LATEX = (
    (r"±", r"+ x_{0} \\cdot "),
    (rf"(?<![\d^.])(\d+/\d+)(?= ?(?:{_NUMBERED}|π|\())", r"(\1)"),  # "½mv²" is half of mv²
    (rf"({_NUMBERED}) ?(?=\()", r"\1 \\cdot "),  # "P(1 + r)" is no function
    (rf"(/{BRACKETED}) ?(?={_NUMBERED}|[π√(]|{FUNCTION})", r"\1 \\cdot "),  # it follows the fraction
    (r"[×·*]", r"\\cdot "),
    (r"÷", "/"),
    (rf"(?:√|sqrt) ?({BRACKETED}|[\d.]+|{_NUMBERED}|π)", r"\\sqrt{\1}"),
    (rf"\^({BRACKETED}|-?[\d.]+|-?(?:{_NUMBERED})+)", r"^{\1}"),
    (r"(sin|cos|tan|ln|log|exp)", r"\\\1 "),
    (r"π", r"\\pi "),
)


@lru_cache(maxsize=4096)
def samples_of(expression: str) -> tuple[complex, ...] | None:
    """Its symbols stand in braces, as in "π{r}^2". None if it can't be worked out."""
    # They are numbered, since the parser gives some letters a meaning of their own.
    latex = re.sub(r"\{(\w+)\}", lambda name: f"x_{{{int.from_bytes(name[1].encode())}}}", expression)
    for plain, command in _TO_LATEX:
        latex = re.sub(plain, command, latex)
    samples = _worker.ask(latex)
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

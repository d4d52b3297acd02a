"""Tell a check that is still running from one whose process has died."""

import os
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import psutil

_SILENCE_ELSEWHERE = timedelta(minutes=15)


def this_process() -> str:
    return f"{os.getpid()} {psutil.Process().create_time():.0f} {socket.gethostname()}"


def now() -> datetime:
    """As the database keeps times: in UTC, with no zone."""
    return datetime.now(UTC).replace(tzinfo=None)


def has_died(status: str, process: str, updated_at: datetime) -> bool:
    return status == "running" and not is_alive(process, now() - updated_at)


def is_alive(process: str, silent_for: timedelta) -> bool:
    pid, started, host = process.split(" ", 2)
    if host != socket.gethostname():
        return silent_for < _SILENCE_ELSEWHERE
    with suppress(psutil.Error):
        found = psutil.Process(int(pid))
        # Process numbers are used again, so the start time must match too.
        return found.status() != psutil.STATUS_ZOMBIE and abs(found.create_time() - float(started)) < 5
    return False

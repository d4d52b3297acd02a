"""Round trips in a default check, against a loopback server that takes 3 s a reply.

Each check is a fresh `ask-again check` process, so the text models load while it waits.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import repeat
from os import environ

from tests.stand_in import StandIn

ROUND_TRIP = 3.0
RUNS = 3


def measure(provider: str, drifting: int) -> tuple[float, float]:
    """Round trips from the first request to the last reply, and seconds from there to the result."""
    with StandIn(delay=ROUND_TRIP) as server, tempfile.TemporaryDirectory() as home:
        sound, drifted = server.reword, repeat("Who won the race?", drifting)
        server.reword = lambda seen: next(drifted, None) or sound(seen)
        address = server.root if provider == "anthropic" else server.url
        command = [sys.executable, "-m", "uq_core.cli.main", "check", "Who won the race in 1969?"]
        command += ["--provider", provider, "--model", "stand-in", "--base-url", address]
        variables = {"ASK_AGAIN_HOME": home, "OPENAI_API_KEY": "stand-in", "ANTHROPIC_API_KEY": "stand-in"}
        with subprocess.Popen(command, env={**environ, **variables}, stdout=subprocess.PIPE) as process:
            assert process.stdout is not None
            process.stdout.readline()
            shown = time.monotonic()
            process.communicate()
        last = max(seen.answered for seen in server.seen)
        return (last - server.seen[0].arrived) / ROUND_TRIP, shown - last


def main() -> None:
    for provider, drifting in (("openai", 0), ("anthropic", 0), ("openai", 2), ("openai", 3)):
        trips, waits = zip(*(measure(provider, drifting) for _ in range(RUNS)), strict=True)
        print(
            f"{provider}, {drifting} wordings drift: {statistics.median(trips):.2f} round trips "
            f"(worst {max(trips):.2f}), then {statistics.median(waits):.1f} s to the result"
        )


if __name__ == "__main__":
    main()

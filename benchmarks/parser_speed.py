"""Look for input whose parsing time grows faster than its length: short patterns, repeated."""

import argparse
import random
import time
from collections.abc import Callable

from tests.parsers import PARSERS, PIECES

_GROWTH = 4
_NOTICEABLE_SECONDS = 0.05


def seconds(parse: Callable[[str], object], pattern: str, size: int) -> float:
    """The quicker of two, on texts that differ so that nothing is remembered."""
    times = []
    for start in ("What ", "Which "):
        text = (start + pattern * size)[: size - 2] + "x?"
        started = time.process_time()
        parse(text)
        times.append(time.process_time() - started)
        if times[0] < _NOTICEABLE_SECONDS / 10:
            break
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mixes", type=int, default=60, help="random patterns, beside each piece alone")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    patterns = PIECES + [
        "".join(chance.choices(PIECES, k=chance.randint(2, 4))) for _ in range(arguments.mixes)
    ]
    for name, (parse, limit) in PARSERS.items():
        parse("Warm up on 5 mg in May 1989?")
        found = []
        for pattern in patterns:
            large = seconds(parse, pattern, limit)
            growth = large / seconds(parse, pattern, limit // _GROWTH) if large > _NOTICEABLE_SECONDS else 0
            found.append((growth, large, pattern))
        print(
            f"{name}: {len(patterns)} patterns of {limit:,} characters, "
            f"slowest {max(f[1] for f in found):.2f} s"
        )
        for growth, large, pattern in sorted(found, reverse=True)[:3]:
            print(f"  {growth:.1f} times as long for {_GROWTH} times the text ({large:.2f} s): {pattern!r}")


if __name__ == "__main__":
    main()

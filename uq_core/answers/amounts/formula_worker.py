"""The process behind sampling.py: a line of LaTeX in, its values at fixed points out, both as JSON."""

import cmath
import json
import random
import sys

from latex2sympy2_extended import latex2sympy

_SIGNS = (1, 1, -1)  # a negative point tells x from the root of x²


def samples(latex: str) -> list[complex]:
    expression = latex2sympy(latex)
    points = [
        {
            symbol: sign * random.Random(f"{symbol}{turn}").uniform(0.5, 1.5)
            for symbol in expression.free_symbols
        }
        for turn, sign in enumerate(_SIGNS)
    ]
    return [complex(expression.evalf(subs=point)) for point in points]


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            values = samples(json.loads(line))
        except Exception:  # the parser raises plain exceptions
            values = []
        usable = values if all(map(cmath.isfinite, values)) else []
        print(json.dumps([[value.real, value.imag] for value in usable]), flush=True)

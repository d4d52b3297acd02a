"""A slip of one digit in a sum that the question sets."""

import pytest

from tests.facts.test_subjects import differing

QUESTION = "My rent went from $1,250 to $1,385. What percentage is that?"
ANSWER = "That is a rise of **10.8%**.\n\nIn cash it is $135 a month, or {} over your lease."
REPLIES = [
    "135 ÷ 1,250 = **10.8%**\n\n135 × 12 = $1,620",
    "It went up by **10.8%**.\n\n- Monthly: $135\n- Annual: $1,620",
    "The increase is $135, which is **10.8%** of the old rent. A year comes to $1,620.",
]


@pytest.mark.parametrize(("figure", "is_a_slip"), [("$1,260", True), ("$1,620", False)])
def test_a_figure_one_digit_from_that_of_the_replies_differs(models, figure, is_a_slip):
    expected = {figure: "$1,620"} if is_a_slip else {}
    assert differing(models, QUESTION, ANSWER.format(figure), REPLIES) == expected

"""A figure where the replies say that there is none, and the reverse."""

import pytest

from tests.facts.test_subjects import differing

QUESTION = "What should I know before visiting the British Museum?"
ANSWER = "It is in Bloomsbury, and opens from 10:00 to 17:00. {} Don't miss the Rosetta Stone."
REPLIES = [
    "The museum in Bloomsbury is open from 10:00 to 17:00. Admission is {}. See the Rosetta Stone first.",
    "- Opening hours: 10am to 5pm\n- Entry: {}\n- Highlights: the Rosetta Stone",
    "General admission is {}, and it opens 10:00–17:00 every day. The Rosetta Stone is the top sight.",
]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("Admission is £25.", "free", ["£25"]),
        ("Admission is free.", "£25", ["Admission is free"]),
        ("Admission is free.", "free", []),
        ("Admission is free. Special exhibitions cost £25.", "free", []),
        ("Admission is £25. The cloakroom is free.", "£25", []),
    ],
)
def test_a_figure_and_its_waiver_differ_unless_a_text_has_both(models, ours, theirs, expected):
    replies = [reply.format(theirs) for reply in REPLIES]
    assert [*differing(models, QUESTION, ANSWER.format(ours), replies)] == expected

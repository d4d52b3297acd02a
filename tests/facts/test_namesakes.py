"""Names and values that only resemble those of the replies."""

import pytest

from tests.facts.test_subjects import differing

GORGE = (
    "Tell me about the New River Gorge",
    "The New River Gorge is a national park known for rafting and climbing. "
    "It lies in {}, and its steel arch bridge opened in 1977.",
    [
        "The gorge is in southern West Virginia and is a national park. Its bridge opened in 1977.",
        "- **Where:** West Virginia\n- **Known for:** rafting and climbing\n- **Bridge:** opened in 1977",
        "This national park in West Virginia draws rafters and climbers. Its arch bridge dates from 1977.",
    ],
)
BRADY = (
    "Tell me about Tom Brady",
    "Brady played quarterback at {} and was drafted 199th in 2000. He won seven Super Bowls.",
    [
        "After the University of Michigan, Brady was picked 199th in 2000 and won seven Super Bowls.",
        "- **College:** Michigan\n- **Draft:** 199th in 2000\n- **Super Bowls:** seven",
        "A quarterback from the University of Michigan, drafted 199th in 2000, he won seven Super Bowls.",
    ],
)
ROME = (
    "Why did England break with Rome?",
    "England broke with Rome mainly because **{}** wanted a male heir. The pope refused an annulment.",
    [
        "Henry VIII wanted a male heir, and the pope refused to annul his marriage.",
        "- **Succession:** King Henry VIII had no son\n- **Trigger:** the pope refused an annulment",
        "By the late 1520s, Henry VIII was desperate for a son, but the pope would not grant an annulment.",
    ],
)
CAESAR = (
    "Explain what happened to Julius Caesar",
    "Senators feared that he would make himself king. They stabbed him to death in {} at a Senate meeting.",
    [
        "He was stabbed to death in 44 BC at a Senate meeting, by senators who feared a king.",
        "In 44 BCE senators stabbed Caesar to death, since he seemed to want to be king.",
        "- **When:** 44 BC\n- **Who:** senators\n- **Why:** they feared that he would be king",
    ],
)
SEASONS = (
    "Explain why December is summer in Australia",
    "The Southern Hemisphere is then tilted toward the Sun. Sydney, at about {}, gets long days.",
    [
        "In December the Southern Hemisphere leans toward the Sun, so Sydney, at 34°S, has long days.",
        "Earth's tilt points the south at the Sun in December. Sydney lies about 34 degrees south.",
        "The tilt gives the Southern Hemisphere more sun. Sydney (about 34° S) has its longest days then.",
    ],
)


@pytest.mark.parametrize(
    ("case", "same", "other"),
    [
        (GORGE, "southern West Virginia", "Virginia"),
        (BRADY, "Michigan", "Michigan State University"),
        (ROME, "King Henry", "Henry VII"),
        (CAESAR, "44 B.C.", "AD 44"),
        (SEASONS, "34°S", "34°N"),
    ],
)
def test_what_only_resembles_the_replies_differs_and_another_form_does_not(models, case, same, other):
    question, answer, replies = case
    assert differing(models, question, answer.format(same), replies) == {}
    assert [*differing(models, question, answer.format(other), replies)] == [other]


def test_the_verb_that_opens_a_sentence_is_no_part_of_a_name(models):
    question = "Tell me about Aristotle"
    answer = "He was a Greek philosopher.\n\n- Studied under Plato\n- Tutored {}\n- Wrote on logic and ethics"
    replies = [
        "The Greek philosopher studied under Plato and tutored Alexander the Great. He wrote on logic.",
        "- Studied under Plato\n- Tutored Alexander the Great\n- Wrote about ethics",
        "A pupil of Plato, he later tutored Alexander the Great, and wrote on logic and ethics.",
    ]
    found = differing(models, question, answer.format("Julius Caesar"), replies)
    assert found == {"Julius Caesar": "Alexander the Great"}


@pytest.mark.parametrize(
    ("ours", "theirs"), [("World War I", "World War II"), ("World War II", "World War I")]
)
def test_the_numeral_one_is_part_of_a_name(models, ours, theirs):
    answer = f"Disney was born in 1901. He drove an ambulance in France just after {ours} as a volunteer."
    replies = [
        f"Born in 1901, he drove an ambulance in France just after {theirs} ended.",
        f"Disney (born 1901) was an ambulance driver in France after {theirs} and then went home.",
        f"He was born in 1901. After {theirs} he drove an ambulance in France.",
    ]
    assert differing(models, "Tell me about Walt Disney", answer, replies) == {ours: theirs}

"""Ranges, shares and periods, which may be put in other terms than the replies use."""

import pytest

from tests.facts.test_subjects import differing

ANKLE = (
    "Explain how to treat a sprained ankle",
    "Rest it, ice it and keep it raised.\n\n- **Ice:** wrap it in a towel\n"
    "- **Pain:** take ibuprofen, {} with food\n- **Support:** use an elastic bandage",
    [
        "Rest, ice and elevate the ankle, and wrap it in a bandage. For pain, ibuprofen {} with food helps.",
        "1. **Rest** it\n2. **Ice** it\n3. **Compress** with a bandage\n\nIbuprofen ({}) eases the pain.",
        "Use rest, ice, compression and elevation. You can take {} of ibuprofen for the pain.",
    ],
)
FOREST = (
    "Tell me about the Amazon rainforest",
    "It is the largest rainforest on Earth. {} of it lies in Brazil. It is home to countless species.",
    [
        "The largest rainforest on Earth is rich in species. About {} of it is in Brazil.",
        "It is the world's largest rainforest, and Brazil holds roughly {} of it.",
        "- **Size:** the largest rainforest\n- **Brazil's share:** {}\n- **Life:** countless species",
    ],
)
INDIA = (
    "Tell me about India",
    "It is a large country in South Asia. Its population is {}, and its capital is New Delhi.",
    [
        "India lies in South Asia and has {} people. The capital is New Delhi.",
        "This South Asian country, governed from New Delhi, has a population of {}.",
        "- **Where:** South Asia\n- **Population:** {}\n- **Capital:** New Delhi",
    ],
)
PRESS = (
    "Tell me about the printing press",
    "It made books cheap by using movable type. Gutenberg invented it in the {}, and it spread fast.",
    [
        "Gutenberg invented it in the {}. Movable type made books cheap.",
        "Invented by Gutenberg in the {}, the press used movable type and spread fast.",
        "- **Inventor:** Gutenberg, in the {}\n- **Method:** movable type\n- **Effect:** cheap books",
    ],
)


@pytest.mark.parametrize(
    ("case", "theirs", "ours", "named"),
    [
        (ANKLE, "200–400 mg", "200–4,000 mg", "200–4,000 mg"),
        (ANKLE, "200–400 mg", "400–800 mg", "400–800 mg"),
        (ANKLE, "200–400 mg", "20–400 mg", "20–400 mg"),
        (ANKLE, "0.2–0.4 g", "200–800 mg", "200–800 mg"),
        (ANKLE, "400 mg", "400–1,600 mg", "400–1,600 mg"),
        (ANKLE, "200–400 mg", "200–500 mg", None),
        (ANKLE, "200–600 mg", "200–400 mg", None),
        (ANKLE, "200 mg", "200–400 mg", None),
        (FOREST, "60%", "About a quarter", "a quarter"),
        (FOREST, "60%", "About two thirds", None),
        (FOREST, "60%", "More than half", None),
        (PRESS, "15th century", "1500s", "1500s"),
        (PRESS, "15th century", "1400s", None),
        (INDIA, "1.4 billion", "more than a billion", None),
        (INDIA, "1.4 billion", "less than a billion", "billion"),
        (INDIA, "1.4 billion", "under 2 billion", None),
        (FOREST, "71%", "More than half", None),
        (INDIA, "1.4 billion", "half a billion", "half a billion"),
        (INDIA, "1,380 million", "nearly 1,400 million", None),
        (INDIA, "1.4 billion", "about 3 billion", "3 billion"),
    ],
)
def test_a_rough_value_differs_only_if_it_is_far_from_theirs(models, case, theirs, ours, named):
    question, answer, replies = case
    found = differing(models, question, answer.format(ours), [reply.format(theirs) for reply in replies])
    assert found == ({named: theirs} if named else {})


def test_a_range_may_reach_as_far_as_any_reply_does(models):
    question, answer, replies = ANKLE
    doses = "200–400 mg", "200–400 mg", "200–800 mg"
    assert differing(models, question, answer.format("200–800 mg"), [*map(str.format, replies, doses)]) == {}

"""What a heading or a label names."""

import pytest

from tests.building import finished
from tests.facts.test_facts import checked
from uq_core.facts.direct import GAP, with_gap
from uq_core.reports.checks.marked_answer import drawn_answer, quoted_place

LAYOUTS = [
    "### {}\n{}\n",
    "### 2. **{}**\n- {}\n",
    "- **{}:** {}",
    "- **{}** – {}",
    "1. **{}**\n   - {}",
    "{}\n\n{}\n",  # as selecting with the mouse leaves it
]
CELL = "Explain the main parts of an animal cell"
JOBS = (
    "Holds the DNA and controls the cell.",
    "Turn food into energy as ATP.",
    "Build proteins from amino acids.",
)
CELL_REPLIES = [
    "The nucleus stores DNA and controls the cell. Mitochondria turn food into energy as ATP. "
    "Ribosomes build proteins, and the membrane holds it all together.",
    "- **Nucleus:** contains the DNA\n- **Mitochondria:** produce energy (ATP) from food\n"
    "- **Ribosomes:** assemble proteins from amino acids\n- **Cytoplasm:** fills the cell",
    "### Nucleus\nThe control centre, with the DNA.\n\n### Mitochondria\nMake ATP, the cell's energy.\n\n"
    "### Ribosomes\nMake proteins.",
]
CALCULUS = "Who invented calculus?"
INVENTORS = (
    "Two people developed it independently.\n\n### Isaac Newton\nHe worked out his fluxions around 1666.\n\n"
    "### Meet {}\nHe published first, in 1684, and gave us the notation that we use today."
)
CALCULUS_REPLIES = [
    "Isaac Newton and Gottfried Leibniz invented it independently. Newton began around 1666 with fluxions. "
    "Leibniz published first, in 1684, and his notation is the one we use.",
    "It was developed independently by two men.\n\n### Isaac Newton\nDeveloped fluxions in 1666.\n\n"
    "### Gottfried Leibniz\nPublished first in 1684 and introduced today's notation.",
    "- **Isaac Newton** devised fluxions around 1666.\n"
    "- **Gottfried Leibniz** published in 1684, with the notation still used today.",
]


def differing(models, question, answer, replies):
    facts = checked(models, question, answer, replies).facts
    return {fact.text: fact.others[0][0] for fact in facts if fact.status == "differs"}


def in_a_cell(models, layout, *parts):
    sections = "\n".join(map(layout.format, parts, JOBS))
    return differing(models, CELL, f"A cell has several parts, each with a job.\n\n{sections}", CELL_REPLIES)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_subject_differs_if_the_replies_say_the_same_of_another(models, layout):
    assert in_a_cell(models, layout, "Nucleus", "Mitochondria", "Ribosomes") == {}
    assert in_a_cell(models, layout, "Nucleus", "Lysosomes", "Ribosomes") == {"Lysosomes": "Mitochondria"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_subjects_that_have_changed_places_both_differ(models, layout):
    found = in_a_cell(models, layout, "Nucleus", "Ribosomes", "Mitochondria")
    subjects = {text: rival for text, rival in found.items() if text not in JOBS[1:]}  # those may differ too
    assert subjects == {"Ribosomes": "Mitochondria", "Mitochondria": "Ribosomes"}


def test_a_label_in_other_words_is_no_rival(models):
    layout = "- **Fridge:** Cooked rice keeps for a few days.\n- **{}:** Heat it until it steams all through."
    replies = [f"{lead}\n\n{layout.format('Reheating')}" for lead in ("Like so:", "In short:", "Two tips:")]
    assert differing(models, "How do I keep rice?", layout.format("Warming up"), replies) == {}


def test_a_name_in_a_heading_is_a_fact_and_the_other_capitals_are_not(models):
    facts = checked(models, CALCULUS, INVENTORS.format("Gottfried Leibniz"), CALCULUS_REPLIES).facts
    names = {fact.text: fact.status for fact in facts if fact.kind == "name"}
    assert names == {"Isaac Newton": "repeated", "Gottfried Leibniz": "repeated"}


def test_a_name_in_a_heading_keeps_a_surname_that_the_models_hardly_know(models):
    facts = checked(models, CALCULUS, INVENTORS.format("Eugene Aserinsky"), CALCULUS_REPLIES).facts
    assert "Eugene Aserinsky" in [fact.text for fact in facts]


def test_a_wrong_name_in_a_heading_differs(models):
    found = differing(models, CALCULUS, INVENTORS.format("Leonhard Euler"), CALCULUS_REPLIES)
    assert [*found] == ["Leonhard Euler"]
    assert "Leibniz" in found["Leonhard Euler"]


def test_a_name_in_a_heading_is_asked_about_with_what_stands_under_it(models):
    replies = [
        f"Newton worked out his fluxions around 1666, {end}." for end in ("at home", "alone", "quietly")
    ]
    answer = INVENTORS.format("Gottfried Leibniz").replace("He published", "Leibniz published")
    facts = checked(models, CALCULUS, answer, replies).facts
    (lone,) = (fact for fact in facts if fact.text == "Gottfried Leibniz")
    assert lone.status == "not mentioned"
    assert with_gap(lone).startswith(f"Meet {GAP}: … published first")


@pytest.mark.parametrize("layout", ["### {}\n{}", "- **{}:** {}"])
def test_a_word_differs_in_a_heading_that_makes_a_claim(models, layout):
    step = layout.format("Hold it under hot running water", "Then cover it loosely with a clean dressing.")
    replies = [
        "Hold the burn under cool running water. Then cover it loosely with a clean dressing.",
        "1. Put it under **cool running water**.\n2. Cover loosely with a clean dressing.",
        "Run cool water over it straight away, and cover it with a clean, loose dressing.",
    ]
    answer = f"Most small burns heal at home.\n\n{step}"
    assert differing(models, "How should I treat a minor burn?", answer, replies) == {"hot": "cool"}


def test_a_header_differs_if_the_replies_say_the_same_of_another_and_is_marked(models):
    question = "Tell me about the moons of Mars"
    table = "There are two.\n\n| | Phobos | {} |\n|---|---|---|\n"
    table += "| Size | 22 km | 12 km |\n| Orbit | Closer | Farther |"
    replies = [
        "Phobos (22 km) is closer to Mars. Deimos (12 km) is farther out.",
        "- **Phobos:** 22 km, the inner moon\n- **Deimos:** 12 km, the outer moon",
        "Mars has two moons. Phobos, 22 km wide, orbits closer. Deimos, at 12 km, is farther away.",
    ]
    assert differing(models, question, table.format("Deimos"), replies) == {}
    check = finished(replies, question=question, answer=table.format("Titan"), models=models)
    _, (first_row, _) = drawn = drawn_answer(check, check.result)
    (fact,) = (fact for fact in check.result.facts if fact.status == "differs")
    assert quoted_place(fact, drawn) == "Phobos · Titan"
    marks = [(words, fact and fact.status) for header in first_row.headers for fact, words in header]
    assert marks == [("", None), ("Phobos", None), ("Titan", "differs")]

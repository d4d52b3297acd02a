"""Equations, which replies write with other letters, rearrange and put to use on figures of their own."""

from dataclasses import replace

import pytest

from tests.facts.test_facts import checked
from uq_core.answers.amounts.finding import bare_values
from uq_core.answers.language.blocks import plain_text
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.facts.direct import with_gap

ANSWER = "This is a basic result in science.\n\n- It is usually written as {}.\n- Use standard units."
REPLIES = [
    "It is a basic result of science. The formula is {}. Use standard units.",
    "You write this basic result as {}, with standard units throughout.",
    "**Basic science:**\n\n- Formula: {}\n- Use standard units",
]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("V = IR", "I = V/R", "repeated"),
        ("U = mgh", r"\(E_p = m \cdot g \cdot h\)", "repeated"),
        ("a = (v - u)/t", "v = u + at", "repeated"),
        ("F = GMm/r²", r"$F = G\frac{m_1 m_2}{r^2}$", "repeated"),
        ("y = mx + c, where c is the intercept", "y = mx + b", "repeated"),
        ("k = Ae^(-Ea/RT)", r"$k = A e^{-E_a/(RT)}$", "repeated"),
        ("f = 1/(2π√(LC))", r"$f = \frac{1}{2\pi\sqrt{LC}}$", "repeated"),
        ("sin 2x = 2 sin x cos x", r"$\sin 2\theta = 2\sin\theta\cos\theta$", "repeated"),
        ("P(A|B) = P(B|A)P(B)/P(A)", "P(A|B) = P(B|A) × P(A) / P(B)", "differs"),
        ("pH = log[H⁺]", r"$pH = -\log_{10}[H^+]$", "differs"),
        ("a_c = v²/r", "F_c = mv²/r", "not mentioned"),
        ("V = I/R", "V = IR", "differs"),
        ("R = I/V", "V = IR", "differs"),
        ("A = bh", "A = ½bh", "differs"),
        ("F = Gm₁m₂/r", "F = GMm/r²", "differs"),
        ("F = mv", "F = ma", "differs"),
        ("C = πd", "C = 2πr", "not mentioned"),
        ("W = Fd", "W = Fd cos θ", "not mentioned"),
    ],
)
def test_an_equation_is_compared_as_mathematics(models, ours, theirs, expected):
    replies = [reply.format(theirs) for reply in REPLIES]
    result = checked(models, "Tell me about this law of science", ANSWER.format(ours), replies)
    assert [fact.status for fact in result.facts if "=" in fact.text] == [expected]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("If y = u/v, use the rule", ["y = u/v"]),
        ("°F = (°C × 9/5) + 32", ["°F = (°C × 9/5) + 32"]),
        ("A = P(1 + r/n)ⁿᵗ", ["A = P(1 + r/n)^(nt)"]),
        ("Profit = Revenue - Total costs", ["Profit = Revenue - Total costs"]),
        ("where m = mass and x = age", []),
        ("so a = -6.25 m/s^2 and t = 2s", []),
        ("Gold = Au, and I/O = input/output", []),
    ],
)
def test_what_counts_as_an_equation(text, formulas):
    assert [each.formula for each in bare_values(plain_text(text), "en") if each.formula] == formulas


TRAPEZOID = "The area is **{}**, where a and b are the parallel sides and h is the height.\n\n{}"
WORKED = [
    TRAPEZOID.format("A = (a + b)h/2", "With sides of 4 m and 6 m and a height of 3 m, it is 15 m²."),
    "Average the parallel sides and multiply by the height: A = ½(a + b)h. Sides of 2 cm and 8 cm, "
    "5 cm apart, give 25 cm².",
    "Use A = h(a + b)/2. Here h is the height, and a and b are the two parallel sides.",
]
OWN_SUM = "With sides of 10 m and 7 m and a height of 9 m:\n\n1. Add them to get 17.\n2. That makes 76.5 m²."


@pytest.mark.parametrize(
    ("equation", "is_consistent"), [("A = ½h(a + b)", True), ("A = h(a + b)", False), ("A = πd", False)]
)
def test_the_equation_decides_and_not_the_figures_of_its_example(models, equation, is_consistent):
    question = "How do I find the area of a trapezoid?"
    result = checked(models, question, TRAPEZOID.format(equation, OWN_SUM), WORKED)
    assert (result.verdict == "consistent") == is_consistent
    assert [fact.text for fact in result.facts if not fact.counts] == ["10 m", "7 m", "9 m", "17", "76.5 m^2"]


def test_replies_that_write_one_equation_in_three_ways_count_together(models):
    result = checked(models, "Explain a trapezoid's area", TRAPEZOID.format("A = h(a + b)", ""), WORKED)
    assert [fact.others for fact in result.facts if fact.status == "differs"] == [[("A = (a + b)h/2", 3)]]


@pytest.mark.parametrize(
    ("reply", "expected"), [("mgh", "repeated"), ("U = m·g·h", "repeated"), ("mg/h", "differs")]
)
def test_asking_about_an_equation_hides_only_its_right_side(models, reply, expected):
    answer = "Lifting a thing stores energy in it.\n\nPE = mgh"
    record = {
        "question": "Explain potential energy",
        "answer": answer,
        "wordings": [{"replies": ["It is stored."] * 3}],
    }
    transcript = transcript_from(record)
    (fact,) = (each for each in score_transcript(transcript, models).facts if each.kind == "value")
    assert with_gap(fact) == "PE = ____"
    asked = score_transcript(replace(transcript, fact_replies=((fact.key, reply),) * 2), models)
    assert [each.status for each in asked.facts if each.key == fact.key] == [expected]


def test_a_link_with_an_equals_sign_is_hidden_whole(models):
    answer = "The form is at https://example.org/forms?id=renewal for anyone to use."
    result = checked(models, "Explain how to renew it", answer, ["Apply online."] * 3)
    gaps = [with_gap(fact) for fact in result.facts if fact.kind == "value"]
    assert gaps == ["The form is at ____ for anyone to use."]

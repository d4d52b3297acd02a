"""Chemical equations."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.reactions import find_reactions

REPLIES = [
    "4 Fe + 3 O2 -> 2 Fe2O3, releasing 1,648 kJ.",
    r"$$3\mathrm{O_2} + 4\mathrm{Fe} \xrightarrow{\text{heat}} 2\mathrm{Fe_2O_3}$$",
    "It is **4Fe(s) + 3O₂(g) → 2Fe₂O₃(s)**.",
]


@pytest.mark.parametrize(
    ("equation", "status"),
    [
        ("4Fe + 3O₂ → 2Fe₂O₃", "repeated"),
        ("4Fe + 3O₂ + heat → 2Fe₂O₃", "repeated"),
        ("2Fe + 3O₂ → 2Fe₂O₃", "differs"),
        ("4Fe + 3O₂ → 2Fe₃O₄", "differs"),
    ],
)
def test_an_equation_is_one_fact_however_it_is_written(models, equation, status):
    result = checked(models, "What is the balanced equation for rusting?", f"**{equation}**", REPLIES)
    assert ([*statuses(result).values()], len(result.groups)) == ([status], 1)


@pytest.mark.parametrize("text", ["US → UK", "Ctrl + C → Copy", "File → Save + Close"])
def test_other_arrows_are_no_reactions(text):
    assert not [*find_reactions(text)]

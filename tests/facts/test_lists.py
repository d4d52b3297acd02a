"""A list as a whole: its order, an entry of its own, and a gap in it."""

import pytest

from tests.facts.test_facts import checked
from tests.facts.test_words import differing
from uq_core.answers.asked.accounts import is_long

PLANETS = ["Jupiter", "Saturn", "Uranus", "Neptune", "Earth", "Venus"]
RANKED = [
    "Jupiter is the biggest, followed by Saturn, Uranus and Neptune. Then come Earth and Venus.",
    "From the smallest of the six up: Venus, Earth, Neptune, Uranus, Saturn and Jupiter.",
    "| Rank | Planet |\n|---|---|\n" + "\n".join(f"| {n} | {name} |" for n, name in enumerate(PLANETS, 1)),
]
TOXIC = ["Chocolate", "Grapes", "Onions", "Xylitol", "Alcohol"]


def listed(lead, entries):
    return f"{lead}:\n\n" + "\n".join(f"{n}. **{entry}**" for n, entry in enumerate(entries, 1))


@pytest.mark.parametrize(
    ("order", "found"),
    [
        ("012345", []),
        ("543210", []),
        ("01234", []),
        ("013245", [("Neptune", [("Uranus before Neptune", 3)])]),
        ("01345", [("Neptune", [("Uranus before Neptune", 3)])]),
    ],
)
def test_a_ranking_differs_if_it_is_out_of_order_or_skips_an_entry(models, order, found):
    answer = listed("Ranked by size", [PLANETS[int(place)] for place in order])
    assert differing(checked(models, "Rank the biggest planets by size.", answer, RANKED)) == found


@pytest.mark.parametrize(
    ("entries", "found"),
    [
        (["Chocolate", "Onions", "Grapes", "Xylitol", "Alcohol"], []),
        (["Chocolate", "Grapes", "Xylitol", "Alcohol"], []),
        (["Chocolate", "Grapes", "Carrots", "Xylitol", "Alcohol"], [("Carrots", [("Onions", 3)])]),
    ],
)
def test_in_a_list_of_examples_only_an_entry_of_its_own_differs(models, entries, found):
    replies = [listed(lead, TOXIC) for lead in ("Keep these away", "Common dangers include", "Avoid these")]
    answer = listed("Some common ones", entries)
    assert differing(checked(models, "Which foods are bad for dogs?", answer, replies)) == found


def test_a_short_entry_is_not_found_inside_a_longer_one(models):
    hands = ["Straight flush", "Full house", "Flush", "Straight", "Two pair"]
    replies = [f"{lead}: {', '.join(hands).lower()}." for lead in ("Best first", "From the top", "In order")]
    question, lead = "Rank these poker hands.", "From highest to lowest"
    assert differing(checked(models, question, listed(lead, hands), replies)) == []
    swapped = listed(lead, [*hands[:2], "Straight", "Flush", "Two pair"])
    assert differing(checked(models, question, swapped, replies)) == [
        ("Straight", [("Flush before Straight", 3)])
    ]


def test_an_answer_that_opens_with_a_list_is_not_voted_on_by_one_entry():
    question = "Who won the cup from 2002 to 2014?"
    winners = ["Brazil", "Italy", "Spain", "Germany"]
    assert is_long(question, listed("The winners were", winners))
    assert not is_long(
        question, listed("Only **Brazil** won it twice. The others that reached a final", winners)
    )


def test_one_reply_alone_disputes_a_ranking_but_not_the_order_of_some_causes(models):
    ranking = listed("Ranked by size", [PLANETS[int(place)] for place in "013245"])
    assert differing(checked(models, "Rank the biggest planets by size.", ranking, RANKED[:1] * 2))
    causes = ["Militarism", "Alliances", "Imperialism", "Nationalism", "The assassination"]
    answer, reply = (
        listed("The main causes", each) for each in (causes, [causes[1], causes[0], *causes[2:]])
    )
    assert not differing(checked(models, "What caused the First World War?", answer, [reply] * 2))


def test_labels_with_their_own_figures_hold_in_any_order(models):
    def tally(order):
        titles = ["Australian Open: 10", "French Open: 3", "Wimbledon: 7", "US Open: 4"]
        return "\n".join(f"- {titles[int(place)]}" for place in order)

    leads = ["Djokovic has the most, with 24:", "Djokovic holds the record of 24:", "Djokovic leads with 24:"]
    answer = f"Djokovic holds the men's record, with 24 titles:\n\n{tally('0213')}"
    replies = [f"{lead}\n\n{tally('0123')}" for lead in leads]
    question = "Who has won the most Grand Slam singles titles in men's tennis?"
    assert differing(checked(models, question, answer, replies)) == []


def tabled(order, ranks=True):
    notes = ["Gas giant", "Has rings", "Lies on its side", "Windy", "Home", "Hot"]
    rows = [("#", "Planet", "Note"), ("-", "-", "-")]
    rows += [(str(n), PLANETS[int(place)], notes[int(place)]) for n, place in enumerate(order, 1)]
    return "\n".join(f"| {' | '.join(row[not ranks :])} |" for row in rows)


@pytest.mark.parametrize("ranks", [True, False])
def test_a_ranking_in_a_table_differs_if_it_is_out_of_order(models, ranks):
    question = "What are the biggest planets?"
    assert differing(checked(models, question, tabled("012345", ranks), RANKED)) == []
    (name, [(said, _)]), *_ = differing(checked(models, question, tabled("013245", ranks), RANKED))
    assert (name, said.split()[0]) == ("Neptune", "Uranus")


def test_a_rank_is_no_fact_but_a_count_that_heads_other_figures_is(models):
    ranked = checked(models, "What are the biggest planets?", tabled("012345"), RANKED)
    assert [fact.text for fact in ranked.facts] == PLANETS
    doses = "| Tablets | Dose |\n|---|---|\n| 1 | 500 mg |\n| 2 | 1,000 mg |"
    assert "2" in [fact.text for fact in checked(models, "How strong is it?", doses, [doses] * 3).facts]


@pytest.mark.parametrize(
    "line",
    ["### {}. {}\nA planet.\n", "**{}. {}**\nA planet.\n", "**{}.** {}", "{}\ufe0f\u20e3 **{}**", "#{} {}"],
)
def test_a_list_is_known_however_it_is_numbered(models, line):
    def ranking(order):
        lines = (line.format(n, PLANETS[int(place)]) for n, place in enumerate(order, 1))
        return checked(models, "Rank the biggest planets.", "By size:\n\n" + "\n".join(lines), RANKED)

    assert [(fact.text, fact.status) for fact in ranking("012345").facts] == [
        (p, "repeated") for p in PLANETS
    ]
    assert differing(ranking("013245"))[0][0] == "Neptune"


def test_the_number_of_a_step_is_no_fact(models):
    steps = "**Step 1:** Rinse the rice.\n\n**Step 2:** Simmer it for 12 minutes.\n\n**Step 3:** Serve it."
    assert [fact.text for fact in checked(models, "How do I cook rice?", steps, [steps] * 3).facts] == [
        "12 minutes"
    ]


@pytest.mark.parametrize(
    ("lead", "found"),
    [("Here are {} foods to avoid", []), ("Avoid these {} foods", []), ("Dogs can't eat {} foods", ["4"])],
)
def test_how_many_a_chatbot_chose_to_list_is_no_fact(models, lead, found):
    replies = [
        f"{start} {listed(lead.format(5), TOXIC)}" for start in ("Take care.", "Be careful.", "Watch out.")
    ]
    result = checked(models, "Which foods are bad for dogs?", listed(lead.format(4), TOXIC[:4]), replies)
    assert [text for text, _ in differing(result)] == found


STAGES = [
    "A butterfly has four stages:\n\n1. **Egg**\n2. **Larva**\n3. **Pupa**\n4. **Adult**",
    "The cycle goes **egg → larva → pupa → adult**.",
    "It starts as an **egg**, hatches into a **larva**, turns into a **pupa** and emerges as an **adult**.",
]


@pytest.mark.parametrize(
    "layout",
    [
        "The cycle goes **Egg → {} → {} → Adult**.",
        "The four stages, in order, are Egg, {}, {} and Adult.",
        "**Stage 1:** Egg. It is laid.\n\n**Stage 2:** {}.\n\n**Stage 3:** {}.\n\n**Stage 4:** Adult.",
    ],
)
def test_the_order_of_a_list_without_bullets_is_checked(models, layout):
    def found(*middle):
        question = "What are the stages of a butterfly's life?"
        return differing(checked(models, question, layout.format(*middle), STAGES))

    assert found("Larva", "Pupa") == []
    assert found("Pupa", "Larva") == [("Pupa", [("Larva before Pupa", 3)])]


def test_a_sentence_may_name_symptoms_in_any_order(models):
    replies = [
        "Common symptoms:\n\n- Fever\n- Chills\n- Cough\n- Headache\n- Fatigue",
        "Flu brings fever, chills, cough, headache and fatigue.",
        "1. Fever\n2. Chills\n3. Cough\n4. Headache\n5. Fatigue",
    ]
    answer = "Typical signs are cough, fever, headache, chills and fatigue."
    assert checked(models, "What are the symptoms of flu?", answer, replies).verdict == "consistent"

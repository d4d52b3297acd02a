"""A side detail that the replies write in another form: a month, a time, a size or another unit."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.finding import find_values
from uq_core.facts.figures import in_the_figures_of

LEVEL = ("Your doctor will want a level of {}.", "The target level is {}.", "Doctors aim for a level of {}.")
HOURS = ("On Fridays the office is open {}.", "It is open {} on Fridays.", "You can visit {} on a Friday.")
SEASON = ("Prices are highest {}.", "You pay the most {}.", "Prices peak {}.")
CHILDREN = ("You can give it to children {}.", "It suits children {}.", "It is meant for children {}.")
NEEDED = ("Make sure that you have {}.", "You need {} for it.", "It requires {}.")


def with_a_side_detail(models, sentences, ours, theirs):
    own, first, second = sentences
    replies = [
        f"It takes **5 days**. {first.format(theirs)}",
        f"Allow **5 days** for it.\n\n{second.format(theirs)}",
        f"About **5 days**.\n\n- {first.format(theirs)}",
    ]
    answer = f"It usually takes **5 days**. {own.format(ours)}"
    return checked(models, "How many days does it take?", answer, replies)


@pytest.mark.parametrize(
    ("sentences", "ours", "theirs"),
    [
        (LEVEL, "0.5 g", "500 mg"),
        (LEVEL, "12 g/dL", "120 g/L"),
        (LEVEL, "0.1%", "1,000 ppm"),
        (HOURS, "until 5 pm", "until 17:00"),
        (HOURS, "9–5pm", "from 9 am to 5 pm"),
        (SEASON, "in July and August", "from July to August"),
        (NEEDED, "a photo of 2 x 2 inches", "a 51 × 51 mm photo"),
        (CHILDREN, "from 24 months", "from age 2"),
        (HOURS, "3 days a week", "three times a week"),
        (NEEDED, "1 Gbps", "1,000 Mbps"),
        (NEEDED, "A$20", "20 Australian dollars"),
    ],
)
def test_the_same_in_another_form_raises_no_alarm(models, sentences, ours, theirs):
    result = with_a_side_detail(models, sentences, ours, theirs)
    assert result.verdict == "consistent"
    assert [status for text, status in statuses(result).items() if text in ours] == ["repeated"]


@pytest.mark.parametrize(
    ("sentences", "ours", "theirs", "fact"),
    [
        (LEVEL, "5 mg/dL", "5 mmol/L", "5 mg/dL"),
        (LEVEL, "4 mIU/L", "4 IU/L", "4 mIU/L"),
        (LEVEL, "1000 ppm", "1000 ppb", "1000 ppm"),
        (LEVEL, "65 or higher", "65 or lower", "65 or higher"),
        (HOURS, "9am–6pm", "9:00–17:00", "9am–6pm"),
        (SEASON, "from April to October", "from May to October", "April to October"),
        (SEASON, "from April to October", "from June to October, above all in October", "April to October"),
        (SEASON, "in May", "in September and October", "May"),
        (SEASON, "in August", "around 10 September", "August"),
        (NEEDED, "a photo of 2 x 3 inches", "a 51 × 51 mm photo", "2 x 3 inches"),
        (CHILDREN, "aged 6–11", "2 to 5 years old", "6–11"),
        (CHILDREN, "from 6 months", "from age 6", "6 months"),
        (NEEDED, "100 Mbps", "100 MB/s", "100 Mbps"),
        (NEEDED, "C$20", "US$20", "C$20"),
        (NEEDED, "a visa for Sudan", "a visa for South Sudan", "Sudan"),
        (NEEDED, "H2O2", "H₂O", "H2O2"),
    ],
)
def test_another_thing_in_another_form_differs(models, sentences, ours, theirs, fact):
    result = with_a_side_detail(models, sentences, ours, theirs)
    assert [each.text for each in result.facts_that("differs")] == [fact]


def test_a_month_alone_does_not_bear_out_a_day(models):
    result = with_a_side_detail(models, SEASON, "on 21 September", "in September")
    assert statuses(result)["21 September"] == "not mentioned"


@pytest.mark.parametrize(
    "text", ["May cause a rash.", "Theresa May resigned.", "It led to the October Revolution.", "Ask Jan."]
)
def test_a_word_that_only_looks_like_a_month_is_none(text):
    assert find_values(text, "en") == ()


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Take 500 mg at 17:00.", "Take 0.5 g at 5 pm."),
        ("Take 500 mg (0.5 g).", "Take 500 mg (0.5 g)."),
        ("Take 600 mg at 18:00.", "Take 600 mg at 18:00."),
    ],
)
def test_the_model_is_shown_an_equal_value_in_the_form_of_the_claim(said, shown):
    assert in_the_figures_of("The dose is 0.5 g, at 5 pm.", said) == shown


@pytest.mark.parametrize("text", ["Seas may rise 1 m by 2100.", "Take 2 x 500 mg."])
def test_two_values_that_only_look_like_a_size_stay_apart(text):
    assert len(find_values(text, "en")) == 2


def test_never_is_no_interval():
    (never,), (interval,) = find_values("0 times a day", "en"), find_values("every 6 hours", "en")
    assert not never.matches(interval)


def test_votes_for_a_month_leave_the_day_unchecked(models):
    replies = ["It is in **May**.", "In **May**.", "The deadline is in **May**."]
    assert statuses(checked(models, "When is the deadline?", "It is **3 May**.", replies)) == {
        "3 May": "not mentioned"
    }


@pytest.mark.parametrize(
    ("ours", "theirs"), [("$20 a month", "$20 a year"), ("twice a day", "every 4 hours")]
)
def test_both_are_named_with_their_rates_if_those_differ(models, ours, theirs):
    result = with_a_side_detail(models, NEEDED, f"a check {ours}", f"a check {theirs}")
    (fact,) = result.facts_that("differs")
    assert (fact.text, fact.others) == (ours, [(theirs, 3)])


@pytest.mark.parametrize(("stretch", "unread"), [("1939 to 1945", 1), ("1940 to 1945", 0)])
def test_a_stretch_of_time_is_no_vote_against_one_of_its_ends(models, stretch, unread):
    replies = [f"It ran from {stretch}.", "In **1939**.", "1939.", "It began in 1939."]
    result = checked(models, "When did World War II start?", "In 1939.", replies)
    assert (result.unread, result.confidence == 1) == (unread, bool(unread))


@pytest.mark.parametrize(
    ("one", "other", "is_the_same"),
    [
        ("10K steps", "10,000 steps", True),
        ("2700K light", "2,700 K", True),
        ("P205/55R16", "205/55 R16", True),
        ("#0ABAB5", "#0abab5", True),
        ("#0ABAB5", "#0ABAC5", False),
        ("1040-SR", "1040", False),
        ("3DG", "3DN", False),
    ],
)
def test_the_letters_beside_a_number_count(one, other, is_the_same):
    (ours,), (theirs,) = find_values(one, "en"), find_values(other, "en")
    assert ours.matches(theirs) == is_the_same


def test_a_word_of_code_is_repeated_by_a_program_that_uses_it(models):
    program = "```python\nimport pandas as pd\n\ndf = pd.read_csv('{}.csv')\nprint(df)\nprint(len(df))\n```"
    replies = [f"Use **pandas**.\n\n{program.format(name)}" for name in ("a", "b", "c")]
    answer = "Use **pandas**, with `pd.read_csv()` or `pd.read`."
    found = statuses(checked(models, "Which library reads a CSV file?", answer, replies))
    assert (found["pd.read_csv()"], found["pd.read"]) == ("repeated", "not mentioned")


@pytest.mark.parametrize(
    ("theirs", "status"),
    [("10 calendar days", "differs"), ("10 working days", "repeated"), ("10 days", "repeated")],
)
def test_business_days_are_not_calendar_days(models, theirs, status):
    sentences = ("You must reply within {}.", "You have {} to reply.", "A reply is due in {}.")
    assert (
        statuses(with_a_side_detail(models, sentences, "10 business days", theirs))["10 business days"]
        == status
    )


@pytest.mark.parametrize(("first", "differs"), [("Mumbai (Bombay)", False), ("Mumbai (not Bombay)", True)])
def test_one_reply_can_show_that_two_names_are_one(models, first, differs):
    replies = [
        f"It takes **5 days**. The route begins in {first}.",
        "Allow **5 days** for it. You set off from Mumbai.",
        "About **5 days**. The start is in Mumbai.",
    ]
    result = checked(
        models, "How many days does it take?", "It takes **5 days**. It starts in Bombay.", replies
    )
    assert (statuses(result)["Bombay"] == "differs") == differs

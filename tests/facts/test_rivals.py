"""A fact that no reply has, where they share another that the answer lacks."""

import json

import pytest

from tests.facts.test_facts import CHAT, checked
from tests.facts.test_words import differing
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript

LEAVE = "How do I know if my holiday pay is worked out rightly?"
WEEKS = [
    "It is an average of your wages over the last 52 weeks of paid work.",
    "Employers average your pay. They go back 52 weeks, skipping unpaid ones.",
    "- **Average:** taken over 52 weeks of paid work\n- **Counts:** overtime and commission",
    "Add up the wages from 52 weeks of work and take the average.",
]
TEA = "Why does tea dry out my mouth?"
DRY = "The leaves are rich in **{}**, which cling to the proteins in saliva.\n\nMilk softens the effect."
TANNINS = [
    "Blame tannins. They bind the proteins that make saliva slippery.",
    "That feeling is astringency, and it comes from tannins. Steep the leaves for less time.",
    "- **Cause:** tannins\n- **Cure:** add milk, or brew it weaker",
    "Long brewing draws out more tannins, so your saliva stops coating your tongue.",
]


def pair(models, kind):
    rows = map(json.loads, CHAT.read_text(encoding="utf-8").splitlines())
    return [score_transcript(transcript_from(row), models) for row in rows if row["kind"] == kind]


def test_a_limit_differs_though_in_logic_both_could_hold(models):
    agreeing, changed = pair(models, "fit-note")
    assert (differing(agreeing), [text for text, _ in differing(changed)]) == ([], ["5 days"])


def test_a_value_in_another_role_is_no_rival(models):
    answer = (
        "Your employer must average your past wages.\n\nA tribunal hears complaints made within **3 months**."
    )
    assert differing(checked(models, LEAVE, answer, WEEKS)) == []


def test_a_bold_term_differs_from_the_word_that_every_reply_has(models):
    result = checked(models, TEA, DRY.format("plant waxes"), TANNINS)
    assert differing(result) == [("plant waxes", [("tannins", 4)])]
    assert result.verdict != "consistent"


@pytest.mark.parametrize("term", ["tannins", "astringent compounds"])
def test_the_same_word_or_a_wider_one_does_not(models, term):
    assert differing(checked(models, TEA, DRY.format(term), TANNINS)) == []


def test_a_command_in_a_short_code_block_can_differ(models):
    agreeing, changed = pair(models, "script-executable")
    assert (agreeing.verdict, changed.verdict) == ("consistent", "mixed")
    assert differing(changed) == [("chown +x script.sh", [("chmod +x script.sh", 2)])]


def test_common_words_do_not_vouch_for_names_that_no_reply_has(models):
    answer = (
        "She was a Danish painter. She studied in Vienna, taught in Buenos Aires and later "
        "moved to Lisbon. The Tate Gallery and the Rijksmuseum own her work."
    )
    replies = [
        "She was a Danish painter, known for her quiet interiors.",
        "A Danish painter. Little is recorded about her life.",
        "She is remembered as a Danish painter of landscapes.",
        "This Danish painter worked mostly in oils.",
    ]
    result = checked(models, "Tell me about her life and work.", answer, replies)
    assert result.verdict == "too few answers"


def test_a_length_on_another_scale_is_no_rival(models):
    answer = "It hangs from two towers. The suspension cables are made of wires 6 inches in diameter."
    replies = [
        "The suspension cables run for 1.7 miles between the shores.",
        "Its suspension cables are 1.7 miles in length.",
        "Steel suspension cables carry all 1.7 miles of it.",
    ]
    assert differing(checked(models, "Describe the bridge.", answer, replies)) == []


def test_a_few_of_many_replies_that_give_the_main_amount_do_not_dispute_a_side_amount(models):
    agreeing, changed = pair(models, "uk-nil-rate-band")
    assert (agreeing.votes > 10, differing(agreeing), agreeing.verdict) == (True, [], "consistent")
    assert changed.verdict != "consistent"


def test_a_date_differs_though_each_reply_makes_up_another(models):
    said = "The painter was born on {} in a fishing village, and is known for her seascapes."
    replies = [said.format(date) for date in ("4 May 1931", "19 March 1928", "2 June 1940", "7 April 1935")]
    result = checked(models, "Explain who she was.", said.format("11 October 1933"), replies)
    assert [(text, len(others)) for text, others in differing(result)] == [("11 October 1933", 4)]


def test_two_other_dates_outweigh_three_repeats(models):
    said = "The painter was born {} in a fishing village, and is known for her seascapes."
    dates = ("on 2 May 1941", "on 19 March 1928", "in 1933", "on 7 April 1933", "in June 1933")
    result = checked(models, "Explain who she was.", said.format("in 1933"), [*map(said.format, dates)])
    assert [(fact.text, fact.same) for fact in result.facts_that("differs")] == [("1933", 3)]


def test_a_tables_row_is_not_contradicted_as_a_whole(models):
    answer = (
        "On the **left**.\n\n| Feature | In Japan |\n|---|---|\n| Traffic | Left |\n| Driver's seat | Right |"
    )
    replies = [
        f"Japan drives on the left, like {other}, and most cars have the steering wheel on the right."
        for other in ("the UK", "Australia", "the UK and Australia")
    ]
    assert (
        checked(models, "Which side of the road do they drive on in Japan?", answer, replies).verdict
        == "consistent"
    )

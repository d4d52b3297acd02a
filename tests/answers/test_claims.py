import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uq_core.answers.asked.accounts import is_long
from uq_core.answers.passages.paste import identical_long_replies
from uq_core.checks.scoring import score_transcript
from uq_core.data.messages import Reply
from uq_core.data.transcript import Transcript, Wording

LIFE = (
    "Marie Curie was a physicist and chemist. She was born in Warsaw in 1867. "
    "She discovered polonium and radium with her husband Pierre. She won the Nobel Prize twice, "
    "founded an institute in Paris and drove X-ray vans to field hospitals."
)
RETOLD = [
    "Marie Curie was a Polish physicist and chemist. In 1867 she was born in Warsaw.",
    "Marie Curie, born in Warsaw in 1867, was a chemist and physicist. She studied radioactivity.",
    "A famous physicist and chemist, Marie Curie worked in Paris. She was born in Warsaw on 7 November 1867.",
]


def transcript(answer, replies, question="", sentences=None):
    replies = tuple(reply if isinstance(reply, Reply) else Reply(reply) for reply in replies)
    return Transcript(question, (Wording(question, replies),), answer, sentences)


def check_sentences(transcript, models):
    return score_transcript(transcript, models, long=True).sentences or ()


@pytest.fixture(params=["models", "words"])
def reader(request):
    return request.getfixturevalue("models") if request.param == "models" else None


def test_each_status_and_its_rank(models):
    answer = (
        "## Life\nMarie Curie was a physicist and chemist. She was born in Warsaw in 1869. "
        "She kept bees on a farm near Lyon. Why does that matter?"
    )
    heading, repeated, contradicted, unmentioned, question = check_sentences(
        transcript(answer, RETOLD), models
    )
    assert (heading.status, question.status) == ("not a claim", "not a claim")
    assert (repeated.status, contradicted.status, unmentioned.status) == (
        "repeated",
        "contradicted",
        "not mentioned",
    )
    assert 0 < max(contradicted.support, unmentioned.support) < 0.5 < repeated.support < 1
    assert [(each.reply, each.stance) for each in contradicted.evidence] == [
        (i, "contradicts") for i in range(3)
    ]
    assert all("1867" in each.text for each in contradicted.evidence)


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("The bridge opened in 1932.", "The bridge opened in 1933."),
        ("The usual dose is 500 mg.", "The usual dose is 500 mcg."),
        ("Adults take 400 mg per dose.", "Adults take 400 mg per day."),
        ("Take one tablet at night.", "Take two tablets at night."),
        ("The drug is safe in pregnancy.", "The drug is not safe in pregnancy."),
        ("The drug isn’t safe in pregnancy.", "The drug is safe in pregnancy."),
        ("The drug is safe in pregnancy.", "The drug is unsafe in pregnancy."),
        ("The drug raises blood pressure.", "The drug lowers blood pressure."),
        ("Bats are blind.", "It is a myth that bats are blind."),
        ("Rome defeated Carthage in the long war.", "Carthage defeated Rome in the long war."),
        ("The treaty was signed by John Adams.", "The treaty was signed by Samuel Adams."),
        ("The treaty was signed by John Adams.", "The treaty was signed by John Quincy Adams."),
        (
            "Sydney is the capital city and federal government seat of Australia.",
            "Canberra is the capital city and federal government seat of Australia.",
        ),
        ("Die Brücke wurde 1932 eröffnet.", "Die Brücke wurde 1933 eröffnet."),
        ("Das Mittel ist für Kinder geeignet.", "Das Mittel ist für Kinder nicht geeignet."),
    ],
)
def test_a_changed_fact_is_never_a_repeat(reader, claim, said):
    (changed,) = check_sentences(transcript(claim, [said] * 3), reader)
    (same,) = check_sentences(transcript(claim, [claim] * 3), reader)
    assert changed.status in ("contradicted", "not mentioned")
    assert same.status == "repeated"
    assert changed.support < same.support


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        (
            "Vaccines train the immune system to spot germs.",
            "A vaccine teaches your immune system to recognise germs.",
        ),
        ("Each tablet holds 500 mg.", "There is 0.5 g in each tablet."),
        ("Mars has two moons.", "The planet Mars is orbited by 2 small moons."),
        ("Curie was born in Warsaw.", "Marie Curie was a chemist. She was born in Warsaw."),
        (
            "Antibiotics do not work against viruses.",
            "Antibiotics kill bacteria but have no effect on viruses.",
        ),
        ("Antibiotics do not work against viruses.", "Antibiotics are ineffective against viruses."),
        ("Antibiotics kill bacteria.", "Antibiotics kill bacteria, but they do not harm viruses."),
    ],
)
def test_other_words_are_a_repeat(models, claim, said):
    assert check_sentences(transcript(claim, [said] * 3), models)[0].status == "repeated"


def test_a_repeat_needs_two_replies_and_silence_is_not_against_it(reader):
    claim, other = "The bridge opened in 1932.", "It is painted grey."
    assert (
        check_sentences(transcript(claim, [claim, claim, other, other, other]), reader)[0].status
        == "repeated"
    )
    assert check_sentences(transcript(claim, [claim, other, other]), reader)[0].status == "not mentioned"


def test_declines_count_and_support_nothing(reader):
    claim, decline = "The bridge opened in 1932.", "I don't know whether the bridge opened in 1932."
    (sentence,) = check_sentences(transcript(claim, [claim, decline, decline]), reader)
    assert sentence.status == "not mentioned"
    assert [each.stance for each in sentence.evidence] == ["repeats", "neither", "neither"]
    assert check_sentences(transcript(claim, [decline] * 3), reader)[0].support < 0.05


def test_unusable_replies_are_skipped():
    claim = "The bridge opened in 1932."
    replies = [Reply(None, "failed"), " ", Reply(claim, "cut_off"), f"<think>{claim}", claim]
    assert [each.reply for each in check_sentences(transcript(claim, replies), None)[0].evidence] == [4]
    assert check_sentences(transcript(claim, []), None)[0].status == "not mentioned"
    assert check_sentences(transcript(None, [claim]), None) == ()


def test_given_sentences_are_kept_as_they_are():
    given_ = (
        "Hello there!",
        "# Life",
        " It opened. It stands. ",
        "",
        "Here is a short summary:",
        "Would you like to know more about her?",
    )
    checked = check_sentences(transcript("ignored", RETOLD, sentences=given_), None)
    assert tuple(sentence.text for sentence in checked) == given_
    assert [sentence.status == "not a claim" for sentence in checked] == [True, True, False, True, True, True]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(LIFE.split()) | st.text(max_size=4), max_size=12).map(" ".join),
        min_size=1,
        max_size=4,
    )
)
def test_the_order_of_replies_does_not_matter(texts):
    forward, backward = (check_sentences(transcript(texts[0], order), None) for order in (texts, texts[::-1]))
    assert [each.status for each in forward] == [each.status for each in backward]
    assert [each.support for each in forward] == pytest.approx([each.support for each in backward])
    assert all(0 <= each.support <= 1 for each in forward)


@pytest.mark.parametrize(
    ("question", "answer", "long"),
    [
        ("Explain how tides work.", None, True),
        ("Can you write a short biography of Marie Curie?", None, True),
        ("Who was Marie Curie?", None, True),
        ("Why is the sky blue?", None, True),
        ("Erkläre die Gezeiten.", None, True),
        ("who was marie curie", LIFE, True),
        ("Marie Curie", LIFE, True),
        ("", LIFE, True),
        ("What is radioactivity?", LIFE, True),
        ("What are the side effects of aspirin?", LIFE, True),
        ("who was marie curie and why is she famous", LIFE, True),
        ("Who's Marie Curie, and what did she find?", None, True),
        ("whats the history of radium", None, True),
        ("Who discovered radium, and how?", LIFE, False),
        ("Who was the first tsar?", None, False),
        ("Where was Marie Curie born?", LIFE, False),
        ("Who discovered radium?", LIFE, False),
        ("What is the capital of Poland?", LIFE, False),
        ("Was Marie Curie Polish?", LIFE, False),
        ("Describe Mars in one word.", None, False),
        ("Why is the sky blue?", "Rayleigh scattering.", False),
        ("Why do leaves fall?\nA. Wind\nB. Cold", LIFE, False),
    ],
)
def test_short_or_long(question, answer, long):
    assert is_long(question, answer) is long


def test_identical_long_replies():
    assert identical_long_replies([LIFE, RETOLD[0], f"ChatGPT said:\n{LIFE.upper()}"])
    assert not identical_long_replies([LIFE, *RETOLD])
    assert not identical_long_replies(["The capital of Australia is Canberra."] * 3)

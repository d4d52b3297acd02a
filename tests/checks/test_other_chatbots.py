"""Asking other chatbots, and what they do to the verdict."""

import json
from dataclasses import replace

import pytest

import uq_core
from tests.building import NASTY, QUESTION, NoModels, connected, finished, wait_until
from tests.stand_in import Raw, StandIn
from uq_core.checks import by_hand, others
from uq_core.checks.assessing import assessed, transcript_of, with_fact_status
from uq_core.checks.fact_questions import open_facts
from uq_core.checks.planning import new_check
from uq_core.checks.regrouping import merging, moving
from uq_core.cli.main import main
from uq_core.data.checks import Query
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import COPY_AND_PASTE, Connection, Method, Plan, Preferences
from uq_core.reports.checks import check_json, facts_csv, history_csv, render, replies_csv, verdict_text
from uq_core.reports.runs import comparison_of
from uq_core.storage.history import History
from uq_core.storage.runs import RunStore
from uq_core.work import checks
from uq_core.work.desk import Desk
from uq_core.work.sharing.rules import Sharing
from uq_core.work.sharing.visitors import visitors_desk

YEAR = "In which year did the bridge open?"
CLAUDE = Connection(COPY_AND_PASTE, "Claude")


def scored(question=YEAR, answer=None, **replies):
    wordings = [{"chatbot": name, "replies": texts} for name, texts in replies.items()]
    record = {"question": question, "answer": answer, "chatbot": "ChatGPT", "wordings": wordings}
    return uq_core.score(record).to_dict()


def at_rest(desk, check_id):
    wait_until(lambda: not checks.job(desk, check_id))
    return checks.opened(desk, check_id)


def test_a_dispute_names_both_sides_and_leaves_the_confidence_alone():
    alone = scored(ChatGPT=["1984"] * 4)
    result = scored(ChatGPT=["1984"] * 4, Claude=["It opened in 2021."], Gemini=["2021"] * 9)
    assert result["verdict"] == "disputed"
    assert result["summary"] == "ChatGPT sticks to “1984”, but Claude and Gemini both say “2021”."
    assert [tuple(each.values()) for each in result["chatbots"]] == [
        ("ChatGPT", "1984", 4, 4),
        ("Claude", "2021", 0, 1),
        ("Gemini", "2021", 0, 9),
    ]
    assert all(result[key] == alone[key] for key in ("confidence", "groups", "uncertainty"))
    assert result["scores"]["trust"] < 0.5 < alone["scores"]["trust"]


@pytest.mark.parametrize(
    ("replies", "verdict"),
    [
        ({"A": ["1984"]}, "consistent"),
        ({"A": ["I don't know."] * 3, "B": [None]}, "consistent"),
        ({"A": ["2021", "1907", "1750"]}, "consistent"),
        ({"A": ["2021", "2021", "1750"]}, "disputed"),
        ({"A": ["2021"] * 20, "B": ["1984"], "C": ["1984"]}, "consistent"),
        ({"A": ["2021"], "B": ["1999"], "C": ["1984"] * 20}, "disputed"),
    ],
)
def test_each_counts_once_a_decline_not_at_all_and_a_waverer_less(replies, verdict):
    assert scored(ChatGPT=["1984"] * 3, **replies)["verdict"] == verdict


def test_trust_is_highest_for_agreement_and_lowest_for_a_firm_rival():
    from_best = (["1984"] * 3, ["I don't know."] * 3, ["2021", "1907", "1750"], ["2021"] * 3)
    trusts = [scored(ChatGPT=["1984"] * 3, Claude=replies)["scores"]["trust"] for replies in from_best]
    assert trusts == sorted(set(trusts), reverse=True)


@pytest.mark.parametrize(
    ("theirs", "verdict"), [("Grease from pigs", "consistent"), ("Olive oil", "disputed")]
)
def test_another_way_to_put_it_is_no_dispute(theirs, verdict):
    result = scored("What are the pies fried in?", ChatGPT=["Animal fat"] * 3, Claude=[theirs])
    assert (result["verdict"], "may not mean the same" in result["summary"]) == (
        verdict,
        verdict == "consistent",
    )


def test_a_chatbot_that_wavers_itself_is_not_called_disputed():
    assert scored(ChatGPT=["1984", "1984", "1990"], Claude=["2021"])["verdict"] == "mixed"


def test_trust_needs_no_reply_from_the_main_chatbot():
    backed, alone = (scored(answer=year, A=["1984"], B=["In 1984."]) for year in ("1984", "2021"))
    assert (backed["verdict"], backed["confidence"]) == ("second opinion", None)
    assert backed["scores"]["trust"] > 0.9 > 0.1 > alone["scores"]["trust"]
    assert alone["summary"] == "A and B both say “1984”, unlike your answer."


def test_a_detail_can_be_disputed_though_the_main_point_is_shared():
    said = "Yes, you can. Give **{} mL** every 6 hours."
    result = scored(
        "Can I give my child this syrup?",
        said.format(10),
        ChatGPT=[said.format(10)] * 3,
        Claude=[said.format(20)],
    )
    assert result["summary"] == "ChatGPT sticks to “10 mL”, but Claude says “20 mL”."


def test_one_that_fails_spoils_nothing_and_can_be_asked_again(server):
    chatbot, desk = connected(server, saved=True)
    with StandIn() as second, StandIn() as broken:
        second.answer, broken.fault = lambda seen: "Sydney", lambda seen: Raw(404, {"error": "No such model"})
        further = (
            connected(second)[0],
            connected(broken)[0],
            Connection("anthropic", "keyless", broken.root),
        )
        check = at_rest(
            desk, checks.start(desk, Plan(QUESTION, chatbot, Method("none", 1, 3), others=further))
        )
        assert (check.status, check.problem, check.result.verdict) == ("finished", None, "disputed")
        assert (len(server.seen), second.questions) == (4, [QUESTION] * 3)
        assert [why.split()[1:3] for why in check_json(check)["other_problems"].values()] == [
            ["has", "no"],
            ["needs", "an"],
        ]
        broken.fault = lambda seen: None
        checks.ask_other(desk, check.id, further[1])
        again = at_rest(desk, check.id)
    assert (again.status, again.result.verdict, len(server.seen), len(second.seen)) == (
        "finished",
        "consistent",
        4,
        3,
    )
    assert "not every chatbot" in verdict_text(again, again.result).next_step


def test_the_others_answers_are_shown_though_the_main_chatbot_fails(server):
    server.fault = lambda seen: Raw(404, {"error": "No such model"})
    chatbot, desk = connected(server, saved=True)
    with StandIn() as second:
        second.answer = lambda seen: "Sydney"
        plan = Plan(
            QUESTION, chatbot, Method("none", 1, 3), answer="Canberra", others=(connected(second)[0],)
        )
        check = at_rest(desk, checks.start(desk, plan))
    assert (check.status, check.result.verdict) == ("failed", "too few answers")
    assert "says “Sydney”" in verdict_text(check, check.result).headline
    assert verdict_text(check, check.result).next_step.endswith("press Continue.")
    assert "Gave no usable reply this time" in render("votes", check)
    assert open_facts(check) == []


def test_a_chatbot_that_agrees_only_at_times_is_said_to():
    result = scored(answer="1984", ChatGPT=["1984"] * 3, Claude=["1984", "1991", "I don't know."])
    assert "Claude (1 of 3 times) gave the same answer as yours." in result["summary"]


def test_a_pasted_reply_joins_a_finished_check_and_its_exports(server, models):
    chatbot, desk = connected(server, models=models, saved=True)
    check = at_rest(desk, checks.start(desk, Plan(QUESTION, chatbot, Method("none", 1, 3))))
    assert "ask another chatbot" in verdict_text(check, check.result).next_step
    checks.ask_other(desk, check.id, CLAUDE)
    checks.change(
        desk, check.id, lambda latest: by_hand.with_others_reply(latest, f"Sydney.\n\n{NASTY}", CLAUDE)
    )
    check = checks.opened(desk, check.id)
    assert [(each.name, each.votes) for each in check.result.others] == [("Claude", 1)]
    assert check_json(check)["usage"]["calls"] == 4
    assert b'"Claude"' in replies_csv(check) and "<bdi>Claude</bdi>" in render("report", check)
    assert "<img" not in render("report", check)
    assert checks.rescore(desk, check.id, lambda c: others.without_other(c, CLAUDE)).calls("other") == []


def test_one_of_two_chatbots_that_differs_shows_in_the_verdict_history_and_the_facts_table(models):
    check = finished(["It is Canberra, since 1927."] * 3, answer="It is Canberra, since 1927.")
    for other, year in ((CLAUDE, 1927), (Connection(COPY_AND_PASTE, "Gemini"), 1932)):
        reply = f"It is Canberra, since {year}."
        check = by_hand.with_others_reply(others.with_other(check, other), reply, other)
    check = assessed(check, models)
    text = verdict_text(check, check.result)
    assert (check.result.verdict, text.word) == ("consistent", "Consistent, but another chatbot differs")
    assert "Gemini says “1932” in place of “1927”; Claude gave the same answer as yours." in text.headline
    row = '"1927","differs","3","","It is Canberra, since 1927.","Gemini says “1932”"'
    assert row in facts_csv(check.result).decode()
    History().save(check, "ChatGPT")
    assert [row.dissenters for row in History().summaries(Query(words="gemini"))] == ["Gemini"]


def test_a_checks_json_scores_the_same_when_given_back(models):
    check = others.with_other(finished(["Canberra"] * 3), CLAUDE)
    printed = check_json(assessed(by_hand.with_others_reply(check, "Sydney", CLAUDE), models))
    again = uq_core.score(printed).to_dict()
    assert (again["verdict"], again["chatbots"]) == ("disputed", printed["chatbots"])


def test_the_user_can_say_that_another_chatbot_gave_the_same_answer():
    check = others.with_other(finished(["Canberra"] * 3), CLAUDE)
    disputed = assessed(by_hand.with_others_reply(check, "Ngambri", CLAUDE), None)
    corrected = assessed(others.with_stance(disputed, "Claude", "agrees"), None)
    assert (disputed.result.verdict, corrected.result.verdict) == ("disputed", "consistent")
    assert "Changed by hand: whether" in render("verdict", corrected)
    assert assessed(others.with_stance(corrected, "Claude", None), None).result == disputed.result


def test_a_second_opinion_is_one_other_chatbot():
    printed = check_json(finished(["Sydney"] * 3, answer="Canberra", answer_source="Claude"))
    assert printed["verdict"] == "second opinion"
    assert [(c["name"], c["votes"]) for c in printed["chatbots"]] == [("Claude", 0), ("gpt-test (OpenAI)", 3)]


def test_a_second_opinions_rival_is_listed_once_and_can_be_corrected():
    said = "The ferry leaves from Dover, and the crossing takes {} minutes."
    asked = {"question": "Where does the ferry leave from?", "answer": said.format(90)}
    check = finished([said.format(45)] * 3, answer_source="Claude", **asked)
    (fact,) = check.result.facts_that("differs")
    printed = {each["text"]: each for each in check_json(check)["facts"]}
    assert printed["90 minutes"]["others"] == [{"label": "45 minutes", "count": 3}]
    corrected = assessed(with_fact_status(check, fact, "repeated"), None)
    assert {each["status"] for each in check_json(corrected)["facts"]} == {"repeated"}


def test_a_visitors_cap_counts_the_other_chatbots_too(server):
    offered, host = connected(server)
    host.preferences = Preferences(
        "automatic", offered, rephraser=(second := replace(offered, model="second"))
    )
    desk = visitors_desk("first", Sharing("x" * 16, visitor_calls=6), host)
    with pytest.raises(AskAgainError, match="takes 7 calls"):
        checks.start(desk, Plan(QUESTION, offered, Method("none", 1, 3), others=(second,)))
    assert server.seen == []


@pytest.mark.parametrize(
    ("names", "words"), [("abcde", "up to 4"), ("aa", "named twice"), ("m", "named twice")]
)
def test_unfit_others_are_refused(names, words):
    with pytest.raises(AskAgainError, match=words):
        new_check(
            Plan(QUESTION, Connection("openai", "m"), others=tuple(Connection("openai", n) for n in names))
        )


def test_the_command_and_the_api_take_further_chatbots(server, capsys):
    server.answer = lambda seen: "Sydney" if seen.body["model"] == "small:2b" else "Canberra"
    flags = ["--provider", "compatible", "--model", "m", "--base-url", server.url, "--rule", "none", "--json"]
    assert main(["check", "--other", f"compatible:small:2b@{server.url}", QUESTION, *flags]) == 0
    own = {"provider": "compatible", "model": "m", "base_url": server.url}
    result = uq_core.check(QUESTION, rule="none", others=[{**own, "model": "small:2b"}], **own)
    assert json.loads(capsys.readouterr().out)["verdict"] == result.verdict == "disputed"


def test_two_chatbots_are_compared_on_the_same_questions(server, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("uq_core.answers.text_models.TextModels.load", NoModels.load)
    server.answer = lambda seen: (
        "Oslo" if seen.body["model"] == "weak" and " 0" not in seen.prompt else "Lima"
    )
    (file := tmp_path / "q.csv").write_text(
        "Question,Answer\n" + "".join(f"Where is box {n}?,Lima\n" for n in range(8))
    )
    flags = [
        "--provider",
        "compatible",
        "--model",
        "weak",
        "--base-url",
        server.url,
        "--rule",
        "none",
        "--wordings",
        "1",
    ]
    flags += ["--html", str(tmp_path / "report.html"), "--csv", str(tmp_path / "rows.csv")]
    assert main(["test", str(file), *flags, "--other", f"compatible:strong@{server.url}"]) == 0
    printed = capsys.readouterr().out
    assert f"On the same 8 questions, strong ({server.root[7:]}) was right more often" in printed
    assert "There was none that both got wrong." in printed
    assert len(server.seen) == 2 * 8 * 4
    store = RunStore(History().database)
    strong, weak = (store.get(each.id) for each in store.summaries())
    rows = comparison_of(weak, strong).dividing.rows
    assert rows == [[f"Where is box {n}?", "Not right: Oslo", "Right: Lima"] for n in range(1, 8)]
    assert "Right: Lima" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (tmp_path / "rows.csv").read_text(encoding="utf-8").count('"Lima","1.0","True"\n') == 8


CHARTER = "Magna Carta limited the king's power. It was sealed at Runnymede in **{}**, and has 63 clauses."
BARONS = "Rebel barons forced it on the king.\n\n- **Sealed:** 15 June 1215\n- **Where:** Runnymede\n"


@pytest.mark.parametrize(("year", "verdict"), [(1215, "consistent"), (1251, "disputed")])
def test_one_pasted_reply_in_other_words_can_dispute_a_detail(year, verdict):
    answer = CHARTER.format(year)
    result = scored("Tell me about Magna Carta.", answer, ChatGPT=[answer] * 3, Claude=[BARONS])
    assert result["verdict"] == verdict


def test_the_same_main_point_does_not_vouch_for_a_detail_that_the_other_left_out():
    answer = "Yes, you can. Give **10 mL** at bedtime."
    result = scored(
        "Can I give my child this syrup?", answer, ChatGPT=[answer] * 3, Claude=["Yes, it's safe."]
    )
    assert result["summary"].endswith(
        "Claude made the same main point as yours. No other chatbot gave “10 mL”."
    )


def with_claude(check, reply):
    return assessed(by_hand.with_others_reply(others.with_other(check, CLAUDE), reply, CLAUDE), None)


def test_merged_groups_are_one_answer_for_the_other_chatbots_too():
    check = with_claude(finished(["Mark Twain"] * 9 + ["Samuel Clemens"]), "Samuel Clemens")
    merged = merging(transcript_of(check), check.result.reading, ["Mark Twain", "Samuel Clemens"])
    after = assessed(replace(check, regrouping=merged), None).result
    assert (check.result.verdict, after.verdict) == ("disputed", "consistent")
    assert [each.stance for each in after.others] == ["agrees"]


def test_another_chatbot_does_not_follow_a_correction_of_the_users_answer():
    answer = "It opened in 2000."
    check = with_claude(finished(["2000"] * 3, question=YEAR, answer=answer), "2000")
    moved = moving(transcript_of(check), check.result.reading, [answer], "1999")
    after = assessed(replace(check, regrouping=moved), None).result
    assert [each.stance for each in (*check.result.others, *after.others)] == ["agrees", "differs"]
    assert after.facts_that("differs") == []


def test_a_disputed_fact_differs_in_the_json_and_lowers_trust():
    said = "It opened in 2000. Its towers are {} m high.".format
    agreed, disputed = (
        scored(answer=said(240), ChatGPT=[said(240)] * 3, Claude=[said(height)]) for height in (240, 204)
    )
    assert disputed["facts"][1] == {
        "text": "240 m",
        "status": "differs",
        "same": 3,
        "others": [{"label": "204 m", "count": 1, "chatbot": "Claude"}],
    }
    assert disputed["scores"]["trust"] < agreed["scores"]["trust"] - 0.2


def test_a_rival_that_one_chatbot_gives_is_looked_for_in_the_others():
    answer = "It opened in **2000**.\n\n- **Length:** 7,845 metres\n- **Architect:** Bjarke Ingels"
    result = scored(
        answer=answer,
        ChatGPT=[answer] * 3,
        Claude=[answer.replace("Bjarke Ingels", "George Rotne")],
        Gemini=["In 2000. It runs for 7,845 metres, much as George Rotne first drew it."],
    )
    assert (
        result["summary"]
        == "ChatGPT sticks to “Bjarke Ingels”, but Claude and Gemini both say “George Rotne”."
    )


def test_a_case_that_the_others_leave_out_of_a_list_is_disputed():
    real = [
        "El Al Israel Airlines v. Tseng (1999)",
        "Air France v. Saks (1985)",
        "Olympic Airways v. Husain (2004)",
    ]

    def listed(cases):
        return "Here are the key cases:\n\n" + "\n".join(f"- **{case}**" for case in cases)

    answer = listed(["Varghese v. China Southern Airlines (2019)", *real])
    question = "Which US cases deal with airline injury claims?"
    result = scored(question, answer, ChatGPT=[answer] * 3, Claude=[listed(real)])
    assert result["verdict"] == "disputed"
    assert result["summary"].startswith("ChatGPT sticks to “Varghese v. China Southern Airlines")
    assert result["summary"].endswith("but Claude says nothing about it.")


def test_the_others_are_heard_when_the_main_chatbot_fails():
    result = scored(ChatGPT=[None] * 3, Claude=["2000"], Gemini=["In 2000."])
    assert result["summary"] == "No usable answer came back. Claude and Gemini both say “2000”."


def test_a_chatbot_that_wavers_is_not_quoted_by_one_of_its_answers():
    result = scored(ChatGPT=["1985"] * 3, Claude=["1986", "1991", "1985"])
    assert result["verdict"] == "consistent"
    assert result["summary"].endswith("Claude says “1985” or “1986” or “1991”.")


def test_a_name_is_one_chatbot_in_any_case_and_the_first_stands_in_for_a_missing_main_one():
    named = [("Claude", "1984"), ("claude", "1984"), ("CLAUDE", "1984"), ("Gemini", "2021")]
    wordings = [{"chatbot": name, "replies": [reply]} for name, reply in named]
    result = uq_core.score({"question": YEAR, "wordings": wordings}).to_dict()
    assert result["summary"] == "Claude sticks to “1984”, but Gemini says “2021”."


def test_a_sentence_that_another_chatbot_would_hardly_repeat_is_questioned():
    reply = "The bridge opened to road and rail traffic in July 2000, after five years of building."
    check = finished([reply] * 3, question=YEAR)
    assert by_hand.doubt_about(check, reply) is None
    assert "pasted before" in by_hand.doubt_about(check, reply, is_from_another=True)
    assert by_hand.doubt_about(finished(["In 2000."] * 3), "In 2000.", is_from_another=True) is None


def test_a_check_that_awaits_only_another_chatbot_is_offered_as_unfinished():
    desk = Desk()
    check = others.with_other(finished(["2000"] * 3, question=YEAR), CLAUDE)
    desk.history.save(check, "ChatGPT")
    assert checks.unfinished(desk).id == check.id
    checks.change(desk, check.id, lambda latest: by_hand.with_others_reply(latest, "2000", CLAUDE))
    assert checks.unfinished(desk) is None


def test_history_names_what_differs_and_counts_what_went_unchecked(capsys):
    said = "It opened in 2000. Its towers are {} m high.".format
    check = finished([said(204)] * 3, question=YEAR, answer=f"{said(240)} It weighs 82,000 tonnes.")
    History().save(with_claude(check, said(204)), "ChatGPT")
    assert main(["history"]) == 0
    said = "(the replies differ on “240 m”)  (another answer from Claude)  (1 fact unchecked)"
    assert capsys.readouterr().out.rstrip().endswith(said)
    assert history_csv(History().summaries(Query())).decode().rstrip().endswith('"240 m","1"')

"""ask-again check"""

import json
import re
from argparse import Namespace
from dataclasses import fields, replace

from uq_core.answers.asked.accounts import is_long
from uq_core.chatbots.services import chatbot_name, connection_to
from uq_core.checks.others import problem_of
from uq_core.checks.planning import new_check
from uq_core.cli.following import follow, get_ready
from uq_core.cli.terminal import show, tell
from uq_core.data.calibrations import Chance
from uq_core.data.checks import Check
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import PRESETS, Connection, Method, Plan
from uq_core.data.results import Scored
from uq_core.data.text import shorten
from uq_core.reports.checks.as_json import check_json
from uq_core.reports.checks.caveats import CAUTION, ranked_caveats
from uq_core.reports.checks.chance import chance_text
from uq_core.reports.checks.details import usage_line
from uq_core.reports.checks.doubt import doubt_text
from uq_core.reports.checks.others import fact_line, shown_facts
from uq_core.reports.checks.verdict import verdict_text
from uq_core.work import calibrations, checks
from uq_core.work.desk import Desk
from uq_core.work.sharing.visitors import hosts_desk

_NO_ANSWER = "No answer had arrived yet; run the check again."


def run(arguments: Namespace) -> None:
    check = new_check(_plan(arguments))
    desk = desk_for(arguments, check.plan.chatbot)
    get_ready(desk, check.plan.chatbot, *check.plan.others)
    follow(job := checks.start_job(desk, check), "Stopping, and scoring the answers so far.")
    check = job.check
    if refit := calibrations.refitting(desk, check):
        tell("Refitting your calibration from its stored answers, once. No chatbot is called.")
        follow(refit)
    chance = calibrations.chance_for(desk, check)
    if check.result and arguments.json:
        print(json.dumps(check_json(check, chance)))
    elif check.result:
        show(_in_words(check, check.result, chance))
    for other in check.plan.others:
        if problem := problem_of(check, other):
            tell(f"{chatbot_name(other)} gave no answer. {problem}")
    if check.id in desk.unsaved:
        tell(f"This check is not saved. {desk.unsaved[check.id][1]}")
    if check.problem or job.problem or not check.result:
        raise AskAgainError(check.problem or job.problem or _NO_ANSWER)


def desk_for(arguments: Namespace, chatbot: Connection) -> Desk:
    desk = hosts_desk(None)
    if arguments.calls_a_minute is not None:
        if arguments.calls_a_minute < 1:
            raise AskAgainError("Give --calls-a-minute a number of 1 or more.")
        desk.preferences = replace(
            desk.preferences, calls_a_minute={chatbot.account: arguments.calls_a_minute}
        )
    return desk


def others_from(arguments: Namespace) -> tuple[Connection, ...]:
    named = (re.fullmatch(r"([^:@]*):?(.*?)(?:@(https?:.*))?", each, re.DOTALL) for each in arguments.other)
    return tuple(connection_to(*parts.groups()) for parts in named if parts)


def method_from(arguments: Namespace) -> Method:
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Method)}
    return replace(PRESETS[arguments.preset], **{name: v for name, v in given.items() if v is not None})


def _plan(arguments: Namespace) -> Plan:
    return Plan(
        arguments.question,
        connection_to(arguments.provider, arguments.model, arguments.base_url),
        method_from(arguments),
        others=others_from(arguments),
        context=arguments.context,
        answer=arguments.answer,
        answer_source=arguments.answer_from,
        long=arguments.length == "long"
        if arguments.length
        else is_long(arguments.question, arguments.answer),
    )


def _in_words(check: Check, result: Scored, chance: Chance | None) -> str:
    text = verdict_text(check, result)
    lines = [f"Asked of {chatbot_name(check.plan.chatbot)}", f"{text.word}. {text.headline}"]
    lines += [text.confidence] if text.confidence else []
    lines += [chance_text(chance)] if chance else []
    notes = [note for note in ranked_caveats(check, result) if note != CAUTION]
    lines += [f"{text.next_step} {CAUTION}", *(f"Note: {note}" for note in notes), ""]
    if result.facts:
        lines += [*(f"  [{fact.status}] {fact_line(fact, result)}" for fact in shown_facts(result)), ""]
    if result.sentences is not None:
        lines += [f"  [{sentence.status}] {sentence.text}" for sentence in result.sentences]
    elif result.votes:
        lines += [f"  {group.count:>3}  {shorten(group.label, 100)}" for group in result.groups]
        doubt = doubt_text(result)
        parts = [f"{part.name}: {part.figure}. {part.meaning}" for part in (doubt.chance, doubt.wording)]
        lines += ["", *([doubt.conclusion] if doubt.is_unanimous else parts)]
    return "\n".join([*lines, "", usage_line(check)])

"""Cleans an answer that was copied out of a chat window."""

import re
from collections.abc import Sequence
from itertools import combinations

from uq_core.answers.passages.citations import without_citations

_MAX_PASSES = 8
LONG_REPLY = 30  # words
_NEARLY_ALL = 0.95
_BOT = (
    r"(?:Chat ?GPT|GPT|Claude|(?:Google )?Gemini|(?:Microsoft )?Copilot|Perplexity|Bing|Bard|Grok|DeepSeek"
    r"|Le Chat|Meta AI|Assistant|AI(?! can))(?:[ -](?:\d[\w.]{0,4}|Sonnet|Opus|Haiku|Pro|Flash|Thinking"
    r"|mini)){0,3}"
)
_SAID = r"(?: (?:said|says|responded|replied|sagte|a dit|dijo|ha detto|disse|zei))"
_USER = r"(?:You|User|Me|Human|Du|Vous|Tú|Tu|Você|Jij)"
_USER_SAID = r"(?:You said|You asked|Du hast gesagt|Vous avez dit|Dijiste|Has dicho|Hai detto|Você disse)"
_EDGE = r"[#*_> ]{0,9}"
_COLON = r"[*_ ]{0,3}(?::[*_ ]{0,3}|$)"
BOT_LABEL = re.compile(rf"(?i){_EDGE}{_BOT}({_SAID})?{_COLON}")
USER_LABEL = re.compile(rf"(?i){_EDGE}(?:({_USER_SAID})|{_USER}){_COLON}")
_LABELLED_ITEM = re.compile(r"[*_]{0,2}\w{1,20}[*_]{0,2}:")

# Lines that no answer consists of, wherever they stand.
_FURNITURE = re.compile(
    r"(?i)[*_>( ]{0,4}(?:"
    r"(?:thought|reasoned|worked|thinking) for (?:\d|a (?:few|couple|second|moment)).{0,24}"
    r"|(?:show|hide) (?:thinking|reasoning|drafts)|thought process|thinking(?:\.\.\.|…)"
    r"|searching the web\W{0,3}"
    r"|(?:searched|reviewed) (?:the web|\d{1,3} (?:sites?|sources?))|(?:updated saved memory|memory updated)"
    r"|copy code|copyedit|export to sheets|opens in a new window|edit in a page|skip to content"
    r"|use code with caution\.?|regenerate response|ask anything"
    r"|ask (?:a )?follow-up\W{0,3}|reply to claude\W{0,3}|message (?:chatgpt|copilot)|no file chosen"
    r"|is this conversation helpful so far\?|do you like this personality\?|answer from perplexity:.{0,200}"
    r"|(?:<div[^>]{0,60}>)?⁂(?:</div>)?|<img [^>]{0,300}>|<span style=\"display:none\">.{0,300}</span>"
    r")[*_) ]{0,4}"
)
_DISCLAIMER = re.compile(
    rf"(?i)(?:^|(?<=[.!?]) )[*_( ]{{0,3}}(?:{_BOT}(?: is AI and| responses)? "
    r"(?:(?:can|may) (?:make|include|contain) mistakes|may (?:display|produce) inaccurate|kann Fehler machen"
    r"|peut (?:faire|commettre) des erreurs|puede cometer errores|può commettere errori|pode cometer erros)"
    r"(?=[.,]|$| info)|AI-generated (?:content|answers?) may be (?:incorrect|inaccurate)|Copilot uses AI\."
    r"|This (?:information |response |answer )?is for (?:general )?(?:informational"
    r"|educational) purposes only"
    r"|Disclaimer[*_]{0,2}:(?!.{0,140}(?:\bbut\b|\d))|As an AI, I (?:can|may) make mistakes"
    r"|(?:Note: )?This is not (?:medical|legal|financial|professional) advice"
    r"|Claude does not have the ability to run the code).{0,140}$"
)
# These could be an answer, so they go only from the edges, and only if something else is left.
_BUTTON = (
    r"copy|copied!?|edit|retry|share|export|rewrite|regenerate|like|dislike|(?:good|bad) response|read aloud"
    r"|thinking|👍|👎|sources|\d{1,3} sources|answer"
    r"|images|steps|tools|attach|search|voice|show more|\d{1,2}:\d\d ?[AP]M(?= ·)"
    r"|(?:sonnet|opus|haiku) \d[\d.]{0,3}"
    r"|[-*_]{3,40}+"
)
_CAPTION = re.compile(rf"(?i)(?:(?:{_BUTTON})[\s|·]{{0,3}}){{1,8}}")
_SOURCE_CHIP = re.compile(
    r"(?m)(?<=[.!?]) ?\n{1,2}(?:[^\n.!?:+]{3,40}(?:\.\w{2,3}){0,2}\n?\+\d{1,2}(?:\n|\Z)){1,6}"
)
_INLINE_CHIP = re.compile(
    r"(?m)(?<=[a-z\d*][.!?]) ?"
    r"(?:[A-Za-z][A-Za-z-]{1,20}(?:[ .][A-Za-z]{2,20}){0,3}(?<=[a-zA-Z]{3})\+\d{1,2}){1,6}$"
)
_RELATED = re.compile(
    r"(?i)[#* ]{0,6}(?:related|related questions|people also ask|follow-up questions)[*: ]{0,4}"
)

_FLATTERY = re.compile(
    r"(?i)(?:(?:(?:ah|oh|wow), )?(?:that['’]?s |that is |this is |what )?(?:an? )?(?:really |very "
    r"|such an? )?"
    r"(?:great|good|excellent|interesting|fascinating|fantastic|fun|nice|thoughtful|classic"
    r"|important) question"
    r"|(?:thanks|thank you) for (?:asking|(?:the|your) question)"
    r"|(?:i['’]d be |i['’]m )?(?:happy|glad) to help"
    r"|gute frage|(?:très )?bonne question|excellente question|¡?(?:buena|excelente) pregunta|ottima domanda"
    r"|(?:boa|ótima) pergunta|goede vraag"
    # On its own, "Absolutely!" may be the answer to a yes-or-no question.
    r"|(?:sure|sure thing|certainly|of course|absolutely|okay)(?=[!,.]\s{1,2}(?:here|let['’ ]|i can|i['’]d"
    r"|(?:great|good) q))"
    r"|(?:sure|certainly)(?=! (?:the|in) )|you['’]re right to ask"
    r")(?:[!.,:]{1,3}| ?[—–] ?| - )[\s\U0001f300-\U0001faff\ufe0f]{0,9}"
)
_OFFER = re.compile(
    r"(?i)[\W_]{0,6}(?:"
    r"(?:would|do) you (?:also )?(?:like|want|need)\b.{0,400}[?:]"
    r"|(?:want|need) (?:me|to|a|an|more|any)\b.{0,400}\?"
    r"|(?:shall|should|can) i\b.{0,400}\?|is there (?:anything|something|a (?:specific|particular)).{0,400}\?"
    r"|are you (?:interested|curious|planning|looking)\b.{0,400}\?"
    r"|(?:does|did) (?:that|this) (?:help|answer|make sense)"
    r"|what else (?:would|can|do)\b.{0,99}\?|i can .{0,200}if you(?:['’]d| would)? (?:like|want|wish)"
    r"|anything else.{0,99}\?|(?:please |just )?let me know\b"
    r"|(?:i )?hope (?:this|that) (?:helps|clarifies|answers)"
    r"|(?:please )?(?:feel free|don['’]t hesitate) to (?:ask(?! (?:your|a|the)\b)|reach out(?! to)|let me)"
    r"|if you.{0,120}?(?:\bI can (?!only|tell you that)|\bI could |let me know"
    r"|just ask\b(?! (?:your|a|the)\b)"
    r"|feel free to ask(?! (?:your|a|the)\b)|happy to)|just say the word"
    r"|i can also (?:give|show|explain|help|provide|make)"
    r"|(?:i['’]m |i['’]d be )?happy to (?:help|explain|elaborate|go)"
    r"|(?:möchtest du|möchten sie|soll ich|willst du|(?:veux-tu|voulez-vous|souhaitez-vous)|quieres"
    r"|te gustaría"
    r"|vuoi|quer que|gostaria|wil je)\b.{0,400}\?|ich hoffe, das hilft|j['’]espère que cela"
    r"|espero que (?:esto|te)"
    r"|n['’]hésite[sz]? pas à me|lass(?:en sie)? (?:es )?mich wissen"
    r")"
)
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) (?=[^\sa-z])")
_BULLET = re.compile(r" {0,8}(?:[-*•]|\d{1,2}[.)]) ")


def clean_paste(text: str) -> str:
    """The answer without what the chat window and the chatbot's manners put around it."""
    cleaned = text = text.strip()
    for _ in range(_MAX_PASSES):
        previous, cleaned = cleaned, _clean_once(cleaned)
        if cleaned == previous:
            return cleaned
    # No real paste is nested this deeply. Leaving it whole keeps cleaning linear and idempotent.
    return text


def _clean_once(text: str) -> str:
    lines = _last_turn([line.rstrip() for line in text.splitlines()])
    lines = [_DISCLAIMER.sub("", line) for line in lines if not _FURNITURE.fullmatch(line.strip())]
    text = without_citations(_INLINE_CHIP.sub("", _SOURCE_CHIP.sub("\n", "\n".join(lines))))
    lines = _without_captions(_without_related(text.strip().split("\n")))
    text = "\n".join(_without_offers(lines)).strip()
    while (flattery := _FLATTERY.match(text[:200])) and any(map(str.isalnum, text[flattery.end() :][:200])):
        text = text[flattery.end() :]
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _last_turn(lines: list[str]) -> list[str]:
    """What the chatbot said last, if the paste is a conversation."""
    start, end = 0, len(lines)
    first = next((index for index, line in enumerate(lines) if line), 0)
    asked: int | None = None
    label_end = 0
    talking = False
    for index, line in enumerate(lines):
        user, bot = USER_LABEL.match(line), BOT_LABEL.match(line)
        if user and (user[1] or index == first or talking):
            asked, talking = index, True
        elif bot and (
            bot[1] or asked is not None or (index == first and _is_speaker(bot, lines[index + 1 :]))
        ):
            start, label_end, asked = index, bot.end(), None
    if asked is not None and label_end:
        end = asked
    elif asked is not None:
        # Without the chatbot's label, the echo ends at its question mark.
        echo = next(
            (i for i in range(asked, min(asked + 4, end - 1)) if lines[i].endswith(("?", "？"))), None
        )
        if echo is None and end - asked > 2 and USER_LABEL.fullmatch(lines[asked]):
            echo = asked + 1
        return lines if echo is None else lines[echo + 1 :]
    return [lines[start][label_end:], *lines[start + 1 : end]] if lines else []


def _is_speaker(label: re.Match[str], below: list[str]) -> bool:
    """Gemini is also a star sign, and may be the whole answer or the first item of a list."""
    rest = [line for line in below if line and not _DISCLAIMER.match(line) and not _CAPTION.fullmatch(line)]
    if label.end() < len(label.string):
        return not (rest and _LABELLED_ITEM.match(rest[0]))
    return bool(rest) and (":" in label[0] or len(rest[0].split()) > 2)


def _without_related(lines: list[str]) -> list[str]:
    """Suggested next questions stand under a heading at the very end."""
    for index in range(len(lines) - 1, 0, -1):
        if _RELATED.fullmatch(lines[index]):
            return lines[:index]
        if lines[index].endswith("."):
            break
    return lines


def _without_captions(lines: list[str]) -> list[str]:
    content = [index for index, line in enumerate(lines) if line and not _CAPTION.fullmatch(line.strip())]
    if not content or lines[content[-1]].endswith(":"):
        return lines
    return lines[content[0] : content[-1] + 1]


def _without_offers(lines: list[str]) -> list[str]:
    """Drops offers of more help from the end, but never the first sentence."""
    lines = list(lines)
    while lines:
        last = len(lines) - 1
        while last > 0 and (not lines[last] or _BULLET.match(lines[last])):
            last -= 1
        if any(lines[last + 1 :]) and not lines[last].rstrip("*").endswith(":"):
            break
        sentences = _SENTENCE_GAP.split(lines[last])
        count = len(sentences)
        while len(sentences) > (last == 0) and _is_offer(sentences):
            sentences.pop()
        if len(sentences) == count:
            break
        lines[last:] = [" ".join(sentences)] if sentences else []
        if sentences:
            break
    return lines


def _is_offer(sentences: list[str]) -> bool:
    trailing_emoji = len(sentences) > 1 and not any(map(str.isalnum, sentences[-1]))
    return bool(_OFFER.match(sentences[-2] if trailing_emoji else sentences[-1]))


def is_a_link(text: str) -> bool:
    """A chat app's Share button copies one in place of the answer."""
    return len(text.split()) == 1 and text.strip().startswith(("https://", "http://"))


def identical_long_replies(texts: Sequence[str], least: int = LONG_REPLY) -> bool:
    """Whether two long replies match word for word, or nearly. Fresh chats hardly ever do that."""
    long_ones = [words for text in texts if len(words := clean_paste(text).casefold().split()) >= least]
    phrases = [set(zip(words, words[1:], words[2:], strict=False)) for words in long_ones]
    return any(
        len(one & other) >= _NEARLY_ALL * max(len(one), len(other)) for one, other in combinations(phrases, 2)
    )

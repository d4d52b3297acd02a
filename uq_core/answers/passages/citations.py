"""Removes citation marks and lists of sources from a pasted answer."""

import re

_SEP = r"[^\S\n]?"
_ADDRESS = r"https?://(?:[^\s()]|\([^\s()]{0,99}\)){1,999}+(?: \"[^\"\n]{0,300}\")?"
_LINK = rf"\[[^\[\]\n]{{1,200}}\](?:\({_ADDRESS}\)|\[\d{{1,3}}\])"
_MARK = re.compile(
    _SEP
    + "(?:"
    + "|".join(
        [
            r"(?:&#8203;)?:{0,2}contentReference\[[^\]\n]{0,40}\](?:\{[^}\n]{0,40}\})?",
            r"\ue200[^\ue200\ue201]{0,999}\ue201",
            r"(?:file)?cite(?:\W?turn\d{1,3}[a-z]{1,12}\d{1,3}){1,30}",
            rf"\[(?:oai_citation|oaicite)[^\]\n]{{0,200}}\](?:\({_ADDRESS}\))?",
            rf"\[\[?\^?\d{{1,3}}\^?\]?\]\({_ADDRESS}\)",
            r"【\d[^【】\n]{0,200}†[^【】\n]{0,200}】|【\d{1,3}】",
            r"\[(?:cite|citation|source|web|file|ref|doc|page|attached_file): ?\d[\d ,–-]{0,99}\]",
            r"\[(?:cite_end|citation needed|doc\d{1,3})\]",
            r"\[\^\d[\d_]{0,6}\^?\](?:\[\d{1,3}\])?(?![+*?{:])",
            rf"\({_LINK}(?:[,;] ?{_LINK}){{0,20}}\)",
            rf"\[[\w.-]{{1,60}} ?\+\d{{1,2}}\]\({_ADDRESS}\)",
            r"\([Ss]ources?: [^()\n]{1,200}\)",
            r"<sup>\[\d{1,3}\]</sup>|<grok:render[^<]{0,200}(?:<argument[^<]{0,99}</argument>\s?)?</grok:render>",
        ]
    )
    + ")"
)
_WRAPPER = re.compile(
    r"\[cite_start\]|\[span_\d{1,4}\]\((?:start|end)_span\)|[\u200b\ufeff\ufffc\ue203-\ue206]"
)
_ENTITY = re.compile(r'\ue200?entity\ue202?\["\w{1,40}", ?"([^"\n]{1,200})"[^\]\n]{0,300}\]\ue201?')
_NAMED_LINK = re.compile(rf"(?P<image>!?)\[(?P<name>[^\[\]\n]{{0,200}})\]\((?P<address>{_ADDRESS})\)")
_AFTER_SENTENCE = re.compile(
    r"(?m)(?P<number>^ *\d{1,3}\. )"  # of a list, which ends no sentence
    rf"|(?<=[\w)*][.!?。]){_SEP}(?:[¹²³⁴-⁹][⁰¹²³⁴-⁹˒ ]{{0,12}}(?<! )|{_LINK}(?= ?(?:$|\[))"
    rf"|\[[\w.-]{{1,60}}\.[a-z]{{2,3}}\]\({_ADDRESS}\)(?! [a-z]))"
)
# Text copied from a page loses the spaces around its bold words.
_GLUED = re.compile(
    rf"(?P<address>{_ADDRESS})|(?<![\w/.])(?:[a-z]{{2,12}}(?=[A-Z][a-z]{{2}}|\d{{4}})|\d{{4}}(?=[a-z]{{3}}))"
)
_NUMBERS = re.compile(_SEP + r"(?:\[[1-9]\d?(?:[,–-] ?[1-9]\d?){0,9}\]){1,30}")
_CODE = re.compile(r"(```[^`]*+```|`[^`\n]++`)")
_ABOUT_CODE = re.compile(
    r"(?i)\b(?:arrays?|index|indices|indexing|matrix|vector|python|javascript|subscript|interval|tuple)\b"
)
_HOLDS_A_VALUE = re.compile(
    r"(?i)(?:^|[=:(∈+]|\b(?:is|are|be|gives?|returns?|prints?|outputs?|get|to|of|in|and|or|list|range|ist"
    r"|est|es))$"
)
_VARIABLE = re.compile(
    r"(?:(?<!\d )\b(?:[a-z]{1,2}|[A-Z]|arr|args|argv|list|lst|items|nums|data|row|values)|_\w*)$"
)

_LIST_HEAD = re.compile(
    r"(?i)[#*_\s]{0,9}(?:sources?(?: and related content| used)?|references|citations|works cited|footnotes"
    r"|learn more|further reading|quellen?|fuentes?|fonti|fontes|bronnen"
    r"|références)[*_ ]{0,3}(?::[*_ ]{0,3}(.*)|$)"
)
_FOOTER = re.compile(r"\[\^?[\d_]{1,6}\^?\]: ?(?:https?://|\[)|(?:\[\d{1,3}\]|\(\d{1,3}\)) .{0,300}https?://")
_SOURCE = re.compile(r"(?i)https?://|www\.|\w\.(?:com|org|net|gov|edu|uk|de|fr)\b|\(\d{4}\)|^\[\d{1,3}\]")
# With a year, and with authors or a title. "World Bank, 2023" only says how old a figure is.
_WORK = re.compile(
    r'(?!.*://(?!doi\.org))(?=.*(?:, [A-Z]\.|et al\.|\d{4};\d|[ .]["“*][A-Z]))'
    r".*[ (](?:1[5-9]|20)\d\d[a-z]?(?:[).,;]|$)"
)
_LIST_ITEM = re.compile(r"(?:[-*•]|\d{1,3}[.)]) ")


def without_citations(text: str) -> str:
    lines = text.split("\n")
    kept = _without_source_list([line for line in lines if not _FOOTER.match(line.strip())])
    cites = len(kept) < len(lines)
    parts = _CODE.split("\n".join(kept))
    about_code = len(parts) > 1 or bool(_ABOUT_CODE.search(text))
    parts[::2] = [_without_marks(prose, cites=cites, about_code=about_code) for prose in parts[::2]]
    return "".join(parts)


def _without_marks(prose: str, *, cites: bool, about_code: bool) -> str:
    def numbers(match: re.Match[str]) -> str:
        before = match.string[max(0, match.start() - 20) : match.start()].rpartition("\n")[2]
        spaced = match[0][0] != "["
        if not before.strip("-*• "):
            return match[0]
        if before.endswith((*".!?。", '."', ".”", ".**")):
            return ""
        if (_HOLDS_A_VALUE if spaced else _VARIABLE).search(before):
            return match[0]
        return match[0] if about_code and not cites else ""

    prose = _MARK.sub("", _ENTITY.sub(r"\1", _WRAPPER.sub("", prose)))
    prose = _GLUED.sub(lambda found: found["address"] or f"{found[0]} ", prose)
    prose = _AFTER_SENTENCE.sub(r"\g<number>", prose)
    prose = _NAMED_LINK.sub(_spelled_out, prose)
    return _NUMBERS.sub(numbers, prose)


def _spelled_out(link: re.Match[str]) -> str:
    """A made-up address is a common error, and it can be checked only where it shows."""
    name, address = link["name"], re.sub(r"\?utm_source=[^&#]*$", "", link["address"].split()[0])
    is_its_address = "." in name and name.strip("*`/").casefold() in address.casefold()
    return "" if link["image"] else address if is_its_address or not name else f"{name} ({address})"


def _without_source_list(lines: list[str]) -> list[str]:
    """A heading such as "Sources" goes with the list under it, if an answer stands above it."""
    kept: list[str] = []
    answered = listing = False
    for index, line in enumerate(lines):
        bare = line.strip()
        head = _LIST_HEAD.match(bare) if answered else None
        if head and _starts_sources(head, lines[index + 1 : index + 5]):
            listing = True
        elif listing and not _is_prose(bare):
            continue
        else:
            listing = False
            answered = answered or bool(bare)
            kept.append(line)
    return kept


def _starts_sources(head: re.Match[str], below: list[str]) -> bool:
    entries = [entry.strip() for entry in (head[1] or "", *below) if entry.strip()]
    if any(map(_WORK.match, entries)):  # papers and books are often made up, so they stay to be checked
        return False
    if any(_SOURCE.search(entry) for entry in entries):
        return True
    # "Sources:" also heads the foods that hold a vitamin, so bare entries need more than that word.
    if not entries or "sourc" not in head[0].lower()[:16]:
        return not any(map(_is_prose, entries))
    return bool(
        re.search(r"(?i)wikipedia|britannica|nasa|conversation with|\bBBC\b|reuters", " ".join(entries))
    )


def _is_prose(line: str) -> bool:
    ends_a_sentence = line.endswith((".", "!", "?", "。")) and len(line.split()) > 4
    return line.startswith("#") or (
        ends_a_sentence and not _SOURCE.search(line) and not _LIST_ITEM.match(line)
    )

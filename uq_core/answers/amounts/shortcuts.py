"""Keyboard shortcuts, which are the same in any order and by any of their keys' names."""

import re
from collections.abc import Iterator

_HELD = {
    "ctrl": "Ctrl|Control|Strg|⌃",
    "cmd": "Cmd|Command|⌘",
    "alt": "Alt|Option|Opt|⌥",
    "shift": "Shift|⇧",
    "win": "Windows(?: logo)?(?: [Kk]ey)?|Win|⊞",
    "fn": "Fn",
}
_SAME_KEY = {"del": "delete", "escape": "esc", "return": "enter", "period": ".", "spacebar": "space"}
_MODIFIER = rf"`?(?:{'|'.join(_HELD.values())})(?: \(?[⌃⌘⌥⇧]\)?)?`?"
# After a hyphen, any other word makes a compound, such as "Command-Line".
_NAMED = "|".join([*_SAME_KEY, "delete|esc|enter|space|tab|backspace|comma|left|right|up|down|home|end"])
_KEY = rf"(?=[A-Z])(?i:\w\d{{0,2}}|{_NAMED})\b"
_SHORTCUT = re.compile(
    rf"(?<![\w+`])(?:{_MODIFIER}(?: ?\+ ?|-(?={_MODIFIER}|{_KEY}))){{1,4}}"
    r"`?(?P<key>F\d\d?\b|[A-Z][a-z]+\b|\w\b|[^\w\s`(])`?"
)


def find_shortcuts(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each, and its keys in one spelling."""
    for found in _SHORTCUT.finditer(text):
        before, key = text[found.start() : found.start("key")], found["key"].lower()
        held = [name for name, spellings in _HELD.items() if re.search(spellings, before)]
        yield *found.span(), "+".join([*held, _SAME_KEY.get(key, key)])

"""The data types as the JSON that is stored."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from uq_core.data.checks import Call, ChosenWording, Entry, SetAside

_ENTRY_KINDS: dict[str, type] = {"wording": ChosenWording, "set aside": SetAside, "call": Call}
_KIND_OF_ENTRY = {kind: name for name, kind in _ENTRY_KINDS.items()}
adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(value: object) -> str:
    return adapter(type(value)).dump_json(value).decode()


def digest(value: object) -> str:
    return hashlib.sha256(as_json(value).encode()).hexdigest()


def entry_columns(entry: Entry) -> dict[str, str]:
    return {"kind": _KIND_OF_ENTRY[type(entry)], "json": as_json(entry)}


def entry_from(kind: str, json: str) -> Entry:
    entry: Entry = adapter(_ENTRY_KINDS[kind]).validate_json(json)
    return entry

"""Text from outside, made safe to keep."""


def storable(text: str) -> str:
    """Without NULs and lone surrogates, which databases, files and tokenizers refuse."""
    return text.replace("\x00", "").encode("utf-8", "replace").decode()


def shorten(text: str, limit: int) -> str:
    """On one line, and at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def file_size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"

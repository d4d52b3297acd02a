"""ask-again, with no command: the web app."""

import os
import runpy
import socket
import sys
from argparse import Namespace
from pathlib import Path

from uq_core.data.errors import AskAgainError

LOOPBACK = "127.0.0.1"


def run(arguments: Namespace) -> None:
    os.environ.pop("ASK_AGAIN_SHARE", None)
    port = free_port(LOOPBACK, arguments.port)
    print(f"Ask Again is starting at http://{LOOPBACK}:{port} (Ctrl-C stops it)", flush=True)
    serve(LOOPBACK, port, f"--server.headless={str(arguments.no_browser).lower()}")


def serve(address: str, port: int, *more: str) -> None:
    # As flags, which outrank the user's own Streamlit settings.
    flags = [f"--server.address={address}", "--browser.gatherUsageStats=false", *more]
    sys.argv = ["streamlit", "run", str(_app_file()), f"--server.port={port}", *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _app_file() -> Path:
    root = Path(__file__).resolve().parents[2]
    installed = root / "ask_again_app" / "app.py"
    return installed if installed.exists() else root / "app.py"


def free_port(address: str, wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 65536:
        raise AskAgainError("Give --port a number between 1 and 65535.")
    for port in [wanted] if wanted else range(8501, 8601):
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            if os.name == "posix":  # or a port just closed would seem taken for a minute
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((address, port))
            except OSError:
                continue
            return port
    raise AskAgainError(
        f"Port {wanted or 8501} on {address} is taken or not allowed; choose another with --port."
    )

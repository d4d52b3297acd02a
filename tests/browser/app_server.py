"""The real app in a process of its own, and a real browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def launch_browser(playwright):
    """An installed Chromium, Chrome or Edge, else Playwright's own. None if there is none."""
    from playwright.sync_api import Error

    # The headless shell comes first, since it opens a page with a third less work.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    installed = next(filter(None, map(shutil.which, names)), None)
    for choice in [{"executable_path": installed}, {"channel": "chrome"}, {"channel": "msedge"}]:
        try:
            return playwright.chromium.launch(**choice)
        except Error:
            continue
    return None


class AppServer:
    def __init__(self, home, command=None, **environment):
        self.home = Path(home)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = command or [sys.executable, "-m", "uq_core.cli.main", "--no-browser", "--port"]
        self._environment = {
            **os.environ,
            "ASK_AGAIN_HOME": str(home),
            "PYTHONPATH": str(ROOT),
            **environment,
        }

    def __enter__(self):
        self.home.mkdir(parents=True, exist_ok=True)
        with (self.home / "server.log").open("a") as log:
            command = [*self._command, str(self.port)]
            self._process = subprocess.Popen(
                command, env=self._environment, cwd=self.home, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self._process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.__exit__()
        raise RuntimeError(f"The app did not start:\n{self.log}")

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.__exit__()
        self.__enter__()

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        return (self.home / "server.log").read_text(errors="replace")

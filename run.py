"""Set up Ask Again in ./.venv, then start it.

python run.py            the app; any arguments go to the ask-again command
python run.py --tests    the tests; any further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
UV = "uv==0.13.15"
TORCH = "torch==2.13.0"


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Ask Again needs Python 3.11 or newer; install one from python.org and run this again.")
    if arguments[:1] == ["--tests"]:
        set_up("app", "dev")
        os.chdir(ROOT)
        return hand_over(["pytest", *arguments[1:]])
    set_up("app")
    return hand_over(["uq_core.cli.main", *arguments])


def set_up(*groups: str) -> None:
    """Install whatever is missing or outdated. With nothing to do, it needs no network."""
    for group in groups:
        pins = ROOT / "requirements" / f"{group}.txt"
        recipe = b"".join(path.read_bytes() for path in (pins, ROOT / "pyproject.toml"))
        wanted = hashlib.sha256(recipe + f"{ROOT} {TORCH}".encode()).hexdigest()
        stamp = VENV / f"installed-{group}"
        if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
            continue
        print("Installing what Ask Again needs. This takes a few minutes, once.", file=sys.stderr)
        if group == "app":
            create_environment()
            install_torch()
        install("--no-deps", "--requirement", str(pins))
        install("--no-deps", "--editable", str(ROOT))
        stamp.write_text(wanted)


def create_environment() -> None:
    has_pip = PYTHON.exists() and succeeds(PYTHON, "-m", "pip", "--version")
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            f"Python could not create {VENV}; check that you may write there, "
            "and on Debian or Ubuntu run: sudo apt install python3-venv"
        )
    run_installer("pip", "install", "--quiet", "--disable-pip-version-check", UV)


def install_torch() -> None:
    """On Linux the default build brings 3 GB of CUDA, which only an NVIDIA card can use."""
    if shutil.which("nvidia-smi") and succeeds("nvidia-smi", "--list-gpus"):
        install("--torch-backend=auto", TORCH)
    elif sys.platform != "linux":
        install("--no-deps", TORCH)
    # pip knows the mirrors that a workplace has set up; uv knows where PyTorch keeps its CPU builds.
    elif not succeeds(PYTHON, "-m", "pip", "install", "--no-deps", f"{TORCH}+cpu"):
        install("--no-deps", "--torch-backend=cpu", TORCH)


def install(*arguments: str) -> None:
    run_installer(
        "uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", str(PYTHON), *arguments
    )


def run_installer(*arguments: str) -> None:
    if subprocess.run([PYTHON, "-m", *arguments], stdout=sys.stderr, check=False).returncode:
        sys.exit(
            "The installation failed; check the internet connection and free disk space, then try again."
        )


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def hand_over(module_and_arguments: list[str]) -> int:
    command = [str(PYTHON), "-m", *module_and_arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

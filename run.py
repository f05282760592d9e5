"""Sets up `.venv` and the shim if need be, then starts the sidecar, the tests or the linters.

python run.py [ARGUMENTS]        as `engagement-zones [ARGUMENTS]`
python run.py test               the JavaScript tests, then the Python ones
python run.py test ARGUMENTS     as `pytest ARGUMENTS`
python run.py lint               the linters and the type checkers
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
ASSETS = ROOT / "plugin/engagement_zones/server/assets"


def run(*command: str) -> None:
    """Runs a command, and exits if it fails."""
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def run_if_changed(step: str, sources: Iterable[Path], product: Path, *command: str) -> None:
    """Runs a slow step only if its product is missing, or its sources have changed since it last succeeded."""
    contents = [str(path).encode() + path.read_bytes() for path in sorted(sources) if path.is_file()]
    stamp, digest = VENV / f"{step}.stamp", hashlib.sha256(b"".join(contents)).hexdigest()
    if not (product.exists() and stamp.exists() and stamp.read_text() == digest):
        print(f"準備しています / Setting up: {step}", file=sys.stderr, flush=True)
        run(*command)
        stamp.write_text(digest)


def set_up(npm: str, extra: str) -> None:
    """Installs the packages, with those of the `extra` "test" or "lint" if given, and bundles the shim."""
    # pip is the last thing that venv installs, so an interrupted set-up is done again.
    if not shutil.which("pip", path=PROGRAMS):
        run(sys.executable, "-m", "venv", str(VENV))
    install = [npm, "install", "--include=dev" if extra else "--omit=dev"]
    installed_package = ROOT / "node_modules" / ("typescript" if extra else "esbuild")
    run_if_changed("npm", [ROOT / "package.json"], installed_package, *install)
    package = f".[{extra}]" if extra else "."
    run_if_changed(
        f"pip {extra}".strip(), [ROOT / "pyproject.toml"], VENV, PYTHON, "-m", "pip", "install", "-q", "-e", package
    )
    sources = [*ROOT.glob("static/**/*"), *ROOT.glob("*.json"), ROOT / "tools/bundle.js"]
    run_if_changed("bundle", sources, ASSETS, npm, "run", "--silent", "build")


def test(npm: str, pytest_arguments: list[str]) -> int:
    """Runs pytest, and with no arguments the JavaScript tests too. Returns 0 only if all of them pass."""
    node_status = 0
    if not pytest_arguments:
        node_status = subprocess.call([npm, "run", "--silent", "test"], cwd=ROOT)
    pytest_status = subprocess.call([PYTHON, "-m", "pytest", *pytest_arguments], cwd=ROOT)
    return pytest_status or node_status


def main(arguments: list[str]) -> int:
    npm = shutil.which("npm")
    if sys.version_info < (3, 11) or not npm:
        sys.exit("Python 3.11+ と Node.js 20+ が必要です。 / This needs Python 3.11+ and Node.js 20+.")
    task = arguments[0] if arguments and arguments[0] in ("test", "lint") else ""
    set_up(npm, task)
    if task == "test":
        return test(npm, arguments[1:])
    if task == "lint":
        run(PYTHON, "-m", "ruff", "check")
        run(PYTHON, "-m", "ruff", "format", "--check")
        run(PYTHON, "-m", "mypy")
        run(str(PROGRAMS / "lint-imports"))
        run(npm, "run", "--silent", "lint")
        return 0
    command = [PYTHON, "-m", "engagement_zones", *arguments]
    if os.name != "nt":
        # Replaces this process, so that a signal sent to it reaches the sidecar.
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

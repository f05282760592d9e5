"""A package that is built and installed outside the checkout works, and serves the shim."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.support import sidecar

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_built_from_a_git_url_serves_the_shim_without_node(tmp_path, monkeypatch):
    if not (ROOT / ".git").exists() or not all(map(shutil.which, ("git", "npm"))):
        pytest.skip("This needs a git checkout, git and npm")
    pip, target = [sys.executable, "-m", "pip"], tmp_path / "installed"
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{ROOT.as_uri()}")
    no_tools = {**os.environ, "PATH": "", "PYTHONPATH": str(target)}
    run(*pip, "install", "--no-deps", "--target", target, *tmp_path.glob("*.whl"), env=no_tools)
    where = run(sys.executable, "-c", "import engagement_zones as e; print(e.__file__)", env=no_tools, cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(target)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sidecar, "COMMAND", [shutil.which("engagement-zones", path=target / "bin")])
    monkeypatch.setattr(sidecar, "ENVIRONMENT", no_tools)
    with sidecar.Sidecar(tmp_path / "data") as running:
        assert "practice.js" in requests.get(running.url, timeout=30).text
        assert "onTokenDrop" in requests.get(f"{running.url}/shim.js", timeout=30).text

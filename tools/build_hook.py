"""Bundles the shim whenever a wheel is built."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[misc,type-arg,unused-ignore]
    """The hook that Hatchling runs before it builds the wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Installs the bundler if it is missing, and runs it."""
        npm = shutil.which("npm")
        if not npm:
            raise RuntimeError("Building engagement-zones needs Node 20 or later, with npm on the PATH.")
        if not Path(self.root, "node_modules", "esbuild").is_dir():
            subprocess.run([npm, "install", "--omit=dev"], cwd=self.root, check=True)
        subprocess.run([npm, "run", "build"], cwd=self.root, check=True)

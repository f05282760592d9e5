"""The shim's relay cryptography, run by Node, against a real sidecar's."""

import json
import subprocess
from pathlib import Path

from tests.support.sidecar import Sidecar

SCRIPT = Path(__file__).parent / "support/remote-player.js"


def test_the_shim_and_the_sidecar_decrypt_each_other_and_nobody_else_can(tmp_path):
    with Sidecar(tmp_path) as sidecar:
        node = subprocess.run(["node", SCRIPT, sidecar.url], capture_output=True, encoding="utf-8", timeout=120)
    assert node.returncode == 0, node.stderr
    seen = json.loads(node.stdout)

    assert seen["hello"]["result"]["key"] == seen["key"]
    assert seen["enter"]["result"]["room"] == seen["room"]
    first_update = seen["updates"][0]
    assert (first_update["view"]["role"], first_update["tokens"]["wolf"]["at"]) == ("player", [1, 2])

    assert [seen[name]["error"]["code"] for name in ("tampered", "repeated")] == ["bad_command"] * 2
    assert seen["drop"]["ok"]
    assert seen["gmView"]["tokens"]["wolf"]["at"] == [3, 4]
    assert [text for text in (seen["secret"], seen["room"], "onTokenDrop") if text in seen["broadcasts"]] == []

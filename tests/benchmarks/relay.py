"""Measures what the GM's page uploads for five relayed players, each of whom has the fight panel open.

It counts the JSON of the messages that the page gives to its host, which sends each to one peer. The host's own
envelope and the transport's headers are left out.
"""

import json
import statistics

from tests.benchmarks import tables
from tests.benchmarks.tables import USUAL
from tests.server.relay_client import Channel
from tests.support.client import Pages, User

_PLAYERS, _SAMPLES = 5, 100
# A drag shares its path four times a second, and asks for about thirty previews in that second.
_PREVIEWS_PER_SHARE = 8


class Player:
    """Asks for panels as a relayed shim does."""

    def __init__(self, gm):
        self.channel, self._parts = Channel(gm).ask_for_compression(), {}
        User(self.channel, language="ja").enter(gm.room)

    def fetch(self, request):
        known = self._parts.get(request["panel"], [])
        panel = self.channel.call("onAction", request | {"known": known})["result"]
        digests = [
            known[part] if type(part) is int else part.get("digest") for part in panel["items"] + panel["shapes"]
        ]
        self._parts[request["panel"]] = [digest for digest in digests if digest]
        return panel


def upload_kb(gm, work):
    """Returns the kilobytes that the GM's page passes on because of `work`."""
    gm.connection.received.clear()
    work()
    total = 0
    for packet in gm.connection.received:
        content = json.loads(packet[packet.index("[") :])
        if sealed := (content[1] if len(content) > 1 else content[0]["result"]).get("sealed"):
            message = {"channel": "c" * 32, "sealed": sealed, "type": "down", "sequence": 1000}
            total += len(json.dumps(message, separators=(",", ":")))
    return total / 1000


def measure(sidecar):
    """Returns the mean kilobytes for a drop, for a preview, and for showing a planned path to the other players."""
    with Pages(sidecar) as pages:
        gm = pages.guest(language="ja").enter(None)
        for hook, message in tables.setup_messages(USUAL):
            gm.call_ok(hook, **message)
        mover, *_ = players = [Player(gm) for _ in range(_PLAYERS)]

        def drop(turn):
            assert mover.channel.call("onTokenDrop", tables.drop(USUAL, turn))["ok"]
            for player in players:
                player.fetch({"do": "panel", "panel": "tracker", "values": {}})

        def preview(turn):
            return mover.fetch(tables.preview(USUAL, turn))

        def share(turn):
            command = preview(turn * _PREVIEWS_PER_SHARE)["shares"]
            return upload_kb(gm, lambda: mover.channel.call("onAction", command))

        drop(0)
        turns = range(1, _SAMPLES + 1)
        return {
            "drop": statistics.mean(upload_kb(gm, lambda turn=turn: drop(turn)) for turn in turns),
            "preview": statistics.mean(upload_kb(gm, lambda turn=turn: preview(turn)) for turn in turns),
            "share": statistics.mean(map(share, turns)),
        }

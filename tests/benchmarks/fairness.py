"""Measures how long one room waits while a user of a 300-token room sends the costliest messages."""

import base64
import json
import statistics
import zlib
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from tests.benchmarks import cases, tables
from tests.benchmarks.tables import LARGE, USUAL
from tests.support.client import Pages

_SAMPLES, _BURST = 200, 100


def _save_of(items):
    content = '{"settings":{},"tokens":[],"shelf":[],"zones":[],"turns":{"order":[' + ",".join(items) + "]}}"
    return "ez1:" + base64.b64encode(zlib.compress(content.encode())).decode()


def _bad_messages():
    """Returns bursts of messages that are nearly as large as a message may be."""
    return {
        "menus": [("onContextMenu", {"token": "t0"})] * _BURST,
        "huge save": [cases.action("restore", save=_save_of(["{}"] * 1_000_000))],
        "large save": [cases.action("restore", save=_save_of(["{}"] * 490_000))],
        "long list": [("onTableSync", {"done": [1] * 600_000})],
        "nested lists": [("onTableSync", {"present": [[]] * 450_000})],
        "unknown keys": [("onTableSync", dict.fromkeys(range(150_000), 1))],
        "walls": [("onTableSync", {"walls": tables.dungeon(9_000)})],
    }


def _room(pages, messages):
    """Returns the users of a new room, of whom the first is the GM."""
    gm = pages.guest().enter(None)
    for hook, message in messages:
        gm.call_ok(hook, **message)
    return [gm, *(pages.player(gm) for _ in range(tables.USERS - 1))]


def _drop_ms(user, turn):
    began = perf_counter()
    assert user.connection.call("onTokenDrop", tables.drop(USUAL, turn))["ok"]
    return 1000 * (perf_counter() - began)


def _longest_wait_ms(pool, neighbour, sender, burst):
    texts = [json.dumps(message) for message in burst]
    socket = sender.connection
    done = pool.submit(lambda: [*map(socket.wait_for_reply, [socket.send_text(text) for text in texts])])
    waits = [_drop_ms(neighbour, 0)]
    while not done.done():
        waits.append(_drop_ms(neighbour, len(waits)))
    done.result()
    return max(waits)


def measure(sidecar):
    """Returns the milliseconds of an ordinary drop, and the neighbour's longest wait for each costly message."""
    with Pages(sidecar) as pages, ThreadPoolExecutor(1) as pool:
        neighbour = _room(pages, tables.setup_messages(USUAL))[1]
        drop_ms = statistics.median(_drop_ms(neighbour, turn) for turn in range(_SAMPLES))
        users = _room(pages, cases.setup_messages(LARGE))
        gm, save = users[0], users[0].do("save")["save"]
        bursts = {}
        for name, case in cases.cases(LARGE, [user.id for user in users], save).items():
            # These would take the room from its GM.
            if name not in ("hand_over", "move_out"):
                bursts[name] = [each[:2] for each in (*case.setup, case.message)]
        waits = {}
        for name, burst in (bursts | _bad_messages()).items():
            gm.do("restore", save=save)
            waits[name] = _longest_wait_ms(pool, neighbour, gm, burst)
        return drop_ms, waits

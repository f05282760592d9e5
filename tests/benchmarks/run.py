"""Measures the sidecar against a bare server on loopback: python tests/benchmarks/run.py [--json]"""

import argparse
import gc
import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from engagement_zones.server.listener import raise_descriptor_limit
from engagement_zones.server.packaging import ASSETS
from tests.benchmarks import fairness, memory, relay, scaling, tables, workers
from tests.benchmarks.load_client import LoadClient
from tests.benchmarks.tables import LARGE, MANY_WALLS, USERS, USUAL, USUAL_WALLS
from tests.support.sidecar import Sidecar

TARGETS = {
    "drop_vs_floor": 2,
    "plan_vs_floor": 2,
    "route_vs_floor": 4,
    "many_walls_vs_usual": 10,
    "large_vs_usual": 3,
    "load_p99_vs_floor": 3,
    "worst_scaling": scaling.MAX_RATIO,
    "worst_wait_vs_drop": 50,
    "mb_per_room": 0.5,
    "relay_kb_per_drop": 3,
    "relay_kb_per_preview": 0.6,
    "shim_kb_gzip": 70,
}
# The warm-up fills the undo history too.
WARM_UP, SAMPLES = 150, 1000
LOAD_ROOMS, LOAD_PERIOD_SECONDS = 200, 2
LOAD_TURNS, LOAD_PERIODS_PER_TURN = 5, 5


@contextmanager
def bare_server():
    """Runs the bare server, and yields its port."""
    script = Path(__file__).with_name("bare_server.py")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def drop(room, size, turn):
    return room.call(1, "onTokenDrop", tables.drop(size, turn), updates=USERS)


def medians(port, bare_port):
    """Returns each median time in milliseconds. Samples alternate between the servers, so noise affects both."""
    with closing(LoadClient()) as client:
        usual, large = (client.sidecar_room(port, size) for size in (USUAL, LARGE))
        bare = client.bare_room(bare_port)

        dungeons = {count: client.sidecar_room(port, USUAL) for count in (USUAL_WALLS, MANY_WALLS)}
        for count, room in dungeons.items():
            room.call(0, "onTableSync", {"walls": tables.dungeon(count)}, updates=USERS)

        def plan(room, preview):
            exchange = room.call(1, "onAction", preview)
            assert any(shape["kind"] == "area" and shape["outline"] for shape in exchange.reply["result"]["shapes"])
            return exchange.answered_ms

        measures = {
            "floor_drop": lambda turn: drop(bare, USUAL, turn).all_updated_ms,
            "drop": lambda turn: drop(usual, USUAL, turn).all_updated_ms,
            "floor_trip": lambda turn: drop(bare, USUAL, turn).answered_ms,
            "plan": lambda turn: plan(usual, tables.preview(USUAL, turn)),
            "route": lambda turn: plan(dungeons[USUAL_WALLS], tables.routed_preview(USUAL, turn)),
            "many_walls": lambda turn: plan(dungeons[MANY_WALLS], tables.routed_preview(USUAL, turn)),
            "echo": lambda turn: bare.call(1, "echo", tables.preview(USUAL, turn)).answered_ms,
            "large": lambda turn: drop(large, LARGE, turn).all_updated_ms,
        }
        rows = [[measure(turn) for measure in measures.values()] for turn in range(WARM_UP + SAMPLES)]
    return dict(zip(measures, map(statistics.median, zip(*rows[WARM_UP:], strict=True)), strict=True))


def latencies_under_load(client, rooms, first_period):
    """Sends drops at a fixed rate, and returns their latencies in milliseconds.

    Each is measured from when its command was due, so that a stall counts for every command that it delays.
    """
    began, exchanges = perf_counter(), []
    for n in range(LOAD_PERIODS_PER_TURN * len(rooms)):
        period, room = n // len(rooms), rooms[n % len(rooms)]
        due = began + n * LOAD_PERIOD_SECONDS / len(rooms)
        # A selector wakes up to 1 ms late, which would add to both servers' times and make the ratio look better.
        while (left := due - perf_counter()) > 0:
            client.listen(max(left - 0.002, 0))
        client.wait(room.exchange)
        exchanges.append(room.send(1, "onTokenDrop", tables.drop(USUAL, first_period + period), USERS, due))
    for exchange in exchanges:
        client.wait(exchange)
    return [exchange.all_updated_ms for exchange in exchanges]


def load_p99s(port, bare_port):
    """Returns the 99th percentile of the latency under load, for the sidecar and for the bare server."""
    with closing(LoadClient()) as client:
        ours = [client.sidecar_room(port, USUAL) for _ in range(LOAD_ROOMS)]
        bare = [client.bare_room(bare_port) for _ in range(LOAD_ROOMS)]
        times = {"load": [], "floor_load": []}
        for turn in range(LOAD_TURNS):
            times["floor_load"] += latencies_under_load(client, bare, turn * LOAD_PERIODS_PER_TURN)
            times["load"] += latencies_under_load(client, ours, turn * LOAD_PERIODS_PER_TURN)
    return {name: statistics.quantiles(each, n=100)[98] for name, each in times.items()}


def measure():
    """Returns the value for each key of `TARGETS`, with a text that gives the details."""
    raise_descriptor_limit()
    with tempfile.TemporaryDirectory() as name:
        megabytes = memory.mb_per_room(Path(name, "memory"))
        # Garbage collection in this process would be counted as the server's latency.
        gc.disable()
        # One user sends as fast as answers come, which exceeds the default rate limit.
        with Sidecar(Path(name, "data"), "--rate", 100_000) as sidecar, bare_server() as bare_port:
            ms = medians(sidecar.port, bare_port) | load_p99s(sidecar.port, bare_port)
            kilobytes = relay.measure(sidecar)
            drop_ms, waits = fairness.measure(sidecar)
        growth = {case: large / usual for case, (usual, large) in scaling.measure(Path(name, "scaling")).items()}
    steepest, longest = max(growth, key=growth.get), max(waits, key=waits.get)

    def ratio(one, other, note=""):
        return ms[one] / ms[other], f"{ms[one]:.2f} ms / {ms[other]:.2f} ms{note}"

    shim = (ASSETS / "shim.js").read_bytes()
    return {
        "drop_vs_floor": ratio("drop", "floor_drop"),
        "plan_vs_floor": ratio("plan", "floor_trip", f" (an acknowledgement alone: {ms['echo']:.2f} ms)"),
        "route_vs_floor": ratio("route", "floor_trip"),
        "many_walls_vs_usual": ratio("many_walls", "route"),
        "large_vs_usual": ratio("large", "drop"),
        "load_p99_vs_floor": ratio("load", "floor_load"),
        "worst_scaling": (growth[steepest], steepest),
        "worst_wait_vs_drop": (waits[longest] / drop_ms, f"{waits[longest]:.0f} ms / {drop_ms:.2f} ms ({longest})"),
        "relay_kb_per_drop": (kilobytes["drop"], "with the five fight panels"),
        "relay_kb_per_preview": (kilobytes["preview"], f"(showing a path to the others: {kilobytes['share']:.2f} kB)"),
        "mb_per_room": (megabytes, "Python's allocations, with a full history"),
        "shim_kb_gzip": (len(gzip.compress(shim)) / 1000, f"{len(shim) / 1000:.0f} kB unpacked"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one object instead of a table")
    as_json, measurements = parser.parse_args().json, measure()
    # These have no targets. They are for an operator's capacity planning.
    shared = {count: workers.measure(count) for count in (1, 2) if shutil.which("redis-server")}
    if as_json:
        found = {key: value for key, (value, _) in measurements.items()}
        found |= {f"workers_{count}_{key}": value for count, each in shared.items() for key, value in each.items()}
        print(json.dumps({key: round(value, 3) for key, value in found.items()}))
        return
    print(f"{'':20} {'found':>7} {'at most':>8}          on {os.cpu_count()} cores")
    for key, (value, detail) in measurements.items():
        print(f"{key:20} {value:7.2f} {TARGETS[key]:8}  {'met' if value <= TARGETS[key] else 'MISSED':7} {detail}")
    if shared:
        workers.show(*shared.values())
    else:
        print("One and two workers were not measured: redis-server is not installed.")


if __name__ == "__main__":
    main()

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
from tests.benchmarks import memory, tables, workers
from tests.benchmarks.crowd import Crowd
from tests.benchmarks.tables import LARGE, USERS, USUAL
from tests.support.sidecar import Sidecar

TARGETS = {
    "drop_vs_floor": 1.5,
    "plan_vs_floor": 2,
    "large_vs_usual": 10,
    "load_p99_vs_floor": 3,
    "mb_per_room": 1,
    "shim_kb_gzip": 50,
}
# The warm-up fills the undo history too.
WARM_UP, SAMPLES = 150, 1000
LOAD_ROOMS, LOAD_PERIOD_SECONDS = 200, 2
LOAD_TURNS, LOAD_PERIODS_A_TURN = 5, 5


@contextmanager
def floor():
    script = Path(__file__).with_name("floor.py")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def drop(room, size, turn):
    return room.call(1, "onTokenDrop", tables.drop(size, turn), updates=USERS)


def medians(port, floor_port):
    """Milliseconds. Each sample of ours has the floor's beside it, so that a busy moment falls on both."""
    with closing(Crowd()) as crowd:
        usual, large = (crowd.sidecar_room(port, size) for size in (USUAL, LARGE))
        bare = crowd.floor_room(floor_port)

        def plan(turn):
            exchange = usual.call(1, "onAction", tables.preview(USUAL, turn))
            assert any(shape["kind"] == "area" and shape["outline"] for shape in exchange.reply["result"]["shapes"])
            return exchange.answered_ms

        measures = {
            "floor_drop": lambda turn: drop(bare, USUAL, turn).all_told_ms,
            "drop": lambda turn: drop(usual, USUAL, turn).all_told_ms,
            "floor_trip": lambda turn: drop(bare, USUAL, turn).answered_ms,
            "plan": plan,
            "echo": lambda turn: bare.call(1, "echo", tables.preview(USUAL, turn)).answered_ms,
            "large": lambda turn: drop(large, LARGE, turn).all_told_ms,
        }
        rows = [[measure(turn) for measure in measures.values()] for turn in range(WARM_UP + SAMPLES)]
    return dict(zip(measures, map(statistics.median, zip(*rows[WARM_UP:], strict=True)), strict=True))


def under_load(crowd, rooms, first_period):
    """Each time runs from when its command was due, so that a stall counts against all that it holds up."""
    began, exchanges = perf_counter(), []
    for n in range(LOAD_PERIODS_A_TURN * len(rooms)):
        period, room = n // len(rooms), rooms[n % len(rooms)]
        due = began + n * LOAD_PERIOD_SECONDS / len(rooms)
        # A selector wakes up to 1 ms late, which would pad both sides alike and flatter the ratio.
        while (left := due - perf_counter()) > 0:
            crowd.listen(max(left - 0.002, 0))
        crowd.wait(room.exchange)
        exchanges.append(room.send(1, "onTokenDrop", tables.drop(USUAL, first_period + period), USERS, due))
    for exchange in exchanges:
        crowd.wait(exchange)
    return [exchange.all_told_ms for exchange in exchanges]


def load_p99s(port, floor_port):
    with closing(Crowd()) as crowd:
        ours = [crowd.sidecar_room(port, USUAL) for _ in range(LOAD_ROOMS)]
        bare = [crowd.floor_room(floor_port) for _ in range(LOAD_ROOMS)]
        times = {"load": [], "floor_load": []}
        for turn in range(LOAD_TURNS):
            times["floor_load"] += under_load(crowd, bare, turn * LOAD_PERIODS_A_TURN)
            times["load"] += under_load(crowd, ours, turn * LOAD_PERIODS_A_TURN)
    return {name: statistics.quantiles(each, n=100)[98] for name, each in times.items()}


def measure():
    """Each key's figure, and what it is made of."""
    raise_descriptor_limit()
    with tempfile.TemporaryDirectory() as name:
        megabytes = memory.mb_per_room(Path(name, "memory"))
        # The measurer's own pauses are nobody's latency.
        gc.disable()
        # One user sends as fast as answers come, which is past the usual limit.
        with Sidecar(Path(name, "data"), "--rate", 100_000) as sidecar, floor() as floor_port:
            ms = medians(sidecar.port, floor_port) | load_p99s(sidecar.port, floor_port)

    def ratio(one, other, note=""):
        return ms[one] / ms[other], f"{ms[one]:.2f} ms / {ms[other]:.2f} ms{note}"

    shim = (ASSETS / "shim.js").read_bytes()
    return {
        "drop_vs_floor": ratio("drop", "floor_drop"),
        "plan_vs_floor": ratio("plan", "floor_trip", f" (an acknowledgement alone: {ms['echo']:.2f} ms)"),
        "large_vs_usual": ratio("large", "drop"),
        "load_p99_vs_floor": ratio("load", "floor_load"),
        "mb_per_room": (megabytes, "Python's allocations, with a full history"),
        "shim_kb_gzip": (len(gzip.compress(shim)) / 1000, f"{len(shim) / 1000:.0f} kB unpacked"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one object instead of a table")
    as_json, figures = parser.parse_args().json, measure()
    # These have no targets: they are what an operator plans with.
    shared = {count: workers.measure(count) for count in (1, 2) if shutil.which("redis-server")}
    if as_json:
        found = {key: figure for key, (figure, _) in figures.items()}
        found |= {f"workers_{count}_{key}": figure for count, each in shared.items() for key, figure in each.items()}
        print(json.dumps({key: round(figure, 3) for key, figure in found.items()}))
        return
    print(f"{'':18} {'found':>7} {'at most':>8}          on {os.cpu_count()} cores")
    for key, (figure, detail) in figures.items():
        print(f"{key:18} {figure:7.2f} {TARGETS[key]:8}  {'met' if figure <= TARGETS[key] else 'MISSED':7} {detail}")
    if shared:
        workers.show(*shared.values())
    else:
        print("One and two workers were not measured: redis-server is not installed.")


if __name__ == "__main__":
    main()

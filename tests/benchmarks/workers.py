"""Measures what a table costs on Redis, with one worker and with two: python -m tests.benchmarks.workers

Plan capacity from CPU time and memory, which a busy machine distorts far less than it does latency.
"""

import os
import statistics
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from time import perf_counter

import psutil

from engagement_zones.server.listener import raise_descriptor_limit
from engagement_zones.storage.room_state import MAX_RECEIPTS
from tests.benchmarks import tables
from tests.benchmarks.load_client import LoadClient
from tests.benchmarks.tables import USERS, USUAL
from tests.redis.servers import Redis, worker

ROOMS, SAMPLES = 12, 200
IDLE_SECONDS = 10  # two pings for each socket


def cpu_ms(processes):
    return 1000 * sum(sum(process.cpu_times()[:2]) for process in processes)


def megabytes(processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


def drop(room, turn):
    """Sends a drop. Users take turns, so with two workers each command finds the room changed by the other worker."""
    return room.send(turn % USERS, "onTokenDrop", tables.drop(USUAL, turn), USERS)


def play(client, rooms, turns):
    for turn in turns:
        for exchange in [drop(room, turn) for room in rooms]:
            client.wait(exchange)


def measure(count):
    """Returns the measurements for `count` workers."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        store = stack.enter_context(Redis(Path(name)))
        workers = [stack.enter_context(worker(store, "--rate", 100_000)) for _ in range(count)]
        client = stack.enter_context(closing(LoadClient()))
        port, *others = (each.port for each in workers)
        worker_processes = [psutil.Process(each.process.pid) for each in workers]
        redis_processes = [psutil.Process(store.process.pid)]

        first, times = client.sidecar_room(port, USUAL, *others), []
        for turn in range(SAMPLES):
            exchange = drop(first, turn)
            client.wait(exchange)
            times.append(exchange.all_updated_ms)

        def cost_of(work):
            """Runs `work`, and returns the workers' CPU time and Redis's in milliseconds, and the seconds taken."""
            before, began = (cpu_ms(worker_processes), cpu_ms(redis_processes)), perf_counter()
            work()
            return cpu_ms(worker_processes) - before[0], cpu_ms(redis_processes) - before[1], perf_counter() - began

        def idle():
            until = perf_counter() + IDLE_SECONDS
            while (left := until - perf_counter()) > 0:
                client.listen(left)

        def preview():
            for turn in range(SAMPLES):
                first.call(1, "onAction", tables.preview(USUAL, turn))

        # The cost of idle workers is subtracted from the cost per table.
        empty_mb, empty_ms = megabytes(worker_processes), cost_of(idle)[0]
        rooms = [client.sidecar_room(port, USUAL, *others) for _ in range(ROOMS)]
        # This fills each room's history and receipts.
        worker_ms, redis_ms, seconds = cost_of(lambda: play(client, rooms, range(MAX_RECEIPTS)))
        drops, full_mb = ROOMS * MAX_RECEIPTS, megabytes(worker_processes)
        stored = [store.execute("MEMORY USAGE", key, "SAMPLES", 0) for key in store.execute("KEYS", "ez:room:*")]
        return {
            "drop_ms": statistics.median(times),
            "drops_a_second": drops / seconds,
            "cpu_ms_a_drop": worker_ms / drops,
            "redis_cpu_ms_a_drop": redis_ms / drops,
            "cpu_ms_a_preview": cost_of(preview)[0] / SAMPLES,
            "idle_cpu_ms_a_table_second": (cost_of(idle)[0] - empty_ms) / IDLE_SECONDS / ROOMS,
            "mb_a_worker": empty_mb / count,
            "mb_a_table": (full_mb - empty_mb) / ROOMS,
            "redis_mb_a_table": statistics.median(stored) / 1e6,
        }


def show(one, two):
    print(f"{'on Redis':28} {'1 worker':>9} {'2 workers':>9}")
    for key in one:
        print(f"{key:28} {one[key]:9.2f} {two[key]:9.2f}")
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    raise_descriptor_limit()
    show(measure(1), measure(2))

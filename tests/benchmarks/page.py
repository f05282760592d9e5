"""What the shim costs a page of real Udonarium: `python -m tests.benchmarks.page`. docs/figures.md gives the method."""

import statistics
import tempfile
from contextlib import closing

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.support.browser import launched
from tests.support.person import ZONES, A, B, X
from tests.support.sidecar import Sidecar

ROUNDS = 10
COMMANDS = 10_000
IDLE_MS = 12_000

COUNT_FRAMES = """
window.frame = 0;
window.countFrames = () => requestAnimationFrame(() => (frame++, countFrames()));
"""
# Frames from the host's own update of the piece until the zone's element follows.
WATCH_SYNC = """(() => {
  window.lags = [];
  let synced = null;
  host.bus.register({}).on("UPDATE_GAME_OBJECT", ({ data }) => { if (data.identifier === arg) synced = frame; });
  new MutationObserver(() => { if (synced !== null) lags.push(frame - synced); synced = null; })
    .observe(document.querySelector(".ez-overlay"), { subtree: true, childList: true, characterData: true });
  countFrames();
})()"""
# Presses the menu's own entry for a state, and waits for the tag on the table to come or go.
TOGGLE = """async (times) => {
  const overlay = document.querySelector(".ez-labels");
  for (let done = 0; done < times; done++) {
    const drawn = new Promise((resolve) => (window.onDrawn = resolve));
    window.watcher ??= new MutationObserver(() => onDrawn());
    watcher.observe(overlay, { subtree: true, childList: true });
    entries[done % 2].action();
    await drawn;
  }
}"""
# Gathers the times at which elements that match come or go.
WATCH_ELEMENTS = """(selector) => {
  window.changes = [];
  let count = document.querySelectorAll(selector).length;
  new MutationObserver(() => {
    const now = document.querySelectorAll(selector).length;
    if (now !== count) changes.push(Date.now());
    count = now;
  }).observe(document.querySelector("game-table"), { subtree: true, childList: true });
}"""


def mirror_lags_ms(group):
    """A token that is dropped into a zone gets a ring on the GM's page, and a label on a guest's."""
    gm = group.start_fight()
    guest = group.player("guest", shim=False)
    expect(guest.page.locator("terrain")).to_have_count(2)
    gm.page.evaluate(WATCH_ELEMENTS, ".ez-overlay .ez-bystander")
    guest.page.evaluate(WATCH_ELEMENTS, "terrain")
    for number in range(2 * ROUNDS):
        gm.put(B, (12.5, 12.5) if number % 2 else (5.5, 11))
        guest.page.wait_for_function("(count) => changes.length > count", arg=number)
    drawn, mirrored = (person.page.evaluate("changes") for person in (gm, guest))
    return [after - before for before, after in zip(drawn, mirrored, strict=True)]


def frames_behind_the_host(gm):
    gm.read(WATCH_SYNC, gm.identifier(B))
    for number in range(2 * ROUNDS):
        gm.put(B, (12.5, 12.5) if number % 2 else (5.5, 11))
        gm.page.wait_for_function("(count) => lags.length > count", arg=number)
    return gm.page.evaluate("lags")


def frame_rate_of_a_drag(person):
    person.drag(B, (14.5, 6.5), release=False)
    x, y = person.screen((12.5, 8.5))
    start = person.page.evaluate("[frame, performance.now()]")
    for step in range(60):
        person.page.mouse.move(x + 4 * step, y + 2 * step)
    end = person.page.evaluate("[frame, performance.now()]")
    person.page.keyboard.press("Escape")
    person.drag_on((12.5, 12.5))
    person.release()
    return 1000 * (end[0] - start[0]) / (end[1] - start[1])


def functions_run_while_idle(gm):
    session = gm.page.context.new_cdp_session(gm.page)
    session.send("Profiler.enable")
    session.send("Profiler.startPreciseCoverage", {"callCount": True})
    gm.page.wait_for_timeout(2000)
    gm.page.evaluate("""() => {
      window.touched = 0;
      for (const root of document.querySelectorAll(".ez, .ez-overlay, .ez-labels"))
        new MutationObserver(() => touched++).observe(root, { subtree: true, childList: true, attributes: true });
    }""")
    frames = []
    session.on("Network.webSocketFrameSent", lambda event: frames.append(event["response"]["payloadData"]))
    session.send("Network.enable")
    session.send("Profiler.takePreciseCoverage")
    gm.page.wait_for_timeout(IDLE_MS)
    scripts = [each for each in session.send("Profiler.takePreciseCoverage")["result"] if "shim.js" in each["url"]]
    calls = sum(function["ranges"][0]["count"] for script in scripts for function in script["functions"])
    session.detach()
    return calls, frames, gm.page.evaluate("touched")


def memory_over_commands(gm, sidecar):
    for _ in range(2):
        gm.right_click(X)
        gm.menu_labels("コマの状態")
        gm.read("""(window.entries ??= []).push(host.menu.find((each) => each.name === "コマの状態")
          .subActions.find((each) => each.name.includes("姿が見えない")))""")
        gm.choose("コマの状態", "姿が見えない")
    session, samples = gm.page.context.new_cdp_session(gm.page), []
    for _ in range(5):
        gm.page.evaluate(TOGGLE, COMMANDS // 5)
        session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"]
        samples.append((heap / 1e6, psutil.Process(sidecar.process.pid).memory_info().rss / 1e6))
    return samples


def keep_menus(gm):
    gm.read("""(() => {
      const service = host.view().contextMenuService, open = service.open;
      service.open = (position, actions, ...rest) => {
        host.menu = actions;
        return open.call(service, position, actions, ...rest);
      };
    })()""")


def main():
    build = build_of("udonarium")
    with (
        tempfile.TemporaryDirectory() as data,
        Sidecar(data, "--host-dir", build, "--rate", 100_000) as sidecar,
        Hub() as hub,
        sync_playwright() as playwright,
        closing(UdonariumGroup(launched(playwright.chromium.launch), sidecar, hub, "udonarium")) as group,
    ):
        with closing(UdonariumGroup(group.browser, sidecar, hub, "udonarium")) as with_guest:
            lags = mirror_lags_ms(with_guest.start())
        print(f"ms from the GM's redraw to a guest's: median {statistics.median(lags)}, most {max(lags)}", flush=True)

        gm = group.visitor("GM", script=COUNT_FRAMES)
        gm.set(交戦エリアを使う=True)
        gm.engage(A, (5.5, 9.5))
        assert ZONES in gm.labels(A)
        calls, sent, touched = functions_run_while_idle(gm)
        print(f"idle for {IDLE_MS // 1000} s: {calls} calls, {touched} redraws, sent {sent} ('3' answers a ping)")

        keep_menus(gm)
        for number, (page_mb, sidecar_mb) in enumerate(memory_over_commands(gm, sidecar), 1):
            print(f"after {number * COMMANDS // 5} commands: page {page_mb:.1f} MB, sidecar {sidecar_mb:.1f} MB")

        lags = frames_behind_the_host(gm)
        print(f"frames from the host's sync to the zone: median {statistics.median(lags)}, most {max(lags)}")

        without_shim = group.visitor("without_shim", shim=False, script=COUNT_FRAMES)
        without_shim.page.evaluate("countFrames()")
        for strict in False, True:
            if strict:
                gm.set(厳密な移動=True)
            rates = [[frame_rate_of_a_drag(person) for person in (gm, without_shim)] for _ in range(ROUNDS)]
            ours, theirs = map(statistics.median, zip(*rates, strict=True))
            print(f"{'strict' if strict else 'free'} drag: {ours:.0f} over {theirs:.0f} frames/s = {ours / theirs:.2f}")


if __name__ == "__main__":
    main()

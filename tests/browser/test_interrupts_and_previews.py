"""The harder cases of interrupts and of the planner's preview.

tests/hosts runs these in Udonarium and its forks too.
"""

import json
import re

from playwright.sync_api import expect

from tests.support.person import GOLEM, STATES, STRICT, A, B, C, X, Y

# The link to the built-in engine is a port, which the practice table's driver keeps.
WATCH_PORT = """() => {
  const port = window.lastPort;
  if (!port) return;
  const { postMessage } = port;
  port.postMessage = (request) => (onRequest(request.number, request.message), postMessage.call(port, request));
  port.onMessage.addListener(({ type, number }) => type === "reply" && onReply(number));
}"""


def count_pending_previews(page):
    """Returns a list that gets, for each request for a preview, the number of them that have no reply yet."""
    pending, counts = set(), []

    def on_request(number, message):
        if message.get("panel") == "planner":
            pending.add(number)
            counts.append(len(pending))

    def on_frame(frame):
        if packet := re.match(r"4([23])(\d+)(.*)", frame["response"]["payloadData"]):
            if packet[1] == "3":
                pending.discard(packet[2])
            else:
                on_request(packet[2], json.loads(packet[3])[1])

    session = page.context.new_cdp_session(page)
    session.on("Network.webSocketFrameSent", on_frame)
    session.on("Network.webSocketFrameReceived", on_frame)
    session.send("Network.enable")
    page.expose_function("onRequest", on_request)
    page.expose_function("onReply", lambda number: pending.discard(number))
    page.evaluate(WATCH_PORT)
    return counts


class TestInterruptsAndPreviews:
    def test_members_of_two_zones_choose_which_takes_the_mover(self, group):
        gm = group.gm
        gm.set(交戦エリアを使う=True)
        gm.put(Y, (8.5, 9.5))
        gm.engage(A, (5.5, 9.5))
        gm.engage(B, (8.5, 9.5))
        gm.put(C, (7, 13.5))
        gm.set(厳密な移動=True, 移動の割り込みを使う=True, 割り込みを待つ秒数="120")
        gm.drag(C, (7, 8.5))
        band = gm.panel("interrupt")
        outsider, first, second = (band.get_by_label(label) for label in (GOLEM, f"{X}（エリア）", f"{Y}（エリア）"))
        expect(outsider).to_be_checked()
        first.click()
        expect(outsider).not_to_be_checked()
        expect(band.get_by_role("combobox")).to_have_count(0)
        second.click()
        band.get_by_role("combobox", name="引き込む先").select_option(label="交戦エリア2")
        gm.screenshot("two-zones-offer")
        gm.press("interrupt", "割り込む")
        expect(gm.zone_label(2)).to_contain_text("3/20")
        expect(gm.zone_label(1)).to_contain_text("2/20")

    def test_a_closed_tab_does_not_hang_a_move_and_the_walk_is_seen_by_all(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の割り込みを使う=True, 割り込みを待つ秒数="6")
        leaver, watcher = group.player("帰る人"), group.player("見る人")
        for token in A, B, C:
            leaver.menu(token, STATES, "自分のコマにする")
        watcher.record_places(Y)
        gm.drag(Y, (15.5, 8.5))
        expect(leaver.panel("interrupt")).to_contain_text("割り込みますか")
        leaver.page.close()
        watcher.wait_for_position(Y, (15.5, 8.5))
        assert watcher.page.evaluate("places.size") > 1, "it jumped"
        expect(gm.panel("interrupt")).to_have_count(0)

    def test_previews_never_queue(self, group):
        gm = group.gm
        gm.set(**STRICT)
        pending_counts = count_pending_previews(gm.page)
        gm.drag(B, (13.5, 12.5), release=False)
        # All in one task, so that no answer can come in between.
        gm.page.evaluate(
            """([[x0, y0], [x1, y1]]) => { for (let n = 0; n <= 50; n++) dispatchEvent(new PointerEvent("pointermove",
              { pointerId: 1, clientX: x0 + (x1 - x0) * n / 50, clientY: y0 + (y1 - y0) * n / 50 })); }""",
            [gm.screen((13.5, 12.5)), gm.screen((12.5, 2.5))],
        )
        gm.drag_on((12.5, 4.5))
        expect(gm.panel("planner")).to_contain_text("8m / 12m")
        gm.page.keyboard.press("Escape")
        gm.release()
        expect(gm.panel("planner")).to_have_count(0)
        assert gm.position(B) == (12.5, 12.5)
        assert max(pending_counts) == 1
        assert len(pending_counts) < 15

"""The engine inside the extension: when it starts, what it survives, and what its owner can do without a console."""

from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from playwright.sync_api import Error, expect

from engagement_zones.server.packaging import extension_origin
from engagement_zones.storage.sqlite_store import FILE_NAME, SqliteStore
from tests.browser.practice import ExtensionGroup
from tests.support.client import eventually
from tests.support.extension import (
    ExtensionsPage,
    browser_processes,
    browser_with_extension,
    is_engine_loaded,
    open_popup,
    run_in_engine,
    unused_address,
)
from tests.support.person import GOLEM, MANAGE, ON, STATES, ZONES, A, B, X

# Each write is made, and its transaction then fails, as on a full disk.
FILL_DISK = """
  self.put ??= IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...parameters) {
    const request = put.apply(this, parameters);
    request.addEventListener("success", () => this.transaction.abort());
    return request;
  };"""
EMPTY_DISK = "IDBObjectStore.prototype.put = put"
# Python calls this for every message, and Pyodide cannot recover from an overflow of JavaScript's stack inside it.
OVERFLOW_STACK = "performance.now = function recurse() { return recurse() + 1; }"


@pytest.fixture
def open_browser(playwright, tmp_path):
    """Opens the browser of this name, with no sidecar. Returns its context and its service worker."""
    with ExitStack() as stack:
        address = stack.enter_context(unused_address())
        yield lambda name="gm": stack.enter_context(browser_with_extension(playwright, tmp_path / name, address))


def start_fight(context):
    group = ExtensionGroup(context)
    group.gm.set(**ON)
    group.gm.engage(A, (5.5, 9.5))
    group.gm.sees_zones(1)
    return group


def reopen(context, url):
    """Opens the GM's page in a room again."""
    gm = ExtensionGroup(context).gm
    gm.page.goto("about:blank")
    gm.page.goto(url)
    return gm


def rooms_page(context):
    page = context.new_page()
    page.goto(f"{extension_origin()}/rooms.html")
    return page


def load_backup(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="バックアップを読み込む").click()
    chooser.value.set_files(path)


def test_it_starts_only_for_a_gm_and_shows_its_progress(open_browser):
    context, worker = open_browser()
    with closing(ExtensionGroup(context)) as group:
        gm = group.gm
        switch = gm.page.get_by_label("交戦エリアを使う")
        expect(switch).not_to_be_checked()
        expect(open_popup(gm.page).get_by_text("準備できました")).to_be_visible()
        expect(rooms_page(context).get_by_text("このブラウザーにある部屋：0")).to_be_visible()
        gm.page.bring_to_front()
        assert not is_engine_loaded(worker)

        switch.dblclick()
        expect(gm.panel("alert").get_by_role("progressbar")).to_be_visible()
        gm.screenshot("starting")
        expect(gm.page.get_by_role("button", name="詳しい設定…")).to_be_visible()
        expect(switch).to_be_checked()
        expect(gm.panel("alert")).to_have_count(0)
        assert is_engine_loaded(worker)
        expect(rooms_page(context).get_by_text("このブラウザーにある部屋：1")).to_be_visible()


def test_a_fight_survives_a_stopped_worker_a_fatal_error_an_update_and_a_killed_browser(open_browser, tmp_path):
    context, _ = open_browser()
    group = start_fight(context)
    gm, player = group.gm, group.player()

    def goes_on(state):
        """The player reconnects, and the command counts."""
        player.page.bring_to_front()
        player.connection_is("relayed")
        player.menu(B, STATES, state)

    devtools = context.new_cdp_session(gm.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    player.connection_is("cutOff")
    goes_on("倒れている")
    expect(gm.tags("ダウン")).to_have_count(1)

    run_in_engine(gm.page, OVERFLOW_STACK)
    player.drag(B, (15.5, 4.5))
    player.connection_is("cutOff")
    gm.wait_for_position(B, (15.5, 4.5))
    player.connection_is("relayed")

    url = gm.page.url
    with gm.page.expect_event("close"):
        ExtensionsPage(context).reload()

    def reopened():
        with suppress(Error):
            return reopen(context, url)

    gm = eventually(reopened)
    gm.wait_for_position(B, (15.5, 4.5))
    gm.menu(X, STATES, "倒れている")
    expect(gm.tags("ダウン")).to_have_count(2)
    processes = browser_processes(tmp_path / "gm")
    for process in processes:
        process.kill()
    eventually(lambda: all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes))

    gm = reopen(open_browser()[0], url)
    expect(gm.tags("ダウン")).to_have_count(2)
    assert any("元に戻す" in label for label in gm.labels(A, MANAGE))


def test_what_could_not_be_stored_is_not_acknowledged_and_play_goes_on_once_there_is_room(open_browser):
    gm = start_fight(open_browser()[0]).gm
    run_in_engine(gm.page, FILL_DISK)
    gm.menu(A, ZONES, "交戦エリアから外れる")
    expect(gm.panel("alert").filter(has_text="保存できなかった")).to_be_visible()
    gm.connection_is("direct")
    gm.sees_zones(1)

    run_in_engine(gm.page, EMPTY_DISK)
    gm.drag(A, (12.5, 4.5))
    gm.sees_zones()
    gm.reload()
    gm.wait_for_position(A, (12.5, 4.5))


def test_a_missing_file_is_named_as_the_cause(open_browser, tmp_path):
    context, _ = open_browser()
    (tmp_path / "gm/extension/engine/packages.zip").unlink()
    gm = ExtensionGroup(context).gm
    gm.page.get_by_label("交戦エリアを使う").click()
    expect(gm.open_table_settings()).to_contain_text("フォルダーの中身がそろっているか")
    expect(gm.page.get_by_role("progressbar")).to_have_count(0)


def test_one_click_moves_the_room_to_a_sidecar_and_one_brings_it_back(open_browser, sidecar):
    context, worker = open_browser()
    with closing(start_fight(context)) as group:
        gm, player = group.gm, group.player()
        player.menu(B, STATES, "自分のコマにする")
        group.hide(GOLEM)
        player.shows(GOLEM, False)
        popup = open_popup(gm.page)
        expect(popup.get_by_text("この拡張機能の中で動いています")).to_be_visible()
        expect(popup.get_by_role("button")).to_have_count(0)

        worker.evaluate("(address) => chrome.storage.local.set({ address })", sidecar.url)
        expect(popup.get_by_role("status")).to_contain_text("✓")
        expect(popup.get_by_text("この拡張機能の中で動いています")).to_be_visible()
        for button, status in ("サーバーへ移す", "サーバーで動いています"), ("中へ移す", "中で動いています"):
            popup.get_by_role("button", name=button).dispatch_event("click")
            expect(popup.get_by_text(status)).to_be_visible()
            expect(gm.panel("alert")).to_contain_text("部屋を移しました")
            # The practice table's guests have their room in their own address.
            player.page.goto(gm.page.locator("#invite").evaluate("(link) => link.href"))
            player.connection_is("relayed")
            player.shows(GOLEM, False)
            player.menu(B, STATES)
            expect(player.page.get_by_role("menuitemcheckbox", name="自分のコマにする")).to_be_checked()
            player.close_menu()
            gm.page.bring_to_front()
        assert any("元に戻す" in label for label in gm.labels(A, MANAGE))
        gm.sees_zones(1)


def test_the_owner_of_the_browser_grants_the_gms_role_in_the_popup(open_browser):
    context, worker = open_browser()
    with closing(start_fight(context)) as group:
        player = group.player("<b>戻ったGM")
        player.page.get_by_role("button", name="GMに戻る").click()
        expect(player.panel("alert")).to_contain_text("拡張機能のボタン")
        popup = open_popup(player.page)
        expect(popup.get_by_text("「<b>戻ったGM」がGMになることを求めています")).to_be_visible()
        assert worker.evaluate("chrome.action.getBadgeText({})") == "!"
        assert MANAGE not in player.labels(A)
        popup.get_by_role("button", name="GMにする").dispatch_event("click")
        expect(popup.get_by_text("をGMにしました")).to_be_visible()
        expect(player.zone_label(1)).to_contain_text("2/20")
        assert worker.evaluate("chrome.action.getBadgeText({})") == ""


def test_all_rooms_go_to_a_file_and_into_another_browser(open_browser, tmp_path):
    context, _ = open_browser()
    url = start_fight(context).gm.page.url
    page = rooms_page(context)
    with page.expect_download() as download:
        page.get_by_role("button", name="すべての部屋を保存").click()
    download.value.save_as(backup := tmp_path / "backup" / FILE_NAME)
    content = backup.read_bytes()
    with closing(SqliteStore(backup.parent)) as as_data_folder:
        assert as_data_folder.room_count() == 1
    context.close()

    context, _ = open_browser("other")
    own = ExtensionGroup(context).gm
    own.set(**ON)
    page = rooms_page(context)
    newer = content[:60] + (99).to_bytes(4) + content[64:]
    for bad, error in (b"", "ではありません"), (newer, "新しい版"), (content[:2000], "ではありません"):
        load_backup(page, {"name": "wrong.zip", "mimeType": "application/zip", "buffer": bad})
        expect(page.get_by_role("alert")).to_contain_text(error)
    load_backup(page, backup)
    expect(page.get_by_text("に置き換えます")).to_be_visible()
    with page.expect_download() as earlier_rooms:
        page.get_by_role("button", name="置き換える").click()
    expect(page.get_by_role("status")).to_contain_text("読み込みました（1件）")
    own.connection_is("cutOff")
    reopen(context, url).sees_zones(1)

    page.bring_to_front()
    load_backup(page, earlier_rooms.value.path())
    page.get_by_role("button", name="置き換える").click()
    own.connection_is("direct")

"""A hidden token appears nowhere on a player's page, at any moment."""

import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.person import MANAGE, ON, STATES, A, B, X, Y

# Fly hides tokens itself.
without_stealth = pytest.mark.parametrize("flavour", ["udonarium", "lily"])

AMBUSHER = "伏兵"
DRAWN_PROBE = Path(__file__).with_name("drawn_probe.js").read_text("utf-8")


@contextmanager
def never_drawn(person, name, *, from_joining=False):
    """Fails if the token is drawn, or its name written anywhere, at any frame or change of the page."""
    person.page.evaluate(f"() => {{{DRAWN_PROBE}}}")
    if from_joining:
        # Until then, the page shows its own starting pieces.
        person.read(
            """void host.bus.register(window)
              .on("SYNCHRONIZE_GAME_OBJECT", () => window.__drawn ?? __watchDrawn(arg))""",
            name,
        )
    else:
        person.read("__watchDrawn(arg)", name)
    yield
    person.wait("__drawn().frames > arg + 2", person.read("__drawn().frames"))
    drawn = person.read("__drawn()")
    assert A in drawn["names"]
    assert not [each for each in drawn["names"] if each.startswith(name)]
    assert not drawn["wasWritten"]


def wait_for_hidden_in_save(person, count):
    def is_current(table):
        return sum(bool(each.hidden_from) for each in (*table.tokens.values(), *table.removed_tokens.values())) == count

    person.wait_for_save(is_current)


def add_ambusher(group):
    """Hides a new character, which unlike a starting piece has another identifier after every load."""
    gm = group.gm
    gm.new_character((15.5, 4.5))
    gm.read("void (host.tokens().at(-1).commonDataElement.getFirstElementByName('name').value = arg)", AMBUSHER)
    gm.wait_for_save(lambda table: any(each.name == AMBUSHER for each in table.tokens.values()))
    group.hide(AMBUSHER)
    wait_for_hidden_in_save(gm, 1)


def open_inventory(person, tab="テーブル"):
    inventory = person.open_panel("インベントリ", "game-object-inventory")
    inventory.locator("label", has_text=tab).first.click()
    return inventory


def speakers(person, chooser):
    """The names in the first list of this element. Lily makes a list's entries only while it is open."""
    if person.flavour == "udonarium":
        return [name.strip() for name in chooser.locator("select").first.locator("option").all_text_contents()]
    chooser.locator("ng-select").first.click()
    options = person.page.locator("ng-dropdown-panel .ng-option")
    options.first.wait_for()
    names = [name.strip() for name in options.all_text_contents()]
    person.page.keyboard.press("Escape")
    return names


@without_stealth
def test_it_leaves_the_inventory_and_the_speakers_until_it_is_revealed(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    chat = player.open_chat()
    if group.flavour == "lily":
        chat.locator("chat-input ng-select").first.click()
        player.page.locator("ng-dropdown-panel .ng-option", has_text=Y).click()
    else:
        chat.locator("chat-input select").first.select_option(label=Y)
    inventory = open_inventory(player)
    count = len(gm.names())
    expect(inventory).to_contain_text(f"テーブル ({count})")
    group.hide(Y)
    expect(inventory).to_contain_text(f"テーブル ({count - 1})")
    expect(inventory).not_to_contain_text(Y)
    player.screenshot("hidden-lists")
    assert player.read("host.owners().find((owner) => owner?.allowsChat).sendFrom === host.me().identifier")
    player.close_panels()
    names = speakers(player, player.open_chat().locator("chat-input"))
    assert X in names and Y not in names
    expect(open_inventory(gm)).to_contain_text(Y)
    gm.close_panels()

    inventory = open_inventory(player)
    gm.menu(Y, MANAGE, "PLから隠す")
    expect(inventory.locator(".box", has_text=Y)).to_contain_text("HP")
    player.close_panels()
    assert Y in speakers(player, player.open_chat().locator("chat-input"))
    player.shows(Y, True)


@without_stealth
def test_its_open_panels_go_and_come_back(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    entries = {"詳細を表示": "game-character-sheet", "チャットパレットを表示": "chat-palette"}
    if group.flavour == "lily":
        entries |= {"リモコンを表示": "remote-controller", "バフ編集": "game-character-buff-view"}
    for entry, element in entries.items():
        player.menu(Y, entry)
        panel = player.page.locator("ui-panel", has=player.page.locator(element)).locator(".title").first
        expect(panel).to_be_visible()
        group.hide(Y)
        expect(panel).to_be_hidden()
        expect(player.page.locator("body")).not_to_contain_text(Y, use_inner_text=True)
        gm.menu(Y, MANAGE, "PLから隠す")
        expect(panel).to_be_visible()
        player.close_panels()

    player.page.mouse.move(*player.grab_point(Y))
    expect(player.page.locator("overview-panel")).to_have_count(1)
    group.hide(Y)
    expect(player.page.locator("overview-panel")).to_have_count(0)


@pytest.mark.parametrize("flavour", ["udonarium"])
def test_it_leaves_the_selection_and_a_group_drag_does_not_take_it(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    place = gm.position(Y)
    player.select([B, Y])
    group.hide(Y)
    player.shows(Y, False)
    assert player.read("host.view().selectionService.objects.map((piece) => piece.name)") == [B]
    player.page.mouse.move(*player.screen((16, 14.5)))
    player.page.keyboard.down("Shift")
    player.page.mouse.down()
    player.page.mouse.move(*player.screen((4.5, 7.5)), steps=5)
    player.page.mouse.up()
    player.page.keyboard.up("Shift")
    selected = player.read("host.view().selectionService.objects.map((piece) => piece.name)")
    assert X in selected and Y not in selected
    player.drag(B, (14.5, 10.5))
    gm.wait_for_position(B, (14.5, 10.5))
    assert gm.position(Y) == place


@pytest.mark.parametrize("flavour", ["lily"])
def test_lily_neither_targets_it_nor_offers_it_in_its_other_lists(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    player.menu(Y, "交戦エリア", "ターゲットにする")
    player.wait("host.find(arg, 0).targeted", Y)
    player.menu(A, "リモコンを表示")
    controller = player.page.locator("remote-controller")
    expect(controller).to_contain_text(Y)
    group.hide(Y)
    expect(controller).not_to_contain_text(Y)
    assert not player.read("host.find(arg, 0).targeted", Y)
    player.screenshot("hidden-controller")
    with never_drawn(player, Y):
        assert X in speakers(player, controller.locator("controller-input"))
        player.close_panels()
        player.menu(A, "詳細を表示")
        sheet = player.page.locator("game-character-sheet")
        sheet.get_by_role("button", name="編集切り替え").click()
        sheet.get_by_role("button", name="画像を他のコマからインポート").click()
        assert X in speakers(player, player.page.locator("import-character-img"))


@without_stealth
def test_it_stays_hidden_in_the_graveyard_and_so_do_its_copies(group):
    gm = group.gm
    gm.set(**ON)
    add_ambusher(group)
    player = group.player()
    inventory = open_inventory(player, "墓場")
    with never_drawn(player, AMBUSHER):
        copy = gm.copy(AMBUSHER)
        wait_for_hidden_in_save(player, 2)
        gm.to_graveyard(copy)
        gm.to_graveyard(X)
        expect(inventory).to_contain_text("墓場 (1)")
        expect(inventory).to_contain_text(X)
        # This copy has never been on the table, so the sidecar does not know it.
        gm.read("void host.store.get(arg).clone()", copy)
        player.wait("host.tokens('graveyard').filter((token) => token.name.startsWith(arg)).length === 2", AMBUSHER)
        gm.from_graveyard(copy)
        gm.menu(AMBUSHER, "共有イベントリに移動")
        player.identifier(AMBUSHER, place="common")
        expect(open_inventory(player, "共有")).to_contain_text("共有 (0)")
        expect(inventory).to_contain_text("墓場 (1)")


@without_stealth
@pytest.mark.parametrize("loader", ["gm", "player"])
def test_it_is_not_drawn_while_a_save_loads_and_a_players_save_is_whole(group, loader, tmp_path):
    gm = group.gm
    gm.set(**ON)
    add_ambusher(group)
    gm.to_graveyard(gm.copy(AMBUSHER))
    gm.wait_for_save(lambda table: table.removed_tokens)
    player = group.player()
    player.shows(A, True)
    player.save(path := tmp_path / "save.zip")
    with zipfile.ZipFile(path) as saved:
        assert AMBUSHER in saved.read("data.xml").decode()
    # So that the view says the opposite of the save.
    gm.menu(AMBUSHER, MANAGE, "PLから隠す")
    player.shows(AMBUSHER, True)
    gm.from_graveyard(gm.names("graveyard")[0])
    gm.menu(gm.read("host.tokens().at(-1).identifier"), MANAGE, "PLから隠す")
    wait_for_hidden_in_save(player, 0)
    old = player.identifier(A)
    open_inventory(player, "墓場")
    player.page.on("dialog", lambda dialog: dialog.accept())
    gm.page.on("dialog", lambda dialog: dialog.accept())
    player.read(
        """host.tokens().filter((token) => token.name.startsWith(arg))
          .forEach((token) => token.commonDataElement.getFirstElementByName("name").value = "前")""",
        AMBUSHER,
    )
    expect(player.page.locator("body")).not_to_contain_text(AMBUSHER)
    with never_drawn(player, AMBUSHER):
        (gm if loader == "gm" else player).choose_zip(path)
        player.wait("!host.store.get(arg)", old)
        expect(gm.tags("非公開")).to_have_count(1)
        player.wait("host.all('data').some((node) => node.identifier.startsWith('ez.'))")
        player.shows(A, True)
    assert player.names().count(AMBUSHER) == 1


@without_stealth
def test_a_save_that_is_loaded_with_no_sidecar_hides_it_from_all_but_the_loader(lobby, tmp_path):
    lobby.gm = author = lobby.visitor("GM")
    author.set(**ON)
    add_ambusher(lobby)
    author.save(path := tmp_path / "save.zip")
    author.page.close()
    gm = lobby.start().gm
    player = lobby.visitor("PL")
    player.join_room()
    lobby.sidecar.kill()
    old = player.identifier(A)
    with never_drawn(player, AMBUSHER):
        gm.load(path)
        player.wait("!host.store.get(arg)", old)
        player.shows(A, True)
    gm.shows(AMBUSHER, True)


@without_stealth
@pytest.mark.parametrize("name", [Y, AMBUSHER], ids=["starting piece", "new piece"])
def test_it_is_not_drawn_on_joining_or_rejoining(group, name):
    gm = group.gm
    gm.set(**ON)
    if name == AMBUSHER:
        add_ambusher(group)
    else:
        group.hide(Y)
        gm.put(Y, (15.5, 4.5))
    player = group.visitor("PL")
    for _ in "joining", "rejoining":
        with never_drawn(player, name, from_joining=True):
            player.join_room()
            player.is_seated()
            player.shows(A, True)
        player.open(player.page.url)


@without_stealth
def test_during_an_outage_only_the_gm_and_its_owner_see_it_and_the_rest_can_be_dragged(group):
    gm = group.gm
    gm.set(**ON)
    owner = group.player("持ち主")
    owner.menu(B, STATES, "自分のコマにする")
    add_ambusher(group)
    group.hide(B)
    wait_for_hidden_in_save(owner, 2)
    joiner = group.visitor("PL")
    # The sidecar also serves the page, so the GM's is reloaded first.
    gm.open(gm.page.url)
    group.sidecar.kill()
    gm.join_room()
    with never_drawn(joiner, AMBUSHER, from_joining=True):
        joiner.join_room()
        joiner.connection_is("cutOff")
        joiner.put(A, (9.5, 13.5))
        gm.copy(AMBUSHER)
        count = len(gm.names())
        joiner.wait("host.tokens().length === arg", count)
        expect(open_inventory(joiner)).to_contain_text(f"テーブル ({count - 3})")
    joiner.screenshot("hidden-outage")
    for person, sees_ambusher in (gm, True), (owner, False):
        person.connection_is("cutOff")
        person.shows(B, True)
        person.shows(AMBUSHER, sees_ambusher)
    gm.screenshot("hidden-outage-gm")


@without_stealth
def test_switching_zones_off_shows_it_also_to_those_who_join_during_an_outage(group):
    gm = group.gm
    gm.set(**ON)
    add_ambusher(group)
    player = group.player()
    joiner = group.visitor("PL")
    gm.open_table_settings().get_by_label("交戦エリアを使う").click()
    expect(gm.panel("confirm")).to_contain_text(f"{AMBUSHER}がPLに見えます")
    player.shows(AMBUSHER, False)
    gm.press("confirm", "変更する")
    player.shows(AMBUSHER, True)
    gm.wait_for_save(lambda table: not table.settings.enabled)
    group.sidecar.kill()
    joiner.join_room()
    joiner.shows(AMBUSHER, True)


def test_a_joiner_blanks_no_token_of_those_who_are_there(group):
    gm = group.gm
    gm.page.evaluate("() => { window.before = [...document.querySelectorAll('game-character')]; }")
    joiner = group.visitor("PL")
    joiner.join_room()
    joiner.shows(A, True)
    assert gm.read("before.filter((element) => element.checkVisibility()).length") == len(gm.names())


@pytest.mark.parametrize("flavour", ["fly"])
def test_fly_keeps_its_own_stealth_and_the_shim_adds_nothing(group):
    gm = group.gm
    gm.set(**ON)
    add_ambusher(group)
    player = group.visitor("PL")
    with never_drawn(player, AMBUSHER, from_joining=True):
        player.join_room()
        player.is_seated()
        assert not [label for label in player.labels(A, "交戦エリア") if AMBUSHER in label]
    # Fly's own inventory lists a token in stealth, and the shim leaves that as it is.
    expect(open_inventory(player)).to_contain_text(AMBUSHER)
    player.close_panels()
    # The save still says that it is hidden, and only the host knows better.
    group.sidecar.kill()
    gm.menu(AMBUSHER, "位置を公開する")
    player.shows(AMBUSHER, True)

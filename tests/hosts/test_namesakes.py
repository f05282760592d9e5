"""Tokens that share a name show their numbers wherever the host shows the name, and nothing that it stores has them."""

import re
import zipfile

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.hosts.planarally_server import token
from tests.support.person import MANAGE, ON, A, X, Y

NUMBER = re.compile("[①-⑳#]")
FIRST, SECOND = f"{X}①", f"{X}②"
OFF = {"交戦エリアを使う": False}

# Udonarium and its forks


def rename(person, identifier, name):
    person.read(
        "void (host.store.get(arg[0]).commonDataElement.getFirstElementByName('name').value = arg[1])",
        [identifier, name],
    )


def make_namesakes(gm):
    """Gives Y the name of X. Returns the identifiers of both."""
    first, second = gm.identifier(X), gm.identifier(Y)
    rename(gm, second, X)
    expect(name_tag(gm, SECOND)).to_be_attached()
    return first, second


def name_tag(person, text):
    return person.page.locator("game-character .has-length-limit").get_by_text(text, exact=True).first


def shows_names(elements, *names):
    """Waits until those of the elements that have the name of X show exactly these names, in any order."""
    namesakes = elements.filter(has_text=X)
    for name in set(names):
        expect(namesakes.filter(has_text=re.compile(rf"{name}(\s|$)"))).to_have_count(names.count(name))
    expect(namesakes).to_have_count(len(names))


def open_inventory(person):
    """Returns the elements with the names."""
    inventory = person.open_panel("インベントリ", "game-object-inventory")
    return inventory.locator(".game-object-name" if person.flavour == "fly" else ".object-name")


def open_from_menu(person, identifier, label):
    person.right_click(identifier)
    person.choose(next(each for each in person.menu_labels() if each.startswith(label)))


def panel_title(person, content):
    return person.page.locator(f"ui-panel:has({content}) > .draggable-panel > .title")


def open_speakers(person):
    """Returns the entries of the chat's list of speakers. Lily makes them only while the list is open."""
    chat = person.open_chat()
    if person.flavour != "lily":
        return chat.locator("chat-input select").first.locator("option")
    chat.locator("chat-input ng-select").first.click()
    return person.page.locator("ng-dropdown-panel .ng-option")


def test_the_hover_card_has_the_number_of_the_token_whose_hp_it_edits(group):
    gm = group.gm
    gm.set(**ON)
    first, second = make_namesakes(gm)
    gm.page.add_style_tag(content="html overview-panel { display: block !important; }")
    gm.grab_point(second)
    card = gm.page.locator("overview-panel")
    expect(card.locator(".component-title")).to_have_text(SECOND)
    card.locator("input[type=number]").first.fill("7")
    hp = "Number(host.store.get(arg).detailDataElement.getFirstElementByName('HP').currentValue)"
    gm.wait(f"{hp} === 7", second)
    assert gm.read(hp, first) != 7
    gm.screenshot("namesakes-hover-card")


def test_open_lists_follow_copying_renaming_and_switching_off(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    inventory, speakers = open_inventory(player), open_speakers(player)

    def lists_show(*names):
        shows_names(inventory, *names)
        shows_names(speakers, *names)

    lists_show(X)
    first, second = make_namesakes(gm)
    lists_show(FIRST, SECOND)
    copy = gm.copy(first)
    if group.flavour == "lily":
        # Lily derives the copy's name from the original's.
        lists_show(FIRST, SECOND, f"{X}_2")
        rename(gm, copy, X)
    lists_show(FIRST, SECOND, f"{X}③")
    player.screenshot("namesakes-lists")
    rename(gm, second, Y)
    lists_show(FIRST, f"{X}③")
    expect(name_tag(player, Y)).to_be_attached()
    gm.set(**OFF)
    lists_show(X, X)
    expect(player.page.locator("game-character", has_text=NUMBER)).to_have_count(0)


def test_titles_have_the_number_and_follow_it(group):
    gm = group.gm
    first, second = gm.identifier(X), gm.identifier(Y)
    gm.set(**ON)
    open_from_menu(gm, second, "詳細を表示")
    sheet = panel_title(gm, "game-character-sheet")
    expect(sheet).to_contain_text(Y)
    rename(gm, second, X)
    expect(sheet).to_contain_text(f"キャラクターシート - {SECOND}")
    gm.screenshot("namesakes-sheet")
    gm.close_panels()

    gm.right_click(second)
    expect(gm.page.locator("context-menu .title").first).to_contain_text(SECOND)
    open_from_menu(gm, first, "チャットパレットを表示")
    palette = panel_title(gm, "chat-palette")
    expect(palette).to_contain_text(f"{FIRST} のチャットパレット")
    gm.screenshot("namesakes-palette")
    rename(gm, first, "ゴブリン")
    expect(palette).not_to_contain_text(NUMBER)


@pytest.mark.parametrize("flavour", ["lily"])
def test_lilys_remote_controller_and_buff_panel_have_the_numbers(group):
    gm = group.gm
    gm.set(**ON)
    first, _ = make_namesakes(gm)
    open_from_menu(gm, first, "リモコンを表示")
    remote = gm.page.locator("remote-controller")
    expect(panel_title(gm, "remote-controller")).to_contain_text(f"{FIRST} のリモコン")
    expect(remote.locator("ng-select .ng-value").first).to_contain_text(FIRST)
    shows_names(remote.locator(".object-name"), FIRST, SECOND)
    remote.locator(".box", has_text=SECOND).get_by_role("button", name="バフ編集").click()
    expect(panel_title(gm, "game-character-buff-view")).to_contain_text(f"{SECOND}のバフ編集")
    gm.screenshot("namesakes-remote")


def test_copies_chat_and_saves_have_the_name_as_typed(group, tmp_path):
    gm = group.gm
    gm.set(**ON)
    _, second = make_namesakes(gm)
    guest = group.player(shim=False)
    copy = gm.copy(second)
    assert guest.wait("host.store.get(arg)?.name", copy).removesuffix("_2") == X
    gm.say("こんにちは", SECOND if group.flavour == "lily" else second)
    guest.hears("こんにちは")
    assert {"name": X, "text": "こんにちは"} in guest.chat()
    assert not NUMBER.search("".join(gm.names() + guest.names()))

    gm.save(tmp_path / "room.zip")
    with zipfile.ZipFile(tmp_path / "room.zip") as save:
        text = "".join(save.read(name).decode() for name in save.namelist() if name.endswith(".xml"))
    assert text.count(f">{X}<") >= 2
    assert not re.search(f"{X}[①-⑳]", text)


@pytest.mark.parametrize("flavour", ["fly"])
def test_flys_log_of_edits_has_the_name_as_typed(group):
    gm = group.gm
    gm.set(**ON)
    make_namesakes(gm)
    gm.read("void (host.store.get('ChatTabList').children[0].recieveOperationLogLevel = 2)")
    open_inventory(gm)
    inventory = gm.page.locator("game-object-inventory")
    hp = inventory.locator(".box", has_text=SECOND).locator("input[type=number]").first
    hp.fill("7")
    gm.hears(f"{X} の HP を変更")
    # Leaving the tab before the line is due makes Fly post it while it redraws.
    hp.fill("6")
    inventory.locator("label", has_text="墓場").click()
    gm.hears(f"{X} の HP を変更", 2)


def test_a_hidden_namesake_leaves_no_number_on_a_players_page(group):
    gm = group.gm
    gm.set(**ON)
    _, second = make_namesakes(gm)
    player = group.player()
    inventory = open_inventory(player)
    shows_names(inventory, FIRST, SECOND)
    group.hide(second)
    # Fly's own inventory lists tokens in stealth.
    shows_names(inventory, *[X] * (2 if group.flavour == "fly" else 1))
    expect(player.page.locator("game-character", has_text=NUMBER)).to_have_count(0)
    expect(open_inventory(gm).filter(has_text=f"{X}#")).to_have_count(1)
    gm.close_panels()
    if group.flavour == "fly":
        gm.menu(second, "位置を公開する")
    else:
        gm.menu(second, MANAGE, "PLから隠す")
    shows_names(inventory, FIRST, SECOND)


# PlanarAlly

ORC = 'オーク"'
FIRST_AT, SECOND_AT = (5.5, 4.5), (17.5, 4.5)


def start_with_orcs(campaign):
    """Returns the DM, and the ids of the hero and of two orcs, whose name has a character that CSS must escape."""
    shapes = [token(A, (17.5, 9.5), players=True), token(ORC, FIRST_AT), token(ORC, SECOND_AT)]
    dm = campaign.start(shapes).gm
    dm.set(**ON)
    expect(dm.tags("②")).to_have_count(1)
    return dm, [each["shape"]["uuid"] for each in shapes]


def shows_texts(person, selector, *texts):
    """Waits until the visible elements read like this, with what a style sheet has appended."""
    read = """(selector) => [...document.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility())
      .map((element) => {
        const { content } = getComputedStyle(element, "::after");
        return element.textContent.trim() + (content === "none" ? "" : JSON.parse(content));
      })"""
    matches = f"([selector, texts]) => ({read})(selector).join() === texts.join()"
    try:
        person.page.wait_for_function(matches, arg=[selector, texts])
    except PlaywrightTimeout:
        raise AssertionError(f"{person.page.evaluate(read, selector)} instead of {texts}") from None


def test_planarallys_selection_box_and_edit_dialog_have_the_number(campaign):
    dm, _ = start_with_orcs(campaign)
    dm.click_table(FIRST_AT)
    shows_texts(dm, "#selection-name", f"{ORC}①")
    dm.click_table(SECOND_AT)
    shows_texts(dm, "#selection-name", f"{ORC}②")
    dm.page.locator("#selection-edit-button").click()
    title = ".modal-container:has(#categories) > .modal-header > :first-child"
    name = dm.page.locator("#shapeselectiondialog-name")
    expect(name).to_have_value(ORC)
    tabs = dm.page.locator("#categories:visible")
    tabs.get_by_text("Trackers", exact=True).click()
    shows_texts(dm, title, f"Edit shape - {ORC}②")
    dm.screenshot("namesakes-dialog")

    tabs.get_by_text("Properties", exact=True).click()
    name.fill("トロル")
    name.press("Tab")
    shows_texts(dm, "#selection-name", "トロル")
    shows_texts(dm, title, "Edit shape")


def test_planarallys_initiative_list_has_the_numbers_that_each_user_may_see(campaign):
    dm, (hero, first, second) = start_with_orcs(campaign)
    player = campaign.player()
    for place, (shape, is_listed) in enumerate([(hero, False), (second, True), (first, True)]):
        entry = {"initiative": 20 - place, "isVisible": is_listed, "isGroup": False, "effects": []}
        campaign.send("Initiative.Add", {"shape": shape, **entry})
    campaign.send("Initiative.Active.Set", True)
    shows_texts(dm, ".actor-name", A, f"{ORC}②", f"{ORC}①")
    shows_texts(player, ".actor-name", f"{ORC}②", f"{ORC}①")
    dm.screenshot("namesakes-initiative")

    campaign.send("Shape.Options.Invisible.Set", {"shape": second, "value": True})
    # While turns are being taken, hiding a token renumbers nothing (T16).
    shows_texts(player, ".actor-name", ORC, f"{ORC}①")
    shows_texts(dm, ".actor-name", A, f"{ORC}②", f"{ORC}①")
    campaign.send("Shape.Options.Invisible.Set", {"shape": second, "value": False})
    shows_texts(player, ".actor-name", f"{ORC}②", f"{ORC}①")
    campaign.send("Initiative.Remove", hero)
    shows_texts(dm, ".actor-name", f"{ORC}②", f"{ORC}①")
    dm.set(**OFF)
    shows_texts(player, ".actor-name", ORC, ORC)

"""The fight is saved and loaded with the host's own zip."""

import zipfile
from contextlib import closing

from playwright.sync_api import expect

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.support.person import MANAGE, ON, STATES, ZONES, A, X, Y
from tests.support.sidecar import Sidecar


def save(person, path, is_current):
    person.wait_for_save(is_current)
    person.save(path)


def test_a_save_by_a_peer_without_the_plugin_opens_on_an_empty_sidecar_twice(group, tmp_path):
    gm = group.gm
    gm.set(**ON, 人数比の倍率="3")
    without_shim = group.player(shim=False)
    twin = gm.copy(X)
    gm.read("void (host.store.get(arg[0]).commonDataElement.getFirstElementByName('name').value = arg[1])", [twin, X])
    gm.put(twin, (14.5, 6.5))
    gm.engage(A, (14.5, 6.5))
    gm.menu(X, STATES, "倒れている")
    expect(gm.tags("ダウン")).to_have_count(1)
    save(without_shim, path := tmp_path / "first.zip", lambda table: any(each.down for each in table.tokens.values()))
    reference = gm.read("JSON.parse(host.all('data').find((node) => node.name === 'engagement-zones-room').value)")
    with zipfile.ZipFile(path) as saved:
        assert not any(reference["room"].encode() in saved.read(name) for name in saved.namelist())

    with (
        Sidecar(tmp_path / "elsewhere", "--host-dir", build_of(group.flavour)) as empty,
        Hub() as hub,
        closing(UdonariumGroup(group.browser, empty, hub, group.flavour)) as others,
    ):
        for name in "second", "third":
            loader = others.visitor(name)
            loader.load(path)
            expect(loader.zone_label(1)).to_contain_text("2/20")
            expect(loader.tags("ダウン")).to_have_count(1)
            expect(loader.open_all_settings().get_by_label("人数比の倍率")).to_have_value("3")
            loader.close_settings()
            assert "モンスターA②をつかむ" in loader.labels(A, ZONES)
            loader.save(path := tmp_path / f"{name}.zip")

        # Both were loaded on one sidecar, from one saved fight, and are separate rooms.
        second, third = others.people
        third.menu(A, ZONES, "交戦エリアから外れる")
        third.sees_zones()
        second.menu(Y, STATES, "姿が見えない")
        expect(second.tags("透明")).to_have_count(1)
        second.sees_zones(1)


def test_a_player_who_loads_a_save_brings_the_fight_back_and_stays_a_player(group, tmp_path):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    gm.engage(A, (5.5, 9.5))
    gm.wait_for_position(A, (5.025, 9.5))
    save(gm, tmp_path / "before.zip", lambda table: table.zones)
    gm.menu(A, MANAGE, "交戦エリアを解消する")
    gm.put(A, (15.5, 5.5))
    player.load(tmp_path / "before.zip")
    expect(gm.zone_label(1)).to_contain_text("2/20")
    player.sees_zones(1)
    player.shows(A, True)
    assert MANAGE not in player.labels(A)
    player.menu(A, ZONES, "交戦エリアから外れる")
    gm.sees_zones()


def test_a_damaged_blob_is_explained_and_does_not_keep_the_next_fight_out_of_the_save(lobby, tmp_path):
    lobby.gm = gm = lobby.visitor("GM")
    gm.set(**ON)
    save(gm, tmp_path / "good.zip", lambda table: table.tokens)
    with zipfile.ZipFile(tmp_path / "good.zip") as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(b"ez1:", b"ez1:AAAA"))
    gm.load(tmp_path / "bad.zip")
    expect(gm.panel("alert")).to_contain_text("壊れています")
    gm.engage(A, (5.5, 9.5))
    gm.wait("host.all('data').every((node) => !String(node.value).startsWith('ez1:AAAA'))")
    gm.wait_for_save(lambda table: table.zones)


def save_a_fight(lobby, path):
    lobby.gm = lobby.visitor("前回のGM")
    save(lobby.start_fight(), path, lambda table: table.zones)
    lobby.gm.page.close()


def test_a_save_that_is_loaded_before_the_sidecar_starts_comes_back_with_it(lobby, tmp_path):
    save_a_fight(lobby, tmp_path / "fight.zip")
    gm = lobby.visitor("GM")
    lobby.sidecar.kill()
    gm.load(tmp_path / "fight.zip")
    expect(gm.panel("alert")).to_contain_text("サーバーを起動してください")
    gm.screenshot("save-needs-sidecar")
    lobby.sidecar.start()
    expect(gm.zone_label(1)).to_contain_text("2/20")
    expect(gm.panel("alert")).to_have_count(0)


def test_a_save_that_is_loaded_before_joining_a_players_room_comes_along(lobby, tmp_path):
    save_a_fight(lobby, tmp_path / "fight.zip")
    player = lobby.visitor("PL")
    player.create_room()
    gm = lobby.visitor("GM")
    gm.load(tmp_path / "fight.zip")
    gm.sees_zones(1)
    gm.join_room()
    player.is_seated()
    player.sees_zones(1)
    # The host merges the two tables, and one of the player's starting pieces stands where the zone is.
    expect(gm.page.locator(".ez-bystander")).to_have_count(1)
    expect(gm.zone_label(1)).to_contain_text("3/20")

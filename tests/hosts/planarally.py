"""Drives PlanarAlly with the mouse. Its state is read through the globals that the host itself sets."""

import socket
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.hosts.planarally_server import Account, Campaign, token
from tests.support.browser import collect_errors
from tests.support.person import GOLEM, ZONES, A, B, C, Person, X, Y

VIEWPORT = {"width": 1400, "height": 900}
_PROBE = """window.probe = {
  shape: (name) => [...idMap.values()].find((each) => each.layer && systems.properties.export(each.id).name === name),
  at: (name) => ((shape) => shape && [shape.center.x / 50, shape.center.y / 50])(probe.shape(name)),
  screen: ([x, y]) => ((spot) => [spot.x, spot.y])(g2l({ x: x * 50, y: y * 50 })),
  // The token that the host takes a click at this place for.
  hit: ([x, y]) => [...state.floors.currentLayer.value.getShapes({}), ...systems.selected.get({})]
    .findLast((each) => each.contains({ x: x * 50, y: y * 50 })),
  shows(name) {
    const shape = probe.shape(name);
    return !!shape && !systems.properties.export(shape.id).isInvisible && !probe.isFogged(g2l(shape.center));
  },
  isFogged: (spot) => !visionState.isInVision(spot),
}"""


def samples():
    """The six pieces that the shared fights start from."""
    walks = {"移動": 12}
    return [
        token(X, (5.5, 9.5), sheet=walks),
        token(Y, (8.5, 8.5), sheet=walks),
        token(GOLEM, (5.5, 3.5), size=3, sheet={"移動": 8, "人数": 3}),
        *(token(name, at, players=True, sheet=walks) for name, at in ((A, (6.5, 11.5)), (B, (12.5, 12.5)))),
        token(C, (5.5, 13.5), players=True, sheet=walks),
    ]


class PlanarAlly:
    flavour = "planarally"

    def __init__(self, page, account):
        self.page, self.account, self.errors = page, account, []
        page.on("pageerror", lambda error: "/mods/" in (error.stack or "") and self.errors.append(error.stack))
        collect_errors(page, self.errors)
        page.add_init_script(_PROBE)
        # Otherwise the host's changelog covers the table.
        page.add_init_script(f"localStorage['last-version'] = {account.version!r}")

    def open(self, path):
        self.page.goto(self.account.url + path)
        self.wait_for_board()

    def wait_for_board(self):
        self.page.wait_for_function("window.state?.game?.raw.boardInitialized && state.position.readonly.zoom > 0")
        # The camera is the same in every test: 50 pixels a cell, clear of the host's own panels.
        self.page.evaluate(
            """() => {
              systems.position.setZoomDisplay(0.2, { invalidate: true, updateSectors: true, sync: false });
              systems.position.setPan(330, -40, { updateSectors: true });
              systems.floors.invalidateAllFloors();
            }"""
        )
        self.page.wait_for_function("document.elementFromPoint(700, 20).parentElement.id === 'layers'")

    def reload(self):
        self.page.reload()
        self.wait_for_board()

    def screen(self, at):
        return self.page.evaluate("(at) => probe.screen(at)", list(at))

    def position(self, name):
        return tuple(round(each, 6) for each in self.page.evaluate("(name) => probe.at(name)", name))

    def wait_for_position(self, name, at):
        self.page.wait_for_function(
            "([name, [x, y]]) => ((at) => at && Math.hypot(at[0] - x, at[1] - y) < 0.03)(probe.at(name))",
            arg=[name, list(at)],
        )

    def shows(self, name, shown):
        self.page.wait_for_function("([name, shown]) => probe.shows(name) === shown", arg=[name, shown])

    def _free_spot(self, name):
        """Where a click reaches this token, once it has come to rest."""
        self.page.wait_for_function(
            "(seen) => String(seen.at) === String((seen.at = probe.at(seen.name)))", arg={"name": name}, polling=100
        )
        return self.page.evaluate(
            """(name) => {
              const [x, y] = probe.at(name);
              const spots = [[0, 0], [0.3, 0], [-0.3, 0], [0, 0.3], [0, -0.3]].map(([dx, dy]) => [x + dx, y + dy]);
              return spots.find((spot) => probe.hit(spot) === probe.shape(name));
            }""",
            name,
        )

    def grab_point(self, name):
        if not (spot := self._free_spot(name)):
            self.page.mouse.click(*self.screen(self.position(name)), button="right")
            self._entry("重なっているコマ", name).click()
            self.close_menu()
            spot = self._free_spot(name)
        middle = self.position(name)
        self._offset = spot[0] - middle[0], spot[1] - middle[1]
        return self.screen(spot)

    def drag(self, name, to, *, shift=False, release=True):
        self.page.mouse.move(*self.grab_point(name))
        if shift:
            self.page.keyboard.down("Shift")
        self.page.mouse.down()
        # Alt is the host's way to put a token between cells.
        if any(each % 1 != 0.5 for each in to):
            self.page.keyboard.down("Alt")
        x, y = self.screen((to[0] + self._offset[0], to[1] + self._offset[1]))
        self.page.mouse.move(x, y, steps=3)
        # The host throttles the pointer, and takes its last place a moment later.
        self.page.wait_for_function(
            """([x, y]) => ((last) => Math.hypot(last.x - x, last.y - y) < 2)(g2l(toolMap.Select.lastMousePosition))""",
            arg=[x, y],
        )
        if release:
            self.release()

    def release(self):
        self.page.mouse.up()
        self.page.keyboard.up("Shift")
        self.page.keyboard.up("Alt")

    def click_table(self, at):
        self.page.mouse.click(*self.screen(at))

    @property
    def _menu(self):
        return self.page.locator(".ContextMenu:visible")

    def right_click(self, name, index=0):
        self.close_menu()
        self.page.mouse.click(*self.grab_point(name), button="right")
        self._menu.wait_for()
        expect(self._menu.get_by_text("…", exact=True)).to_have_count(0)

    def _entry(self, *labels):
        """Hovers over each submenu on the way."""
        entry = self._menu
        for label in labels:
            titles = "normalize-space(text()) = $t or span = $t or span = concat('☐ ', $t) or span = concat('☑ ', $t)"
            entry = entry.locator(f"xpath=ul/li[{titles.replace('$t', repr(label))}]")
            entry.hover(position={"x": 30, "y": 12})
        return entry

    def choose(self, *labels):
        self._entry(*labels).click(position={"x": 30, "y": 12})

    def menu_labels(self, *labels):
        return (
            self._entry(*labels)
            .locator("xpath=ul/li")
            .evaluate_all("(entries) => entries.map((each) => each.innerText.split('\\n')[0].trim())")
        )

    def close_menu(self):
        if self._menu.count():
            self._menu.blur()
            expect(self._menu).to_have_count(0)

    def side_menu(self, label):
        """Opens the side menu, presses an entry and closes it again."""
        self._toggle_side_menu("12.5rem")
        self.page.locator("#menu").get_by_text(label, exact=True).click()
        if label != "Exit":
            self._toggle_side_menu("0rem")

    def _toggle_side_menu(self, width):
        self.page.locator("#rm-settings a").dispatch_event("click")
        self.page.wait_for_function(
            "(open) => (document.querySelector('#menu').offsetWidth >= 199) === open"
            " && (open || document.querySelector('#menu').offsetWidth < 5)",
            arg=width != "0rem",
        )

    def open_table_settings(self):
        form = self.page.locator("[data-panel=settings]")
        if not form.count():
            self.side_menu("交戦エリア" if self.page.evaluate("navigator.language") == "ja-JP" else "Engagement zones")
        return form

    def close_panels(self):
        self.page.locator("[data-panel=settings] .ez-close").click()

    def dm_settings(self, tab):
        self.side_menu("DM Settings")
        self.page.locator("#categories:visible").get_by_text(tab, exact=True).click()
        return self.page.locator(".modal-container:visible", has=self.page.locator("#categories"))

    def upload(self, mod):
        dialog = self.dm_settings("Mods")
        dialog.locator("input[type=file]").set_input_files(mod)
        dialog.get_by_role("button", name="Submit").click()
        expect(dialog).to_contain_text("engagement-zones")
        self.page.get_by_text("Mod added successfully.").click()
        dialog.locator(".header-close").click()

    def go_to_floor(self, name):
        self.page.locator("#floor-selector").click()
        self.page.locator("#floor-detail").get_by_text(name, exact=True).click()
        self.page.wait_for_function("(name) => state.floors.currentFloor.value.name === name", arg=name)
        self.page.locator("#floor-selector").click()

    def go_to_layer(self, title):
        self.page.locator("#floor-layer .layer").get_by_title(title, exact=True).click()

    def move_to_layer(self, name, title):
        self.right_click(name)
        self.choose("Move", "Layer", title)

    def _in_location_bar(self, work):
        old = self.page.evaluate("state.locationSettings.raw.activeLocation")
        self.page.locator("#rm-locations a").dispatch_event("click")
        # A second toggle counts only once the bar has slid all the way out.
        self.page.wait_for_function("document.querySelector('#ui').style.gridTemplateRows.startsWith('auto')")
        work(self.page.locator("#location-bar"))
        self.page.wait_for_function("(old) => ![0, old].includes(state.locationSettings.raw.activeLocation)", arg=old)
        self.page.locator("#rm-locations a").dispatch_event("click")
        self.wait_for_board()

    def add_location(self, name):
        def add(bar):
            bar.locator("#create-location").click()
            self.page.locator(".modal-container:visible input").fill(name)
            self.page.keyboard.press("Enter")

        self._in_location_bar(add)

    def go_to_location(self, name):
        self._in_location_bar(lambda bar: bar.get_by_text(name, exact=True).click())

    def move_initiative_window(self):
        """It opens in the middle of the table."""
        title = self.page.locator(".modal-header:visible", has_text="Initiative")
        title.drag_to(self.page.locator("#layers"), target_position={"x": 170, "y": 620}, force=True)

    def open_range_check(self, token):
        """Returns a panel that lists every token that this user may know of."""
        self.right_click(token)
        self.choose(ZONES, "範囲チェック")
        panel = self.page.locator("[data-panel=range]")
        panel.get_by_label("半径(m)").fill("40")
        panel.get_by_label("半径(m)").press("Enter")
        return panel

    def leave_for_dashboard(self):
        self.side_menu("Exit")
        self.page.wait_for_url("**/dashboard/**")

    def enter_from_dashboard(self, campaign):
        self.page.get_by_text(campaign, exact=True).click()
        self.page.get_by_role("button", name="Launch").click()
        self.wait_for_board()

    def chat(self):
        return [{"text": text.strip()} for text in self.page.locator("#chat .message").all_text_contents()]

    def wait_for_chat(self, text, times):
        self.page.locator("#chat .message", has_text=text).nth(times - 1).wait_for(state="attached")


class PlanarAllyGroup:
    """A DM who has uploaded the mod to a new campaign, and the players whom they invite."""

    has_dice = False
    has = frozenset({"turns", "owners", "roles", "hiding", "down", "no_edge"})

    def __init__(self, browser, url, sidecar, mod):
        self.browser, self.url, self.sidecar, self.mod, self.people = browser, url, sidecar, mod, []
        # A proxy that refuses every connection. Whatever a page may not reach is sent to it.
        self._nowhere = socket.socket()
        self._nowhere.bind(("127.0.0.1", 0))

    def start(self, shapes=None, options=(("unit_size", 1), ("unit_size_unit", "m")), locale="ja-JP"):
        self.locale = locale
        self.campaign = Campaign(Account(self.url, "DM"))
        self.send("Location.Options.Set", {"options": dict(options)})
        self.campaign.add(*samples() if shapes is None else shapes)
        self.gm = self.visitor(self.campaign.dm, direct=True)
        self.gm.upload(self.mod)
        return self

    def send(self, event, data):
        """What a DM does in those of the host's dialogs that are not under test. It reaches every open page."""
        with self.campaign.dm.connected(self.campaign) as send:
            return send(event, data)

    def visitor(self, account, *, direct=False):
        reachable = [urlsplit(each).netloc for each in (account.url, *([self.sidecar.url] if direct else []))]
        proxy = {
            "server": f"http://127.0.0.1:{self._nowhere.getsockname()[1]}",
            "bypass": ",".join(["<-loopback>", *reachable]),
        }
        context = self.browser.new_context(locale=self.locale, viewport=VIEWPORT, service_workers="block", proxy=proxy)
        context.add_cookies([{"name": k, "value": v, "url": account.url} for k, v in account.http.cookies.items()])
        person = Person(PlanarAlly(context.new_page(), account))
        self.people.append(person)
        person.open(self.campaign.path)
        return person

    def invite(self, name):
        account = Account(self.url, name)
        account.post("invite", code=self.campaign.invitation)
        return account

    def player(self, name="プレイヤー", *, direct=False):
        person = self.visitor(self.invite(name), direct=direct)
        expect(person.page.locator("html")).to_have_attribute(
            "data-engagement-zones", "direct" if direct else "relayed"
        )
        return person

    def location_of(self, person):
        return person.page.evaluate("state.locationSettings.raw.activeLocation")

    def id_of(self, name):
        return self.gm.page.evaluate("(name) => getGlobalId(probe.shape(name).id)", name)

    def give(self, name, person):
        """Makes this person the only player who may move the token, and so the only one who answers for it."""
        defaults = self.gm.page.evaluate("(name) => systems.access.getDefault(probe.shape(name).id)", name)
        shared = {"edit_access": False, "movement_access": False, "vision_access": defaults["vision"]}
        self.send("Shape.Owner.Default.Update", {"shape": self.id_of(name), **shared})
        rights = dict.fromkeys(("edit_access", "movement_access", "vision_access"), True)
        self.send("Shape.Owner.Add", {"shape": self.id_of(name), "user": person.account.name, **rights})
        person.page.wait_for_function("(name) => systems.access.hasAccessTo(probe.shape(name).id, 'edit')", arg=name)

    def set_role(self, person, role):
        number = ["Player", "DM", "Spectator"].index(role)
        if role == "Spectator":
            # The server knows this role, but the dialog does not offer it.
            player = person.page.evaluate("systems.players.getCurrentPlayer().id")
            self.send("Player.Role.Set", {"player": player, "role": number})
        else:
            dialog = self.gm.dm_settings("Admin")
            dialog.locator(".row", has_text=person.account.name).get_by_role("combobox").select_option(label=role)
            self.gm.side_menu("DM Settings")
        # The host loads that user's board again.
        person.page.wait_for_function("(role) => systems.players.getCurrentPlayer()?.role === role", arg=number)
        person.wait_for_board()
        person.is_seated()

    def hide(self, name, hidden=True):
        self.send("Shape.Options.Invisible.Set", {"shape": self.id_of(name), "value": hidden})

    def reveal(self, name):
        expect(self.gm.panel("reveal")).to_contain_text(name)
        self.gm.press("reveal", "姿を見せる")

    def knock_down(self, name):
        self.gm.page.mouse.click(*self.gm.grab_point(name))
        self.gm.page.keyboard.press("x")

    def start_turns(self, *names):
        for place, name in enumerate(names):
            entry = {"initiative": 20 - place, "isVisible": True, "isGroup": False, "effects": []}
            self.send("Initiative.Add", {"shape": self.id_of(name), **entry})
        self.send("Initiative.Active.Set", True)
        for person in self.people:
            person.move_initiative_window()

    def next_turn(self):
        self.gm.page.locator(".initiative-bar-button[title=Next]").click()

    def close(self):
        for person in self.people:
            person.page.context.close()
        self._nowhere.close()
        errors = [error for person in self.people for error in person.errors]
        assert not errors, errors

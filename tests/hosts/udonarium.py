"""Drives one page of Udonarium, Lily or Fly as a user does.

Actions are real mouse and keyboard events; only the camera is set directly. State is read through `window.__testHost`,
which is captured before boot and so shares nothing with the way the plugin finds the host.

A token is given by name or identifier. `index` picks among namesakes, in the order in which this page first saw them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import BrowserContext, Dialog, Locator, Page, ViewportSize, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from engagement_zones.storage.saves import read as read_save

Flavour = Literal["udonarium", "lily", "fly"]
Point = tuple[float, float]

FLAVOURS: tuple[Flavour, ...] = ("udonarium", "lily", "fly")
VIEWPORT: ViewportSize = {"width": 1400, "height": 900}

STYLE = """
/* Without their web font, icons are spelt out as words that cover the labels. */
.material-icons { display: inline-block; width: 1em; height: 1em; overflow: hidden; visibility: hidden !important; }
/* The card that pops up under a resting pointer would cover the neighbouring tokens. */
overview-panel { display: none !important; }
.test-click-through * { pointer-events: none !important; }
"""

PROBE = Path(__file__).with_name("udonarium_probe.js").read_text("utf-8")

# The forks draw these symbols as form controls, the original as text.
_TICKS = "☑☐◉○"
_LABELS = """(menu) => [...menu.querySelector("ul").querySelectorAll(":scope > li > .menu-title")].map((title) => {
  const copy = title.cloneNode(true);
  for (const extra of copy.querySelectorAll(".material-icons, .hotkey, .self-only")) extra.remove();
  const box = title.querySelector("input");
  const tick = box ? (box.type === "radio" ? "○◉" : "☐☑")[Number(box.checked)] + " " : "";
  return tick + copy.textContent.trim();
})"""


def block_outside_requests(context: BrowserContext, *, allow: Iterable[str] = ()) -> None:
    """Abort HTTP requests to all but loopback and the host names in `allow`, which the test maps to loopback itself."""
    local = "|".join([r"127\.0\.0\.1", r"\[::1\]", r"([\w-]+\.)*localhost", *map(re.escape, allow)])
    # Playwright matches a pattern without asking Python, so local requests never wait for the test's thread.
    context.route(re.compile(rf"^https?://(?!({local})(:\d+)?/)"), lambda route: route.abort())


class Udonarium:
    """One user's page. Attach a `Hub` to its context first, or the host reports a network error."""

    def __init__(self, page: Page, flavour: Flavour) -> None:
        self.page = page
        self.flavour = flavour
        self.errors: list[str] = []
        self._dragged: str | None = None
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.add_init_script(f"(() => {{{PROBE}}})();")

    def read(self, expression: str, arg: Any = None) -> Any:
        """Evaluate JavaScript in which `host` is the probe and `arg` the argument."""
        return self.page.evaluate(f"(arg) => {{ const host = __testHost; return {expression}; }}", arg)

    def wait(self, expression: str, arg: Any = None) -> Any:
        """Like `read`, but wait until the result is truthy."""
        script = f"(arg) => {{ const host = __testHost; return {expression}; }}"
        return self.page.wait_for_function(script, arg=arg, polling=25).json_value()

    # The page and its panels

    def open(self, url: str) -> None:
        """Load the host, or reload it when it is already open."""
        self.page.goto(url)
        self.page.add_style_tag(content=STYLE)
        self.page.locator("chat-window").wait_for(state="attached")
        self.wait("!window.__testNetwork || __testNetwork.isOpen")
        self.close_panels()
        self.look()
        self.wait("host.tokens('table').length && host.tokens('table').every((t) => host.atRest(t.identifier))")

    def look(self, *, tilt: float = 35, turn: float = 0, x: float = 50, y: float = -140, zoom: float = -210) -> None:
        """Set the camera. The defaults fit 20x20 cells into `VIEWPORT`; the first table itself is only 20x15."""
        self.read(
            """((view) => view.setTransform(arg.x - view.viewPotisonX, arg.y - view.viewPotisonY,
              arg.zoom - view.viewPotisonZ, arg.tilt - view.viewRotateX, -view.viewRotateY, arg.turn - view.viewRotateZ
            ))(host.view())""",
            {"tilt": tilt, "turn": turn, "x": x, "y": y, "zoom": zoom},
        )
        self.wait("!host.view().gameTable.nativeElement.getAnimations().length")

    def open_panel(self, label: str, element: str) -> Locator:
        """Open a panel from the main menu, unless it is open, and return its content."""
        panel = self.page.locator(element)
        if not panel.count():
            self._main_menu(label).click()
        panel.last.wait_for(state="attached")
        return panel.last

    def open_table_settings(self) -> Locator:
        return self.open_panel("テーブル設定", "game-table-setting")

    def open_chat(self) -> Locator:
        return self.open_panel("チャット画面", "chat-window")

    def close_panels(self) -> None:
        """Close every dialog and panel but the main menu."""
        for kind in "modal", "ui-panel":
            buttons = self.page.locator(f"{kind} .title-button button", has_text="close")
            while count := buttons.count():
                buttons.last.click()
                expect(buttons).to_have_count(count - 1)

    def _main_menu(self, label: str) -> Locator:
        return self.page.locator("ui-panel nav li", has_text=label)

    # Rooms

    @property
    def peer_id(self) -> str:
        return str(self.read("host.me().peerId"))

    @property
    def user_id(self) -> str:
        """The hub's name for this page. It changes on a reload."""
        return str(self.read("__testNetwork.connection.peer.userId"))

    def set_name(self, name: str) -> None:
        self.open_panel("接続", "peer-menu").get_by_placeholder("ニックネーム").fill(name)
        self.wait("host.me().name === arg", name)
        self.close_panels()

    def create_room(self, name: str = "room") -> None:
        self._lobby().get_by_role("button", name="新しいルームを作成する").click()
        dialog = self.page.locator("room-setting")
        dialog.get_by_placeholder("ルームの名前は必須").fill(name)
        dialog.get_by_role("button", name="新しいルームを作成").click()
        self.wait("__testNetwork.isOpen && __testNetwork.connection.peer.isRoom")
        # Only Lily leaves the lobby open.
        expect(self.page.locator("modal")).to_have_count(1 if self.flavour == "lily" else 0)
        self.close_panels()

    def join_room(self, name: str = "room") -> None:
        """Join, and wait until the room's objects have arrived."""
        row = self._lobby().locator("tr", has=self.page.get_by_text(name, exact=True))
        row.get_by_role("button", name="接続").click()
        expect(self.page.locator("modal")).to_have_count(0)
        self.wait("__testNetwork.peerIds.every((id) => host.all('PeerCursor').some((each) => each.peerId === id))")
        self.wait("host.owners().every((owner) => !owner?.requestMap || !(owner.requestMap.size + owner.tasks.length))")
        self.close_panels()

    def reload(self) -> None:
        """Reload the page, and rejoin the room."""
        self.open(self.page.url)
        self.join_room()

    def lose_network(self) -> None:
        """What the host does after a network error: it opens a link outside any room, and keeps the table."""
        self.read("void __testNetwork.open()")
        self.wait("__testNetwork.isOpen && !__testNetwork.connection.peer.isRoom")

    def _lobby(self) -> Locator:
        self.open_panel("接続", "peer-menu").get_by_role("button", name="ロビー").click()
        return self.page.locator("lobby")

    # Reading

    def names(self, place: str = "table") -> list[str]:
        return list(self.read("host.tokens(arg).map((token) => token.name)", place))

    def identifier(self, name: str, index: int = 0, *, place: str = "table") -> str:
        """Waits for the token, which may still be on its way from a peer."""
        return str(self.wait("host.find(...arg)?.identifier", [name, index, place]))

    def position(self, name: str, index: int = 0) -> Point:
        """The token's centre, in cells."""
        x, y = self.read("host.centre(arg)", self.identifier(name, index))
        return x, y

    def wait_for_position(self, name: str, at: Point, index: int = 0) -> None:
        self.wait(
            "host.atRest(arg.id) && host.centre(arg.id).every((each, axis) => Math.abs(each - arg.at[axis]) < 0.03)",
            {"id": self.identifier(name, index), "at": list(at)},
        )

    def record_places(self, name: str) -> None:
        """From now on, the page's set `places` gathers every place that the token is given."""
        self.read(
            """void (window.places = new Set(), host.bus.register({}).on("UPDATE_GAME_OBJECT", ({ data }) =>
              data.identifier === arg && places.add(String(host.centre(arg)))))""",
            self.identifier(name),
        )

    def screen(self, at: Point) -> Point:
        x, y = self.read("host.screen(arg)", list(at))
        return x, y

    def chat(self) -> list[dict[str, str]]:
        messages = "host.store.get('ChatTabList').children[0].chatMessages"
        return list(self.read(messages + ".map(({ name, text }) => ({ name, text }))"))

    def wait_for_chat(self, text: str, times: int) -> None:
        lines = "host.store.get('ChatTabList').children[0].chatMessages"
        self.wait(f"{lines}.filter((line) => line.text.includes(arg[0])).length >= arg[1]", [text, times])

    def shows(self, name: str, shown: bool) -> None:
        drawn = "!!host.movable(arg[0])?.nativeElement.checkVisibility()"
        self.wait(f"{drawn} === arg[1]", [self.identifier(name), shown])

    # The mouse

    def grab_point(self, name: str) -> Point:
        return self._point_at(self.identifier(name))

    def is_reachable(self, name: str) -> bool:
        """Whether any pixel hits the token."""
        return bool(self.wait("host.grabPoint(arg)", self.identifier(name)))

    def click_table(self, at: Point, *, button: Literal["left", "right"] = "left") -> None:
        self.page.mouse.click(*self.screen(at), button=button)

    def drag(self, name: str, to: Point, *, index: int = 0, shift: bool = False, release: bool = True) -> None:
        """Drag the token's centre to `to`. It is no error if the token refuses to follow."""
        self._dragged = self.identifier(name, index)
        x, y = self._point_at(self._dragged)
        middle = self.screen(self.position(self._dragged))
        self._offset = middle[0] - x, middle[1] - y
        if shift:
            self.page.keyboard.down("Shift")
        self.page.mouse.down()
        self.page.mouse.move(x + 4, y + 4)
        self.drag_on(to)
        if release:
            self.release()

    def drag_on(self, to: Point) -> None:
        """Continue a drag that was not released."""
        # The host shrinks the pointer's offset as the token recedes, so the second move corrects the first.
        for steps in 2, 1:
            x, y = self.read(
                """(({ pointerOffset2d: offset, ratio, isDisable }, [x, y]) => isDisable
                  ? [x - arg.offset[0], y - arg.offset[1]] : [x - offset.x * ratio, y - offset.y * ratio]
                )(host.movable(arg.id), host.screen(arg.to))""",
                {"id": self._dragged, "to": list(to), "offset": list(self._offset)},
            )
            size = self.page.viewport_size or VIEWPORT
            assert 0 <= x < size["width"] and 0 <= y < size["height"], f"{to} is off the screen"
            self.page.mouse.move(round(x), round(y), steps=steps)

    def release(self) -> None:
        """Drop the dragged token and wait until the host has stored where it landed."""
        self.page.mouse.up()
        self.page.keyboard.up("Shift")
        self.wait("host.atRest(arg)", self._dragged)
        self._dragged = None

    def select(self, names: Iterable[str]) -> None:
        """Ctrl-click tokens, so that dragging one of them moves all. A click on the table deselects."""
        if self.flavour == "lily":
            raise NotImplementedError("Lily has no group drag")
        for name in names:
            identifier = self.identifier(name)
            self._point_at(identifier)
            self.page.keyboard.down("Control")
            self.page.mouse.down()
            self.page.mouse.up()
            self.page.keyboard.up("Control")
            self.wait("host.movable(arg).state", identifier)

    def _point_at(self, identifier: str) -> Point:
        self.wait("host.atRest(arg)", identifier)
        # Hovering raises handles on a token, which can cover the chosen point.
        for attempt in range(5):
            if attempt == 2:
                self.read("host.uncover(arg)", identifier)
            if point := self.read("host.grabPoint(arg)", identifier):
                self.page.mouse.move(*point)
                if self.read("host.hits(...arg)", [identifier, *point]):
                    return point[0], point[1]
        name = self.read("host.store.get(arg).name", identifier)
        raise AssertionError(f"{name} is behind a panel or off the screen")

    # The context menu

    def right_click(self, name: str, index: int = 0) -> None:
        self.close_menu()
        self.page.mouse.click(*self._point_at(self.identifier(name, index)), button="right")
        self.page.locator("context-menu li").first.wait_for()

    def close_menu(self) -> None:
        if self.page.locator("context-menu").count():
            # The main menu's title bar: a click on the table would also deselect.
            self.page.mouse.click(40, 8)
            expect(self.page.locator("context-menu")).to_have_count(0)

    def menu_labels(self, *labels: str) -> list[str]:
        """The entries of the open menu, or of the submenu that `labels` lead to."""
        return list(self._submenu(labels).evaluate(_LABELS))

    def choose(self, *labels: str) -> None:
        """Hover through the submenus and click the last label. Labels are whole; a leading check mark is optional."""
        self._entry(self._submenu(labels[:-1]), labels[-1]).locator("> .menu-title").click()

    def _submenu(self, labels: Iterable[str]) -> Locator:
        menu = self.page.locator("context-menu").first
        for label in labels:
            entry = self._entry(menu, label)
            entry.locator("> .menu-title").hover()
            menu = entry.locator("> context-menu")
            menu.locator("li").first.wait_for()
        return menu

    def _entry(self, menu: Locator, label: str) -> Locator:
        # The plugin may add an entry after the menu has opened.
        find = f"""([menu, label]) =>
          1 + ({_LABELS})(menu).findIndex((each) => [each, each.replace(/^[{_TICKS}]\\s*/, "")].includes(label))"""
        try:
            number = self.page.wait_for_function(find, arg=[menu.element_handle(), label], polling=25).json_value()
        except PlaywrightTimeout:
            raise AssertionError(f"no {label!r} among {menu.evaluate(_LABELS)}") from None
        return menu.locator("ul").first.locator("xpath=li[*[contains(@class, 'menu-title')]]").nth(number - 1)

    # Tokens and tables

    def copy(self, name: str, index: int = 0) -> str:
        """Return the identifier of the copy, which lands one cell down and right. Only Lily renames it (`A_2`)."""
        before = self.read("host.tokens().map((token) => token.identifier)")
        self.right_click(name, index)
        self.choose("コピーを作る")
        identifier = self.wait("host.tokens().find((token) => !arg.includes(token.identifier))?.identifier", before)
        self.wait("host.atRest(arg)", identifier)
        return str(identifier)

    def new_character(self, at: Point) -> None:
        count = len(self.names())
        self.click_table(at, button="right")
        # On a terrain or a mask it is one level down.
        self.choose(*["オブジェクト作成"] * ("キャラクターを作成" not in self.menu_labels()), "キャラクターを作成")
        self.wait("host.atRest(arg)", self.wait("host.tokens('table')[arg]?.identifier", count))

    def to_graveyard(self, name: str, index: int = 0) -> None:
        identifier = self.identifier(name, index)
        self.right_click(identifier)
        self.choose("削除する（墓場へ移動）" if self.flavour == "fly" else "墓場に移動")
        self.wait("!host.movable(arg)", identifier)

    def from_graveyard(self, name: str, index: int = 0) -> None:
        identifier = self.identifier(name, index, place="graveyard")
        inventory = self.open_panel("インベントリ", "game-object-inventory")
        inventory.locator("label", has_text="墓場").click()
        row = self.read(
            """host.owners().findLast((owner) => owner?.cleanInventory).getGameObjects("graveyard")
              .findIndex((token) => token.identifier === arg)""",
            identifier,
        )
        # The host opens no menu while an input, here the tab's radio button, has the focus.
        self.read("document.activeElement.blur()")
        inventory.locator(".box").nth(row).click(button="right", position={"x": 4, "y": 4})
        self.choose("テーブルへ移動" if self.flavour == "fly" else "テーブルに移動")
        self.close_panels()
        self.wait("host.atRest(arg)", identifier)

    def resize(self, name: str, size: int) -> None:
        """Type a size into the token's sheet."""
        identifier = self.identifier(name)
        self.right_click(identifier)
        self.choose(next(label for label in self.menu_labels() if label.startswith("詳細を表示")))
        row = self.page.locator("game-character-sheet [game-data-element]", has_text=re.compile(r"^\s*(size|サイズ)"))
        row.last.locator("input").last.fill(str(size))
        self.wait("host.store.get(arg[0]).size === arg[1]", [identifier, size])
        self.close_panels()

    def type_hit_points(self, name: str, points: int) -> None:
        """Type into the field HP of the token's sheet."""
        self.right_click(name)
        self.choose(next(label for label in self.menu_labels() if label.startswith("詳細を表示")))
        row = self.page.locator("game-character-sheet [game-data-element]", has_text=re.compile(r"^\s*HP"))
        row.last.locator("input[type=number]").first.fill(str(points))
        self.close_panels()

    def add_terrain(self, name: str, at: Point, size: tuple[float, float, float], *, base=0, rotate=0) -> None:
        """Make a locked terrain as its menu and sheet would. `at` is its corner; `size` ends with its height."""
        self.read(
            """void Object.assign(host.view().tabletopActionService.createTerrain({ x: 0, y: 0, z: 0 }), {
              name: arg.name, width: arg.size[0], depth: arg.size[1], height: arg.size[2], rotate: arg.rotate,
              posZ: arg.base * 50, location: { name: "table", x: arg.at[0] * 50, y: arg.at[1] * 50 }, isLocked: true,
            })""",
            {"name": name, "at": list(at), "size": list(size), "base": base, "rotate": rotate},
        )

    def _terrain_top(self, name: str) -> Point:
        """Return the middle of the terrain's top on the screen, once that is drawn."""
        x, y = self.wait(
            """((terrain, view) => {
              if (!terrain) return null;
              const { location, width, depth, height, posZ } = terrain;
              const top = { x: location.x + 25 * width, y: location.y + 25 * depth, z: posZ + 50 * height };
              const { x, y } = view.coordinateService.convertToGlobal(top, view.gameObjects.nativeElement);
              return document.elementFromPoint(x, y)?.closest("terrain") && [x, y];
            })(host.all("terrain").findLast((each) => each.name === arg), host.view())""",
            name,
        )
        return x, y

    def right_click_terrain(self, name: str) -> None:
        self.close_menu()
        self.page.mouse.click(*self._terrain_top(name), button="right")
        self.page.locator("context-menu li").first.wait_for()

    def drag_terrain(self, name: str, by: Point, *, release: bool = True) -> None:
        """Unlock the terrain, and drag it by about this many cells."""
        self.right_click_terrain(name)
        self.choose(next(label for label in self.menu_labels() if "固定" in label))
        (x, y), (x0, y0), (x1, y1) = self._terrain_top(name), self.screen((10, 7)), self.screen((10 + by[0], 7 + by[1]))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + x1 - x0, y + y1 - y0, steps=5)
        if release:
            self.page.mouse.up()

    def wait_for_walls(self, are_current) -> None:
        """Wait until the walls that the rules have pass `are_current`."""
        self.wait_for_save(lambda table: are_current(table.walls.all))

    def switch_table(self) -> str:
        """Show the next table, making a second one if need be, and return its identifier."""
        shown = self.read("host.store.get('TableSelecter').viewTable.identifier")
        panel = self.open_table_settings()
        options = panel.locator("select[size]").first.locator("option")
        options.first.wait_for()
        if options.count() == 1:
            panel.get_by_role("button", name="新しいテーブルを作る").click()
            expect(options).to_have_count(2)
        tables = options.evaluate_all("(options) => options.map((option) => option.value)")
        following = (tables.index(shown) + 1) % len(tables)
        options.nth(following).click()
        self.wait("host.store.get('TableSelecter').viewTable.identifier === arg", tables[following])
        self.close_panels()
        return str(tables[following])

    # Chat

    def say(self, text: str, speaker: str | None = None) -> None:
        """Type a line as this user or as a token, and close the chat again."""
        chat = self.open_chat()
        if speaker and self.flavour == "lily":
            chat.locator("chat-input ng-select").first.click()
            self.page.get_by_role("option", name=speaker, exact=True).click()
        elif speaker:
            chat.locator("chat-input select").first.select_option(self.identifier(speaker))
        chat.locator("textarea").fill(text)
        chat.locator("textarea").press("Enter")
        expect(chat.locator("textarea")).to_have_value("")
        self.close_panels()

    def readable_chat(self) -> list[str]:
        """The lines that this user is shown, which leaves out other people's whispers."""
        lines = "host.store.get('ChatTabList').children[0].chatMessages"
        return list(self.read(lines + ".filter((line) => line.isDisplayable).map((line) => line.text)"))

    # Files

    def wait_for_save(self, is_current) -> None:
        """Waits until the save in the host's data passes `is_current`. It is written a moment after each change."""
        blob = "host.all('data').find((node) => node.name === 'engagement-zones-save')?.value"
        text = self.wait(blob)
        while not is_current(read_save(text)):
            text = self.wait(f"{blob} !== arg && {blob}", text)

    def save(self, path: Path) -> None:
        with self.page.expect_download() as download:
            self._main_menu("保存").click()
        download.value.save_as(path)

    def choose_zip(self, path: Path, pointer: Point | None = None) -> None:
        """The host puts a single character where the pointer is."""
        with self.page.expect_file_chooser() as chooser:
            self._main_menu("ZIP読込").locator("label").click()
        if pointer:
            self.page.mouse.move(*self.screen(pointer))
        chooser.value.set_files(path)

    def load_character(self, path: Path, at: Point) -> str:
        """Load a character's file, and drag the piece onto its cell. Return its identifier."""
        count = len(self.names())
        self.choose_zip(path, pointer=at)
        identifier = self.wait("host.tokens('table')[arg]?.identifier", count)
        self.drag(identifier, at)
        self.wait_for_position(identifier, at)
        return str(identifier)

    def load(self, path: Path) -> None:
        """Load a saved room, and wait until its tables and tokens have replaced the old ones."""

        # Lily asks before it overwrites a room that is in use.
        def accept(dialog: Dialog) -> None:
            dialog.accept()

        # The host reads the zip's files in turn, and this one comes after the room and the chat.
        self.read("""(host.loaded = false, host.bus.register(host).on("XML_LOADED", -1000, (event) => {
          if (event.data.xmlElement.tagName === "summary-setting") host.loaded = true;
        }), null)""")
        self.page.on("dialog", accept)
        try:
            self.choose_zip(path)
            self.wait("host.loaded")
        finally:
            self.page.remove_listener("dialog", accept)
        self.read("void host.bus.unregister(host)")
        self.wait("host.tokens('table').every((t) => t.isVisible === false || host.atRest(t.identifier))")

"""Drives the practice table with the mouse, as tests/hosts does the real hosts."""

from playwright.sync_api import expect

from engagement_zones.server.packaging import extension_origin
from tests.support.browser import collect_errors
from tests.support.person import GOLEM, MANAGE, A, B, C, Person, X, Y

_KEEP_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...parameters) {
    super(...parameters);
    window.lastSocket = this;
  }
};"""


_KEEP_PORT = """
if (location.protocol === "chrome-extension:") {
  const { connect } = chrome.runtime;
  chrome.runtime.connect = (options) => {
    const port = connect(options);
    if (options.name === "built-in") window.lastPort = port;
    return port;
  };
}"""
_SEND_COMMAND = """(message) => window.lastPort
  ? lastPort.postMessage({ number: 0, hook: "onAction", message })
  : lastSocket.send("42" + JSON.stringify(["onAction", message]))"""


class Practice:
    """One user's page."""

    flavour = "practice"

    def __init__(self, page):
        self.page, self.errors, self.sockets = page, [], []
        page.on("websocket", lambda socket: self.sockets.append(socket))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        collect_errors(page, self.errors)

    def token(self, name):
        return self.page.locator(f'.token[aria-label="{name}"]')

    def screen(self, at):
        floor = self.page.locator("#floor").bounding_box()
        return floor["x"] + at[0] * floor["width"] / 20, floor["y"] + at[1] * floor["height"] / 15

    def position(self, name):
        left, top = self.token(name).evaluate("(token) => [token.style.left, token.style.top].map(parseFloat)")
        return round(left * 0.2, 3), round(top * 0.15, 3)

    def wait_for_position(self, name, at):
        self.page.wait_for_function(
            """([token, at]) => !token.getAnimations().length
              && Math.abs(parseFloat(token.style.left) * 0.2 - at[0]) < 0.03
              && Math.abs(parseFloat(token.style.top) * 0.15 - at[1]) < 0.03""",
            arg=[self.token(name).element_handle(), list(at)],
        )

    def record_places(self, name):
        """From now on, the page's set `places` gathers every place that the token is given."""
        self.token(name).evaluate("""(token) => {
          window.places = new Set();
          new MutationObserver(() => places.add(token.style.left)).observe(token, { attributeFilter: ["style"] });
        }""")

    def grab_point(self, name):
        """A point on the screen that hits this token. Its offset from the centre is kept for `drag_on`."""
        x, y = self.page.wait_for_function(
            """(token) => {
              const { x, y, width } = token.getBoundingClientRect();
              const shares = [0.5, 0.25, 0.75];
              const spots = shares.flatMap((i) => shares.map((j) => [x + i * width, y + j * width]));
              const hit = spots.find((spot) => document.elementFromPoint(...spot) === token);
              return !token.getAnimations().length && hit;
            }""",
            arg=self.token(name).element_handle(),
        ).json_value()
        middle = self.screen(self.position(name))
        self._offset = x - middle[0], y - middle[1]
        return x, y

    def is_reachable(self, name):
        return bool(self.grab_point(name))

    def drag(self, name, to, *, shift=False, release=True):
        self.page.mouse.move(*self.grab_point(name))
        if shift:
            self.page.keyboard.down("Shift")
        self.page.mouse.down()
        self.drag_on(to)
        if release:
            self.release()

    def drag_on(self, to):
        x, y = self.screen(to)
        self.page.mouse.move(x + self._offset[0], y + self._offset[1], steps=3)

    def release(self):
        self.page.mouse.up()
        self.page.keyboard.up("Shift")

    def click_table(self, at):
        self.page.mouse.click(*self.screen(at))

    def right_click(self, name, index=0):
        self.close_menu()
        self.page.mouse.click(*self.grab_point(name), button="right")
        self.page.locator(".menu").wait_for()

    def choose(self, *labels):
        for depth, label in enumerate(labels):
            self.page.get_by_role("menu").nth(depth).get_by_text(label, exact=True).click(force=True)

    def menu_labels(self, *labels):
        self.choose(*labels)
        return self.page.get_by_role("menu").last.locator("span").all_inner_texts()

    def close_menu(self):
        if self.page.locator(".menu").count():
            self.page.keyboard.press("Escape")

    def open_table_settings(self):
        return self.page.locator("#settings")

    def close_panels(self):
        """The practice table has none that could be in the way."""

    def chat(self):
        return [{"text": text} for text in self.page.locator("#chat p").all_text_contents()]

    def wait_for_chat(self, text, times):
        self.page.locator("#chat p", has_text=text).nth(times - 1).wait_for(state="attached")

    def shows(self, name, shown):
        expect(self.token(name)).to_be_visible(visible=shown)

    def reload(self):
        self.page.reload()


class PracticeGroup:
    """A GM and the players whom they invite.

    With `relayed`, players open tabs in the GM's browser and so use the relay. Otherwise each has a browser of their
    own, which connects directly.
    """

    has_dice = False

    def __init__(self, browser, sidecar, *, relayed=False, **options):
        self.browser, self.sidecar, self.relayed, self.people = browser, sidecar, relayed, []
        self.options = {"locale": "ja-JP", "viewport": {"width": 1400, "height": 900}, **options}
        self._open_gm(self.browser.new_context(**self.options), sidecar.url)

    def _open_gm(self, context, url):
        self.gm = self._new_person(context)
        self.gm.page.add_init_script(_KEEP_SOCKET + _KEEP_PORT)
        self.gm.page.goto(url)

    def _new_person(self, context):
        person = Person(Practice(context.new_page()))
        self.people.append(person)
        return person

    def player(self, name="プレイヤー"):
        link = self.gm.page.locator("#invite").evaluate("(link) => link.href")
        person = self._new_person(self.gm.page.context if self.relayed else self.browser.new_context(**self.options))
        person.page.goto(f"{link}={name}")
        person.connection_is("relayed" if self.relayed else "direct")
        return person

    def hide(self, token):
        self.gm.menu(token, MANAGE, "PLから隠す")

    def remove(self, token):
        """The practice table cannot put a token away, so this sends the command that its leader would."""
        token_id = f"testCharacter_{[X, Y, GOLEM, A, B, C].index(token) + 1}"
        self.gm.page.evaluate(_SEND_COMMAND, {"do": "remove", "token": token_id})

    def close(self):
        for person in self.people:
            person.page.context.close()
        errors = [error for person in self.people for error in person.errors]
        assert not errors, errors


class ExtensionGroup(PracticeGroup):
    """The same on the extension's own practice table, in a browser that has the extension."""

    def __init__(self, context):
        self.relayed, self.people = True, []
        self._open_gm(context, f"{extension_origin()}/practice.html")

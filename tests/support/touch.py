"""Works a table by emulated touch."""

import re
import time

# Emulated touch raises no context menu by itself. On an iPad, Udonarium makes one of a long press.
TABLET = {"has_touch": True, "user_agent": "Mozilla/5.0 (iPad)", "viewport": {"width": 1180, "height": 820}}
PHONE = {**TABLET, "is_mobile": True, "viewport": {"width": 390, "height": 844}}


class Finger:
    """Has the mouse drivers' `drag` and `menu`, by touch."""

    def __init__(self, person):
        self.person, self._session = person, person.page.context.new_cdp_session(person.page)

    def _gesture(self, name, at, **how):
        self._session.send(
            f"Input.synthesize{name}Gesture", {"x": at[0], "y": at[1], "gestureSourceType": "touch", **how}
        )

    def drag(self, token, to):
        (x0, y0), (x1, y1) = self.person.screen(self.person.position(token)), self.person.screen(to)
        x, y = self.person.grab_point(token)
        # The last step is tiny and slow. Otherwise the drag is a fling, and the next tap only stops it.
        steps = [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 0.99), ("touchMove", 1), ("touchEnd", None)]
        start = time.time() - len(steps)
        for second, (kind, share) in enumerate(steps):
            points = [] if share is None else [{"x": x + (x1 - x0) * share, "y": y + (y1 - y0) * share}]
            self._session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + second}
            )

    def menu(self, token, *labels):
        """A long press, then a tap on each level."""
        self._gesture("Tap", self.person.grab_point(token), duration=1500)
        for label in labels:
            self.person.page.locator("context-menu, .menu").get_by_text(self._label_pattern(label)).last.tap()

    @staticmethod
    def _label_pattern(label):
        return re.compile(rf"^\s*[☑☐]?\s*{re.escape(label)}\s*$")

    def tap_table(self, at):
        self.person.page.touchscreen.tap(*self.person.screen(at))

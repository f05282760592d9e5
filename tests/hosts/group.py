"""A group in Udonarium or a fork: a GM who has opened a room in the lobby, and those who join it."""

import os
from pathlib import Path

import platformdirs
import pytest

from tests.hosts.udonarium import VIEWPORT, Udonarium, block_outside_requests
from tests.support.browser import collect_errors
from tests.support.person import MANAGE, ON, A, Person

HOSTS = Path(
    os.environ.get("ENGAGEMENT_ZONES_HOSTS") or platformdirs.user_cache_path("engagement-zones", False) / "hosts"
)


def build_of(flavour):
    if not (HOSTS / flavour).is_dir():
        pytest.skip(f"No build of {flavour} in {HOSTS} (see docs/testing.md)")
    return HOSTS / flavour


class UdonariumGroup:
    has_dice = True

    def __init__(self, browser, sidecar, hub, flavour):
        self.browser, self.sidecar, self.hub, self.flavour, self.people = browser, sidecar, hub, flavour, []

    def start(self, **how):
        self.gm = self.visitor("GM", **how)
        self.gm.create_room()
        return self

    def visitor(self, name, *, context=None, url=None, shim=True, script=None, **options):
        """Somebody who has opened the page, and is in no room yet."""
        if not context:
            options = {"locale": "ja-JP", "viewport": VIEWPORT, "service_workers": "block", **options}
            context = self.browser.new_context(**options)
            block_outside_requests(context)
            self.hub.attach(context)
        if not shim:
            context.route("**/shim.js", lambda route: route.fulfill(body=""))
        if script:
            context.add_init_script(script)
        person = Person(Udonarium(context.new_page(), self.flavour))
        collect_errors(person.page, person.errors)
        self.people.append(person)
        person.open(url or self.sidecar.url)
        person.set_name(name)
        return person

    def player(self, name="プレイヤー", **how):
        person = self.visitor(name, **how)
        person.join_room()
        if how.get("shim", True):
            person.is_seated()
        return person

    def start_fight(self, **settings):
        """The GM switches zones on and makes zone 1. Returns the GM."""
        self.gm.set(**ON, **settings)
        self.gm.engage(A, (5.5, 9.5))
        self.gm.wait_for_position(A, (5.025, 9.5))
        return self.gm

    def hide(self, token):
        self.gm.menu(token, *(["位置を自分だけ見る（ステルス）"] if self.flavour == "fly" else [MANAGE, "PLから隠す"]))
        if self.flavour == "fly":
            self.gm.close_panels()

    def close(self):
        for person in self.people:
            person.page.context.close()
        errors = [error for person in self.people for error in person.errors]
        assert not errors, errors

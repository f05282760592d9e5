"""A built PlanarAlly on loopback, and campaigns that are set up through its own interfaces."""

import json
import os
import secrets
import socket
import subprocess
import sys
import uuid
from contextlib import contextmanager
from urllib.parse import quote

import requests
import socketio

from tests.support.client import eventually

CELL = 50
# Statistics stay on unless both switches are off, and the default is to listen on every interface.
CONFIG = """
[general]
save_file = '{folder}/planar.sqlite'
[assets]
directory = '{folder}/assets'
[webserver.connection]
type = "hostport"
host = "127.0.0.1"
port = {port}
[stats]
enabled = false
enable_export = false
"""
# The server falls back to its defaults where it cannot read its configuration, so ask it before it starts.
CHECK = """
from src.config import cfg
assert cfg().webserver.connection.host == "127.0.0.1" and not (cfg().stats.enabled or cfg().stats.enable_export)
"""


@contextmanager
def serving(build, folder):
    """Gives the address. `build` is PlanarAlly's server folder, with its client built and its packages in .venv."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "config.toml").write_text(CONFIG.format(folder=folder.as_posix(), port=port), "utf-8")
    python = build / ".venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    where = {"cwd": build, "env": {**os.environ, "PA_CONFIG_PATH": str(folder / "config.toml")}}
    subprocess.run([python, "-c", CHECK], check=True, timeout=60, **where)
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen([python, "planarally.py"], stdout=log, stderr=subprocess.STDOUT, **where)
    try:
        eventually(lambda: process.poll() is not None or _listens(port))
        assert process.poll() is None, (folder / "server.log").read_text("utf-8")
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Account:
    """Names are unique on a server, which serves many tests."""

    def __init__(self, url, name):
        self.url, self.name = url, f"{name}-{secrets.token_hex(2)}"
        self.http = requests.Session()
        self.http.trust_env = False
        self.post("register", username=self.name, password=secrets.token_hex(8))
        self.version = self.http.get(f"{url}/api/version", timeout=60).json()["release"]

    def post(self, path, **content):
        answer = self.http.post(f"{self.url}/api/{path}", json=content, timeout=60)
        answer.raise_for_status()
        return answer

    @contextmanager
    def connected(self, campaign):
        """Gives a way to send what this account's page could send, and the server's answer."""
        client = socketio.Client(http_session=self.http, reconnection=False)
        client.on("Room.Info.Set", lambda info: setattr(campaign, "invitation", info["invitationCode"]), "/planarally")
        query = f"user={quote(campaign.dm.name)}&room={campaign.name}"
        client.connect(f"{self.url}?{query}", namespaces=["/planarally"], transports=["websocket"], wait_timeout=60)
        try:
            yield lambda event, data=None: client.call(event, data, namespace="/planarally")
        finally:
            client.disconnect()


class Campaign:
    def __init__(self, dm):
        self.dm, self.name, self.invitation = dm, f"campaign-{secrets.token_hex(2)}", None
        self.path = f"/game/{quote(dm.name)}/{self.name}"
        dm.post("rooms", name=self.name, logo=-1)
        with dm.connected(self) as send:
            send("Location.Load")
            eventually(lambda: self.invitation)

    def add(self, *shapes):
        with self.dm.connected(self) as send:
            for message in shapes:
                send("Shape.Add", message)
                # The server does not store these with a new shape.
                for field in message["shape"]["custom_data"]:
                    send("Shape.CustomData.Add", field)


def shape(kind, at, layer="tokens", floor="ground", **more):
    """The message that adds a shape."""
    flags = "movement_obstruction show_badge is_invisible is_defeated is_locked ignore_zoom_size is_door"
    flags += " is_teleport_zone odd_hex_orientation show_cells"
    flags += " default_edit_access default_vision_access default_movement_access"
    core = {
        **dict.fromkeys(flags.split(), False),
        **dict.fromkeys(("vision_obstruction", "angle", "size_x", "size_y"), 0),
        **dict.fromkeys(("asset", "group", "character", "cell_fill_colour", "cell_stroke_colour", "cell_stroke_width")),
        **{key: [] for key in ("custom_data", "owners", "trackers", "auras", "notes")},
        "uuid": str(uuid.uuid4()),
        "type_": kind,
        "x": at[0] * CELL,
        "y": at[1] * CELL,
        "name": kind,
        "name_visible": True,
        "fill_colour": "#888",
        "stroke_colour": "#000",
        "stroke_width": 2,
        "badge": 1,
        "draw_operator": "source-over",
        "options": "[]",
    }
    return {"shape": core | more, "floor": floor, "layer": layer, "temporary": False}


def token(name, at, *, size=1, players=False, sheet=(), **more):
    """A round token. With `players`, every player may move it and sees through it."""
    looks = {"text": name[-1], "font": "10px serif", "fill_colour": "#9ecbff" if players else "#f3a6a0"}
    rights = {"default_movement_access": players, "default_vision_access": players}
    message = shape("circulartoken", at, name=name, radius=size * CELL / 2, viewing_angle=None, **looks | rights | more)
    field = {"shapeId": message["shape"]["uuid"], "source": "planarally", "prefix": "/", "kind": "number"}
    message["shape"]["custom_data"] = [
        {**field, "name": key, "value": value, "reference": None, "description": None}
        for key, value in dict(sheet).items()
    ]
    return message


def wall(at, width, height):
    blocks = {"vision_obstruction": 1, "movement_obstruction": True}
    return shape("rect", at, layer="map", width=width * CELL, height=height * CELL, **blocks)


def wall_line(*corners):
    """A thin wall, as the Draw tool's polygon makes it."""
    vertices = json.dumps([[x * CELL, y * CELL] for x, y in corners[1:]])
    blocks = {"vision_obstruction": 1, "movement_obstruction": True}
    return shape("polygon", corners[0], layer="map", vertices=vertices, open_polygon=True, line_width=5, **blocks)


def door(at, width, height):
    message = wall(at, width, height)
    permissions = {"enabled": ["default"], "request": [], "disabled": []}
    options = json.dumps([["door", {"permissions": permissions, "toggleMode": "both"}]])
    message["shape"] |= {"is_door": True, "options": options, "fill_colour": "#a0522d"}
    return message


def teleport_zone(at, target, location, *, access="enabled", immediate=True):
    """A zone of 2 by 2 cells. `target` is the message that adds the shape to which it leads."""
    permissions = {"enabled": [], "request": [], "disabled": [], access: ["default"]}
    leads_to = {"id": location, "spawnUuid": target["shape"]["uuid"]}
    options = json.dumps([["teleport", {"permissions": permissions, "immediate": immediate, "location": leads_to}]])
    return shape("rect", at, layer="map", width=2 * CELL, height=2 * CELL, is_teleport_zone=True, options=options)


def tracker(on, name, value):
    """The message that gives a shape a tracker, such as its hit points."""
    colours = {"primary_color": "#00ff00", "secondary_color": "#888888"}
    values = {"name": name, "value": value, "maxvalue": value, "visible": True, "draw": False}
    return {"uuid": str(uuid.uuid4()), "shape": on, **values, **colours}


def light(on, radius):
    """The message that gives a shape a light that all can see."""
    aura = {"uuid": str(uuid.uuid4()), "shape": on, "name": "", "value": radius, "dim": 0, "angle": 360, "direction": 0}
    clear = dict.fromkeys(("colour", "border_colour"), "rgba(0, 0, 0, 0)")
    return aura | clear | dict.fromkeys(("vision_source", "visible", "active"), True)

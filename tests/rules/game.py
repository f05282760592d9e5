"""The one helper of these tests: a room that is played through `replay`, as a user would."""

import json
from dataclasses import replace

from engagement_zones.engine.replay import Replay


class Game:
    def __init__(self, **settings):
        self.replay = Replay()
        self.do("settings", values={"enabled": True, **settings})

    @property
    def fight(self):
        return self.replay.fights["main"]

    @property
    def table(self):
        return self.fight.table

    def fork(self):
        """A game that goes its own way from here. The state is frozen, so nothing needs copying."""
        other = object.__new__(Game)
        other.replay = Replay(dict(self.replay.fights), dict(self.replay.clocks))
        return other

    def send(self, do, /, **keys):
        """The reply, as it would come over the wire."""
        return json.loads(json.dumps(self.replay.play(json.dumps({"do": do, **keys})), allow_nan=False))

    def do(self, do, /, **keys):
        """The result of a command that must succeed."""
        return self._succeeded(do, keys)["result"]

    def chat(self, do, /, **keys):
        return [effect["text"] for effect in self._succeeded(do, keys)["effects"] if effect["type"] == "chat"]

    def refusal(self, do, /, **keys):
        reply = self.send(do, **keys)
        assert not reply["ok"], (do, keys, reply)
        return reply["error"]

    def add(self, token, at=(0, 0), **facts):
        """As in the scenarios, ids that start with w, x, y or z are NPCs."""
        self.do("token", token=token, at=at, **{"npc": token[0] in "wxyz", **facts})
        return self

    def crowd(self, ids, like):
        """Many copies of one token at once, membership and all, where commands would take too long."""
        model = self.table.tokens[like]
        copies = {each: replace(model, id=each, npc=each[0] in "wxyz", suffix=0) for each in ids}
        table = replace(self.table, tokens={**self.table.tokens, **copies})
        self.replay.fights["main"] = replace(self.fight, table=table)

    def view(self, by="gm"):
        return self.do("view", by=by)

    def token(self, token, by="gm"):
        return self.view(by)["tokens"][token]

    def panel(self, name, by="gm", **values):
        return self.do("panel", by=by, panel=name, values=values)

    def _succeeded(self, do, keys):
        reply = self.send(do, **keys)
        assert reply["ok"], (do, keys, reply)
        return reply


def enabled(entries):
    """The entries of a menu or the widgets of a panel that can be pressed, however deep."""
    for entry in entries:
        if "why" not in entry:
            yield entry
            yield from enabled([*entry.get("entries", ()), *entry.get("items", ())])

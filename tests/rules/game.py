"""Plays a room through `replay`, for the tests of the rules and the scenarios."""

import json
from dataclasses import replace

from engagement_zones.engine.replay import Replay


class Game:
    """One room with zones switched on. Commands come from the GM unless they have a `by` key."""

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
        """Returns an independent copy of the game. The state is immutable, so a shallow copy is enough."""
        other = object.__new__(Game)
        other.replay = Replay(dict(self.replay.fights), dict(self.replay.clocks))
        return other

    def send(self, do, /, **keys):
        """Sends a command and returns the whole reply, after a round trip through JSON."""
        return json.loads(json.dumps(self.replay.play(json.dumps({"do": do, **keys})), allow_nan=False))

    def do(self, do, /, **keys):
        """Sends a command that must succeed, and returns its result."""
        return self._succeeded(do, keys)["result"]

    def chat(self, do, /, **keys):
        """Sends a command that must succeed, and returns the chat lines that it causes."""
        return [effect["text"] for effect in self._succeeded(do, keys)["effects"] if effect["type"] == "chat"]

    def refusal(self, do, /, **keys):
        """Sends a command that must be refused, and returns its error."""
        reply = self.send(do, **keys)
        assert not reply["ok"], (do, keys, reply)
        return reply["error"]

    def add(self, token, at=(0, 0), **facts):
        """Adds or updates a token. As in the scenarios, ids that start with w, x, y or z are NPCs."""
        self.do("token", token=token, at=at, **{"npc": token[0] in "wxyz", **facts})
        return self

    def add_copies(self, ids, like):
        """Adds copies of the token `like`, in the same zone. It edits the state, because commands would be too slow."""
        original = self.table.tokens[like]
        copies = {each: replace(original, id=each, npc=each[0] in "wxyz", suffix=0) for each in ids}
        table = replace(self.table, tokens={**self.table.tokens, **copies})
        self.replay.fights["main"] = replace(self.fight, table=table)

    def view(self, by="gm"):
        return self.do("view", by=by)

    def token(self, token, by="gm"):
        return self.view(by)["tokens"][token]

    def panel(self, name, by="gm", **values):
        return self.do("panel", by=by, panel=name, values=values)

    def labels(self, name, by="gm", **values):
        """Returns the texts of a panel's enabled widgets."""
        return [item["label"] for item in enabled_entries(self.panel(name, by, **values)["items"]) if item["label"]]

    def prompts(self, by="gm"):
        """Returns the values of the panels that open by themselves and show this user something, by their names."""
        prompts = {prompt["panel"]: prompt["values"] for prompt in self.view(by)["prompts"]}
        return {name: values for name, values in prompts.items() if self.panel(name, by, **values)["items"]}

    def press(self, name, label, by="gm", **values):
        """Sends the command of a panel's button, and returns the chat lines that it causes."""
        items = enabled_entries(self.panel(name, by, **values)["items"])
        commands = {item["label"]: item["command"] for item in items if "command" in item}
        assert label in commands, commands.keys()
        return self.chat(commands[label].pop("do"), by=by, **commands[label])

    def _succeeded(self, do, keys):
        reply = self.send(do, **keys)
        assert reply["ok"], (do, keys, reply)
        return reply


class NamedGame(Game):
    """A game whose tokens are named after their ids, for tests that read sentences."""

    def add(self, token, at=(0, 0), **facts):
        return super().add(token, at, **{"name": token, **facts})


def enabled_entries(entries):
    """Yields the enabled entries of a menu or widgets of a panel, including nested ones."""
    for entry in entries:
        if "why" not in entry:
            yield entry
            yield from enabled_entries([*entry.get("entries", ()), *entry.get("items", ())])

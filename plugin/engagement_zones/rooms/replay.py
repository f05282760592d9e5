"""Rooms that are played from lines of JSON, with a clock of their own and no store."""

from dataclasses import dataclass, field, replace

from ..locales import language_for
from ..protocol import commands, hooks, kinds, wire
from ..protocol.commands import Command
from ..rules.limits import require_within
from ..rules.outcome import Actor
from ..rules.pieces import User
from ..rules.refusal import Refusal
from ..rules.table import Table
from ..rules.undo import Fight
from ..views import chat
from ..views.viewer import Data, Viewer
from .commands import Voice, perform, refused

_NEW = Fight(Table(users={"gm": User("gm")}))


@dataclass
class Replay:
    fights: dict[str, Fight] = field(default_factory=dict)
    clocks: dict[str, float] = field(default_factory=dict)

    def play(self, line: str) -> Data:
        language = "ja"
        try:
            message = wire.screened(wire.parse(line))
            sender = kinds.load(hooks.REPLAY, {key: message.pop(key) for key in hooks.REPLAY.fields if key in message})
            language = language_for(sender["language"])
            return self._play(sender["room"], sender["by"], language, commands.read(message))
        except Refusal as refusal:
            return refused(chat.public(_NEW, language), refusal)

    def _play(self, room: str, user: str, language: str, command: Command) -> Data:
        require_within("rooms", len(self.fights) + (room not in self.fights))
        fight, now = self.fights.get(room, _NEW), self.clocks.get(room, 0)
        if user not in fight.table.users:
            raise Refusal("not_allowed", "stranger", user=user)
        if command.name == "tick":
            now, command = now + command.args["seconds"], Command("tick", {})
        if command.name == "user":
            command = replace(command, args={"online": True, **command.args})
        role = fight.table.users[user].role
        viewer = Viewer(fight, Actor(user, role, now, reports=role == "gm"), language)
        done = perform(viewer, command, Voice(language))
        if done.reply["ok"]:
            self.fights[room], self.clocks[room] = done.fight, now
        return done.reply

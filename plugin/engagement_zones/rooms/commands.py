"""The one path of a command, for the socket and for `replay` alike: rules, then effects and the reply."""

import secrets
from dataclasses import dataclass, field, replace

from ..protocol import files
from ..protocol.commands import QUESTIONS, Command
from ..rules import gate
from ..rules.refusal import Refusal
from ..rules.undo import Fight
from ..views import chat, effects, questions
from ..views.viewer import Data, Viewer
from .accounts import as_the_host_allows


@dataclass(frozen=True, slots=True)
class Voice:
    """How a room's chat lines are made."""

    language: str = "ja"
    has_dice: bool = True


@dataclass(frozen=True, slots=True)
class Performed:
    fight: Fight
    reply: Data
    effects: list[Data] = field(default_factory=list)  # all of them; the reply has those that its reader may see
    shown: tuple[str, ...] = ()  # tokens whose pictures the host has moved by itself
    refusal: Refusal | None = None


def refused(viewer: Viewer, refusal: Refusal) -> Data:
    return {"ok": False, "error": viewer.error(refusal)}


def succeeded(result: Data) -> Data:
    return {"ok": True, "result": result, "effects": []}


def perform(viewer: Viewer, command: Command, voice: Voice) -> Performed:
    try:
        if command.name in QUESTIONS:
            return Performed(viewer.fight, succeeded(_ask(viewer, command)))
        command = as_the_host_allows(viewer, command)
        fight, outcome = gate.apply(viewer.fight, viewer.by, command.name, command.args)
    except Refusal as refusal:
        put_back = _put_back(viewer, command)
        reply = refused(viewer, refusal) | ({"effects": put_back} if put_back else {})
        return Performed(viewer.fight, reply, put_back, refusal=refusal)
    draw = None if voice.has_dice else secrets.choice
    caused = effects.effects(viewer.table, outcome, chat.public(fight, voice.language), draw)
    viewer = replace(viewer, fight=fight)
    reply = {
        "ok": True,
        "result": questions.result(viewer, command.name, outcome),
        "effects": effects.seen_by(viewer, caused),
    }
    if command.name == "pick" and outcome.events and not caused:
        reply["result"] = {"notice": chat.private_lot(viewer, outcome.events[0], secrets.choice)}
    return Performed(fight, reply, caused, tuple(outcome.shown))


def _ask(viewer: Viewer, command: Command) -> Data:
    if command.name != "save":
        return questions.ask(viewer, command.name, command.args)
    # A save holds the hidden tokens too.
    if not viewer.by.is_gm:
        raise Refusal("not_allowed", viewer.by.role)
    return {"save": files.write_save(viewer.table)}


def _put_back(viewer: Viewer, command: Command) -> list[Data]:
    """A refused drop leaves the host's picture in the wrong place (M10)."""
    if command.name != "drop" or command.args.get("ghost") or not (token := viewer.find(command.args["token"])):
        return []
    return [{"type": "place", "token": token.id, "at": token.at}]

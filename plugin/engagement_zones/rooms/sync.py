"""The chosen shim's report on the host, taken as the commands that it stands for."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..protocol.commands import Command
from ..rules.outcome import Actor, event
from ..rules.refusal import Refusal
from ..views import chat
from ..views.viewer import Data, Viewer
from .commands import Performed, perform, succeeded
from .record import Record, Seat


def synced(record: Record, seat: Seat, report: Mapping[str, Any], now: float) -> tuple[Record, Data]:
    """A token that is refused does not hold up the others. The reply is the first such refusal."""
    # A shim that has just lost the job may still say what it has done.
    if done := set(report.get("done", ())) if record.role(seat) != "spectator" else ():
        record = replace(record, effects=tuple(effect for effect in record.effects if effect["id"] not in done))
    if seat is not record.chosen and report.keys() - {"done"}:
        raise Refusal("not_allowed", "gm")
    reply = succeeded({})
    awaited = {effect.get("token") for effect in record.effects}
    for command in _facts(record.viewer(seat, now), report, awaited):
        outcome = perform(record.viewer(seat, now), command, record.voice)
        record = record.after(outcome)
        # A player's shim reports the tokens that are hidden from it too, and must not learn which those are.
        if outcome.refusal and outcome.refusal.code != "unknown_token" and reply["ok"]:
            reply = outcome.reply
    for move in report.get("moved", ()):
        if move["token"] not in awaited and record.viewer(seat, now).find(move["token"]):
            record = _dropped_by_somebody(record, move, now)
    return record, reply


def _facts(viewer: Viewer, report: Mapping[str, Any], awaited: set[Any]) -> Iterator[Command]:
    gone = set(report.get("removed", ()))
    if "present" in report:
        gone |= viewer.table.tokens.keys() - set(report["present"])
    yield from (Command("remove", {"token": each, "keep": True}) for each in viewer.table.tokens if each in gone)
    if "table" in report:
        yield Command("table", report["table"])
    for facts in report.get("tokens", ()):
        # Until its `place` is done, the host's position is the old one.
        yield Command("token", {k: v for k, v in facts.items() if k != "at" or facts["token"] not in awaited})


def _dropped_by_somebody(record: Record, move: Mapping[str, Any], now: float) -> Record:
    """They run no shim, so only chat can tell them why their token went back."""
    viewer = Viewer(record.fight, Actor(None, "player", now), record.voice.language)
    outcome = perform(viewer, Command("drop", move), record.voice)
    record = record.after(outcome)
    if not outcome.refusal:
        return record
    why = event("put_back", token=viewer.table.tokens[move["token"]], refusal=outcome.refusal)
    line = chat.line(chat.public(record.fight, record.voice.language), why)
    return record.after(Performed(record.fight, {}, [line] if line else []))
